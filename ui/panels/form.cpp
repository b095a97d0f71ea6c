#include "ui/panels/form.hpp"

#include <algorithm>

namespace throng::gui {
namespace {

/// A door's width is not a pillar's, which their tips and ranges tell.
bool meanTheSame(const FormField& a, const FormField& b) {
    return a.type == b.type && a.label == b.label && a.section == b.section && a.tip == b.tip &&
           a.range.min == b.range.min && a.range.max == b.range.max;
}

/// Returns false if they have no entry in common.
bool absorb(FormField& field, FormField& other) {
    std::ranges::move(other.numbers, std::back_inserter(field.numbers));
    std::ranges::move(other.texts, std::back_inserter(field.texts));
    std::ranges::move(other.lists, std::back_inserter(field.lists));
    if (field.entries == other.entries) return true;
    field.entries.removeIf([&](const QString& entry) { return !other.entries.contains(entry); });
    return !field.entries.isEmpty();
}

}  // namespace

FormField& Form::add(FormField::Type type, const QString& label, const QString& tip) {
    return fields_.emplace_back(FormField{type, label, tip, section_});
}

void Form::heading(const QString& text) {
    section_ = text;
    add(FormField::Type::Heading, text);
}

void Form::note(const std::function<QString(const Scenario&)>& text) {
    if (!shared_) add(FormField::Type::Note, {}).note = text;
}

void Form::name(const Binding<std::string>& binding) {
    if (!shared_) text("Name", binding);
}

void Form::text(const QString& label, const Binding<std::string>& binding) {
    add(FormField::Type::Text, label).texts = {binding};
}

void Form::number(const QString& label, const detail::Range& range, double step,
                  const Binding<double>& binding, const QString& tip) {
    FormField& field = add(FormField::Type::Number, label, tip);
    field.range = range;
    field.step = step;
    field.numbers = {binding};
}

void Form::numberOrNone(const QString& label, const detail::Range& range, double step,
                        const Binding<double>& binding, const QString& none, const QString& tip) {
    number(label, range, step, binding, tip);
    fields_.back().none = none;
}

void Form::slider(const QString& label, const detail::Range& range, const detail::Range& usual, double step,
                  const Binding<double>& binding, const QString& tip) {
    number(label, range, step, binding, tip);
    fields_.back().type = FormField::Type::Slider;
    fields_.back().usual = usual;
}

void Form::choice(const QString& label, const QStringList& entries, const Binding<int>& binding,
                  const QString& tip) {
    FormField& field = add(FormField::Type::Choice, label, tip);
    field.entries = entries;
    // By its text, since parts may offer one entry at different places.
    field.texts.push_back({[=](const Scenario& s) { return entries.value(binding.get(s)).toStdString(); },
                           [=](Scenario& s, const std::string& entry) {
                               binding.set(s, static_cast<int>(entries.indexOf(qt(entry))));
                           }});
}

void Form::ticks(const QString& label, const std::vector<std::string>& names,
                 const Binding<std::vector<std::string>>& binding, const QString& tip) {
    FormField& field = add(FormField::Type::Ticks, label, tip);
    for (const std::string& name : names) field.entries << qt(name);
    field.lists = {binding};
}

void Form::surround(const Around& around) {
    const auto wrap = [&]<typename Value>(std::vector<Binding<Value>>& bindings) {
        for (Binding<Value>& binding : bindings) {
            binding.set = [around, set = binding.set](Scenario& scenario, const Value& value) {
                around(scenario, [&] { set(scenario, value); });
            };
        }
    };
    for (FormField& field : fields_) {
        wrap(field.numbers);
        wrap(field.texts);
        wrap(field.lists);
    }
}

void Form::share(Form other) {
    std::vector<FormField> kept;
    for (FormField& field : fields_) {
        const auto twin = std::ranges::find_if(other.fields_,
                                               [&](const FormField& one) { return meanTheSame(field, one); });
        if (twin == other.fields_.end() || !absorb(field, *twin)) continue;
        if (field.type == FormField::Type::Heading && !kept.empty() &&
            kept.back().type == FormField::Type::Heading)
            kept.pop_back();
        kept.push_back(std::move(field));
    }
    if (!kept.empty() && kept.back().type == FormField::Type::Heading) kept.pop_back();
    fields_ = std::move(kept);
}

}  // namespace throng::gui
