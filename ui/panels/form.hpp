#pragma once

#include <QWidget>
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

/// From a generic lambda that returns a reference into the scenario that it is given.
template <typename Value, typename Reach>
Binding<Value> bind(Reach reach) {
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

/// Fields that show values of the document, and make each change an undo step.
class Form : public QWidget {
public:
    explicit Form(Document& document);

    void heading(const QString& text);
    void note(const std::function<QString(const Scenario&)>& text);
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

    void refresh();

    /// From here on its fields edit nothing: the item that they stood for may be gone.
    void retire();

private:
    NumberBox* makeNumber(const QString& label, const detail::Range& range, double step,
                          const Binding<double>& binding);
    void edit(const QString& label, const Document::Change& change, const void* series = nullptr);
    void onRefresh(std::function<void(const Scenario&)> show);

    Document& document_;
    QFormLayout* layout_;
    std::vector<std::function<void(const Scenario&)>> refreshers_;
    bool retired_ = false;
};

}  // namespace throng::gui
