#include "core/scenario/catalogue.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/scenario/model_table.hpp"
#include "core/scenario/names.hpp"

namespace throng::detail {
namespace {

const ModelEntry* entryOf(const std::string& model) {
    const auto found = std::ranges::find(modelTable(), model, &ModelEntry::name);
    return found == modelTable().end() ? nullptr : &*found;
}

template <typename Info>
const Info* named(const std::vector<Info>& list, const std::string& name) {
    const auto found = std::ranges::find(list, name, &Info::name);
    return found == list.end() ? nullptr : &*found;
}

std::string unknownKey(const ModelEntry& model, const std::string& key) {
    if (key == "urgency") return "belongs to a crowd, as in crowds.0.urgency";
    for (const ModelEntry& other : modelTable()) {
        if (named(other.parameters, key) != nullptr || named(other.options, key) != nullptr)
            return std::format(R"(belongs to the model "{}", and not to "{}")", other.name, model.name);
    }
    std::vector<std::string> known = namesOf(model.parameters);
    for (const OptionInfo& option : model.options) known.emplace_back(option.name);
    return "unknown key; " + suggestion(key, known);
}

std::optional<std::string> flawInNumber(const ModelEntry& model, const std::string& key, double value) {
    if (const OptionInfo* option = named(model.options, key))
        return "expected a word, but found a number; " + suggestion("", option->words);
    const ParameterInfo* parameter = named(model.parameters, key);
    if (parameter == nullptr) return unknownKey(model, key);
    if (!parameter->allowed.contains(value)) return parameter->allowed.refusal(value);
    if (parameter->whole && value != std::round(value)) return std::format("{} is no whole number", value);
    return {};
}

/// The bare name of a set stands for its newest version.
std::string withVersion(const OptionInfo& option, const std::string& word) {
    const auto newest = std::ranges::find_if(
        option.words, [&](const std::string& known) { return known.starts_with(word + "-"); });
    return newest != option.words.end() ? *newest : word;
}

std::optional<std::string> flawInWords(const ModelEntry& model, const std::string& key,
                                       const std::string& value) {
    if (named(model.parameters, key) != nullptr)
        return std::format("expected a number, but found \"{}\"", value);
    const OptionInfo* option = named(model.options, key);
    if (option == nullptr) return unknownKey(model, key);
    const std::vector<std::string> words =
        option->isOrder ? splitList(value) : std::vector{withVersion(*option, value)};
    for (const std::string& word : words) {
        for (const ModelEntry& other : modelTable()) {
            const OptionInfo* theirs = named(other.options, key);
            if (&other != &model && theirs != nullptr && std::ranges::count(theirs->words, word) > 0)
                return std::format(R"("{}" belongs to the model "{}", and not to "{}")", word, other.name,
                                   model.name);
        }
        if (std::ranges::count(option->words, word) == 0)
            return std::format("there is no \"{}\"; {}", word, suggestion(word, option->words));
        if (std::ranges::count(words, word) > 1) return std::format("\"{}\" is named twice", word);
    }
    return {};
}

std::string completedOrder(const std::string& start, const std::vector<std::string>& all) {
    std::vector<std::string> words = splitList(start);
    for (const std::string& word : all) {
        if (std::ranges::count(words, word) == 0) words.push_back(word);
    }
    return joined(words, ",");
}

}  // namespace

std::vector<std::string> modelNames() {
    return namesOf(modelTable());
}

std::vector<ParameterInfo> parametersOf(const std::string& model) {
    const ModelEntry* entry = entryOf(model);
    return entry != nullptr ? entry->parameters : std::vector<ParameterInfo>();
}

std::vector<OptionInfo> optionsOf(const std::string& model) {
    const ModelEntry* entry = entryOf(model);
    return entry != nullptr ? entry->options : std::vector<OptionInfo>();
}

std::vector<Problem> problemsIn(const ModelChoice& choice, const std::vector<CrowdSpec>& crowds) {
    const ModelEntry* model = entryOf(modelOf(choice));
    if (model == nullptr) {
        return {{"model", std::format("there is no model \"{}\"; {}", choice.name,
                                      suggestion(choice.name, modelNames()))}};
    }
    std::vector<Problem> problems;
    for (const auto& [key, value] : choice.parameters) {
        if (const auto flaw = flawInNumber(*model, key, value)) problems.push_back({"model." + key, *flaw});
    }
    for (const auto& [key, value] : choice.options) {
        if (const auto flaw = flawInWords(*model, key, value)) problems.push_back({"model." + key, *flaw});
    }
    for (std::size_t i = 0; i < crowds.size() && !model->movesOvals; ++i) {
        if (crowds[i].shape != BodyShape::Oval) continue;
        problems.push_back(
            {std::format("crowds[{}].shape", i),
             std::format(R"(the model "{}" moves only discs; ovals need "reynolds" or "naive")",
                         model->name)});
    }
    return problems;
}

ModelChoice withDefaults(ModelChoice choice) {
    choice.name = modelOf(choice);
    const ModelEntry* model = entryOf(choice.name);
    if (model == nullptr) return choice;

    for (const OptionInfo& option : model->options) {
        std::string& value = choice.options.try_emplace(option.name, option.words.front()).first->second;
        value = option.isOrder ? completedOrder(value, option.words) : withVersion(option, value);
    }
    choice.parameters.merge(model->defaults(choice));
    return choice;
}

std::map<std::string, double> changesToSet(const ModelChoice& choice) {
    const ModelChoice plain = withDefaults({modelOf(choice), {}, choice.options});
    std::map<std::string, double> changes;
    std::ranges::set_difference(choice.parameters, plain.parameters, std::inserter(changes, changes.end()));
    return changes;
}

std::string describeModel(const ModelChoice& choice) {
    const ModelChoice model = withDefaults(choice);
    std::string text = model.name;
    if (model.options.contains("separation")) text += " with " + model.options.at("separation");
    if (model.options.contains("set")) text += ", set " + model.options.at("set");
    return changesToSet(model).empty() ? text : text + " (changed)";
}

bool isCalibrated(const ModelChoice& choice) {
    return withDefaults(choice).options.contains("set");
}

bool heedsUrgency(const ModelChoice& choice) {
    const std::map<std::string, double> parameters = withDefaults(choice).parameters;
    return std::ranges::any_of(parameters, [](const auto& parameter) {
        return parameter.first.starts_with("urged_") && parameter.second != 1;
    });
}

std::string modelOf(const ModelChoice& choice) {
    const ModelEntry& best = modelTable().front();
    if (choice.name != best.name) return choice.name;
    const ModelEntry& former = *entryOf("headway");
    if (const auto set = choice.options.find("set"); set != choice.options.end()) {
        if (std::ranges::count(former.options.front().words, set->second) > 0) return former.name;
        if (std::ranges::count(best.options.front().words, set->second) > 0) return best.name;
    }
    const bool formerKey = std::ranges::any_of(choice.parameters, [&](const auto& given) {
        return named(former.parameters, given.first) != nullptr &&
               named(best.parameters, given.first) == nullptr;
    });
    return formerKey ? former.name : best.name;
}

ModelParameters readParameters(const ModelChoice& choice) {
    return entryOf(modelOf(choice))->read(withDefaults(choice));
}

}  // namespace throng::detail
