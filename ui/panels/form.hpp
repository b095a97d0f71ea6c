#pragma once

#include <functional>
#include <type_traits>

#include "ui/document/document.hpp"
#include "ui/panels/controls.hpp"

namespace throng::gui {

/// How a field reads its value from a scenario, and writes it.
template <typename Value>
struct Binding {
    std::function<Value(const Scenario&)> get;
    std::function<void(Scenario&, Value)> set;
};

/// Holds a generic lambda that returns a reference into the scenario that it is given.
template <typename Value>
class Access {
public:
    explicit Access(const auto& reach) : read_(reach), write_(reach) {}

    const Value& operator()(const Scenario& scenario) const { return read_(scenario); }
    Value& operator()(Scenario& scenario) const { return write_(scenario); }

private:
    std::function<const Value&(const Scenario&)> read_;
    std::function<Value&(Scenario&)> write_;
};

/// From such a lambda.
template <typename Value, typename Reach>
Binding<Value> bind(const Reach& reach) {
    return {[reach](const Scenario& scenario) { return static_cast<Value>(reach(scenario)); },
            [reach](Scenario& scenario, Value value) {
                reach(scenario) =
                    static_cast<std::remove_reference_t<decltype(reach(scenario))>>(std::move(value));
            }};
}

/// The same for an optional number, which shows as 0 while it is absent.
template <typename Reach>
Binding<double> zeroForNone(Reach reach) {
    return {[reach](const Scenario& scenario) { return reach(scenario).value_or(0); },
            [reach](Scenario& scenario, double value) {
                reach(scenario) = value > 0 ? std::optional(value) : std::nullopt;
            }};
}

/// For a closing time, which shows as -1 while it is absent, since 0 shuts from the start.
template <typename Reach>
Binding<double> negativeForNever(Reach reach) {
    return {[reach](const Scenario& scenario) { return reach(scenario).value_or(-1); },
            [reach](Scenario& scenario, double time) {
                reach(scenario) = time >= 0 ? std::optional(time) : std::nullopt;
            }};
}

/// A row of a form. It has a binding of its type for each part that it stands for.
struct FormField {
    enum class Type : std::uint8_t { Heading, Note, Text, Number, Slider, Choice, Ticks };

    Type type = Type::Heading;
    QString label;
    QString tip;
    QString section;  ///< the heading that it is under
    detail::Range range{0, 0};
    detail::Range usual{0, 0};
    double step = 0;
    QString none;
    QStringList entries;
    std::function<QString(const Scenario&)> note;
    std::vector<Binding<double>> numbers;
    std::vector<Binding<std::string>> texts;  ///< of a choice too, which gives its entry
    std::vector<Binding<std::vector<std::string>>> lists;
};

/// The fields of an item, or those that several have in common. A FormView shows them.
class Form {
public:
    /// One that is `shared` is for one of several parts, and leaves out names and notes.
    explicit Form(bool shared) : shared_(shared) {}

    [[nodiscard]] bool isShared() const { return shared_; }
    [[nodiscard]] const std::vector<FormField>& fields() const { return fields_; }

    void heading(const QString& text);
    void note(const std::function<QString(const Scenario&)>& text);
    void name(const Binding<std::string>& binding);
    void text(const QString& label, const Binding<std::string>& binding);

    /// With a `step` of 1 or more and no unit, it takes whole numbers only.
    void number(const QString& label, const detail::Range& range, double step, const Binding<double>& binding,
                const QString& tip = {});

    /// Shows the word `none` for the lowest value of its range.
    void numberOrNone(const QString& label, const detail::Range& range, double step,
                      const Binding<double>& binding, const QString& none, const QString& tip);

    /// A number with a slider over its `usual` values, which previews while it is dragged.
    void slider(const QString& label, const detail::Range& range, const detail::Range& usual, double step,
                const Binding<double>& binding, const QString& tip = {});

    void choice(const QString& label, const QStringList& entries, const Binding<int>& binding,
                const QString& tip = {});

    /// A tick for each of some names.
    void ticks(const QString& label, const std::vector<std::string>& names,
               const Binding<std::vector<std::string>>& binding, const QString& tip = {});

    /// Has every field so far make its edits through `around`, which must call the edit that it is given.
    using Around = std::function<void(Scenario&, const std::function<void()>& edit)>;
    void surround(const Around& around);

    /// Keeps the fields and entries that the other has too, and has them stand for its part as well.
    void share(Form other);

private:
    FormField& add(FormField::Type type, const QString& label, const QString& tip = {});

    bool shared_;
    QString section_;
    std::vector<FormField> fields_;
};

}  // namespace throng::gui
