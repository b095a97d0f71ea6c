#include "ui/panels/model_properties.hpp"

#include <algorithm>
#include <format>

#include "core/scenario/catalogue.hpp"
#include "core/scenario/names.hpp"

namespace throng::gui {
namespace {

QStringList entriesFor(const std::vector<std::string>& words) {
    QStringList entries;
    for (const std::string& word : words) entries << qt(word);
    return entries;
}

/// One word of an option. In an order, the word that it displaces takes the chosen one's old place.
Binding<int> bindWord(const detail::OptionInfo& option, std::size_t place) {
    const auto wordsOf = [option](const Scenario& scenario) {
        std::vector<std::string> words =
            detail::splitList(detail::withDefaults(scenario.model).options.at(option.name));
        words.resize(std::max<std::size_t>(words.size(), 1));
        return words;
    };
    return {[=](const Scenario& s) {
                return static_cast<int>(entriesFor(option.words).indexOf(qt(wordsOf(s)[place])));
            },
            [=](Scenario& s, int index) {
                std::vector<std::string> words = wordsOf(s);
                std::ranges::replace(words, option.words[index], std::string(words[place]));
                words[place] = option.words[index];
                s.model.options[option.name] = detail::joined(words, ",");
                if (option.name == std::string_view("set"))
                    s.model = detail::withDefaults({s.model.name, {}, s.model.options});
            }};
}

void fillOption(Form& form, const detail::OptionInfo& option) {
    for (std::size_t place = 0; place < (option.isOrder ? option.words.size() : 1); ++place) {
        form.choice(captionOf(option.name) + (option.isOrder ? QString(" %1").arg(place + 1) : ""),
                    entriesFor(option.words), bindWord(option, place), option.meaning);
    }
}

}  // namespace

void fillModel(Form& form, const Scenario& scenario) {
    const std::vector<std::string> models = detail::modelNames();
    const QStringList entries = entriesFor(models);
    form.choice("Model", entries,
                {[=](const Scenario& s) { return static_cast<int>(entries.indexOf(qt(s.model.name))); },
                 [=](Scenario& s, int index) { s.model = detail::withDefaults({models[index]}); }});
    for (const detail::OptionInfo& option : detail::optionsOf(scenario.model.name)) fillOption(form, option);
    const ModelChoice defaults = detail::withDefaults({scenario.model.name});
    for (const detail::ParameterInfo& parameter : detail::parametersOf(scenario.model.name)) {
        const std::string name = parameter.name;
        const double step = parameter.allowed.max > 5 ? 0.1 : std::min(0.01, parameter.allowed.max / 10);
        form.number(captionOf(name), parameter.allowed, parameter.whole ? 1 : step,
                    {[=](const Scenario& s) { return detail::withDefaults(s.model).parameters.at(name); },
                     [=](Scenario& s, double value) { s.model.parameters[name] = value; }},
                    qt(std::format("{}. Default: {} {}", parameter.meaning, defaults.parameters.at(name),
                                   parameter.allowed.unit)));
    }
    form.note([=](const Scenario& s) -> QString {
        if (s.model.options.contains("set") && detail::changesToSet(s.model).empty())
            return "These are the set's own values.";
        return detail::withDefaults(s.model) == defaults
                   ? "These are the defaults."
                   : "Changed from the defaults, for which the manual's figures hold.";
    });
    if (!detail::isCalibrated(scenario.model))
        form.note([](const Scenario&) {
            return "Not fitted to real crowds: for evacuation times, use foresight.";
        });
}

}  // namespace throng::gui
