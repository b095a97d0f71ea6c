#include "core/scenario/overrides.hpp"

#include <algorithm>
#include <format>
#include <string_view>

#include "core/phrase.hpp"
#include "core/scenario/catalogue.hpp"
#include "core/scenario/json_node.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/names.hpp"
#include "core/scenario/scenario.hpp"

namespace throng::detail {
namespace {

using nlohmann::json;

bool leadsWith(std::string_view path, std::string_view key) {
    return path.starts_with(key) && (path.size() == key.size() || path[key.size()] == '.');
}

struct Step {
    std::size_t index;
    std::size_t letters;  ///< of the path that it uses up
};

/// A name may itself hold dots, so the longest one that fits wins.
Step pickItem(const json& list, std::string_view path) {
    std::vector<std::string> names;
    for (const json& item : list) {
        const bool named = item.contains("name") && item["name"].is_string();
        names.push_back(named ? item["name"].get<std::string>() : std::to_string(names.size()));
    }
    Step best{0, 0};
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (leadsWith(path, names[i]) && names[i].size() > best.letters) best = {i, names[i].size()};
    }
    if (best.letters > 0) return best;
    const std::string key(path.substr(0, path.find('.')));
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (key == std::to_string(i)) return {i, key.size()};
    }
    throw InputError("", std::format("the list has no item \"{}\"; {}", key, suggestion(key, names)));
}

void assign(json& node, std::string_view path, const json& value) {
    const bool list = node.is_array();
    const Step step = list ? pickItem(node, path) : Step{0, std::min(path.find('.'), path.size())};
    const std::string key(path.substr(0, step.letters));
    if (key.empty()) throw InputError("", "the path has an empty part");
    if (!list && !node.is_object()) node = json::object();

    json& child = list ? node[step.index] : node[key];
    if (step.letters < path.size()) {
        assign(child, path.substr(step.letters + 1), value);
    } else if (!value.is_null()) {
        child = value;
    } else if (list) {
        node.erase(step.index);
    } else {
        node.erase(key);
    }
}

/// The model that a scenario stands for, by its name or else by its set and keys.
std::string modelIn(const json& scenario) {
    ModelChoice choice;
    const json model = scenario.value("model", json::object());
    for (const auto& [key, value] : model.items()) {
        if (!value.is_string()) {
            choice.parameters[key] = 0;
        } else {
            (key == "name" ? choice.name : choice.options[key]) = lowerCase(value.get<std::string>());
        }
    }
    return modelOf(choice);
}

/// A set replaces all other values. Named with its version, it also replaces another model that has sets.
json modelWithSet(const json& scenario, const std::string& set) {
    std::string name = modelIn(scenario);
    for (const std::string& model : isCalibrated({name}) ? modelNames() : std::vector<std::string>()) {
        for (const OptionInfo& option : optionsOf(model)) {
            if (option.name == std::string_view("set") &&
                std::ranges::count(option.words, lowerCase(set)) > 0)
                name = model;
        }
    }
    return scenario.contains(json::json_pointer("/model/name")) || name != ModelChoice().name
               ? json{{"name", name}}
               : json::object();
}

/// With `named`, another assignment has chosen the model, and a set must not replace it.
void applyOverride(json& scenario, const std::string& assignment, bool named) {
    try {
        const std::size_t equals = assignment.find('=');
        if (equals == std::string::npos)
            throw InputError("", "expected KEY=VALUE, such as room.exit_width=1.5");
        const std::string path = assignment.substr(0, equals);
        const std::string text = assignment.substr(equals + 1);
        if (std::ranges::count(path, '.') > kDeepestNesting) throw InputError("", "the path is too long");

        // "model": "headway" is short for {"name": "headway"}.
        if (path.starts_with("model.") && scenario.contains("model") && scenario["model"].is_string()) {
            scenario["model"] = {{"name", scenario["model"]}};
        }
        if (path == "model.name" && modelIn(scenario) != lowerCase(text)) scenario.erase("model");
        if (path == "model.set")
            scenario["model"] = named ? json{{"name", modelIn(scenario)}} : modelWithSet(scenario, text);
        // A name such as 101 or true stays text.
        const bool name = path == "name" || path.ends_with(".name") || path.ends_with(".exit") ||
                          path.ends_with(".room") || path.ends_with(".level") ||
                          path.ends_with(".discharge") || path.ends_with(".profile") ||
                          path.ends_with(".stairwell");
        const bool literal = json::accept(text) && (!name || text.starts_with('"') || text == "null");
        assign(scenario, path, literal ? parseJson(text) : json(text));
    } catch (const InputError& error) {
        throw errorWithin({Setting::Override, assignment}, error.problems());
    }
}

}  // namespace

void applyOverrides(json& scenario, std::vector<std::string> assignments) {
    // The model and its set come first, so that they cannot drop parameters that were given for them.
    std::ranges::stable_partition(
        assignments, [](const std::string& assignment) { return assignment.starts_with("model.set="); });
    const auto others = std::ranges::stable_partition(assignments, [](const std::string& assignment) {
        return assignment.starts_with("model.name=") || assignment.starts_with("model=");
    });
    for (const std::string& assignment : assignments)
        applyOverride(scenario, assignment, others.size() < assignments.size());
}

}  // namespace throng::detail
