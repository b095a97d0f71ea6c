#include "core/import/units.hpp"

#include <format>
#include <map>

#include "core/input_error.hpp"
#include "core/phrase.hpp"
#include "core/scenario/names.hpp"

namespace throng::imports {

const std::vector<std::string>& unitNames() {
    static const std::vector<std::string> names{"m", "cm", "mm", "in", "ft"};
    return names;
}

std::optional<double> metresIn(const std::string& unit) {
    static const std::map<std::string, double> sizes{
        {"m", 1},       {"meter", 1},          {"metre", 1},
        {"cm", 0.01},   {"centimeter", 0.01},  {"centimetre", 0.01},
        {"mm", 0.001},  {"millimeter", 0.001}, {"millimetre", 0.001},
        {"in", 0.0254}, {"inch", 0.0254},      {"inches", 0.0254},
        {"ft", 0.3048}, {"foot", 0.3048},      {"feet", 0.3048}};
    std::string word = detail::lowerCase(unit);
    if (word.ends_with("ers") || word.ends_with("res")) word.pop_back();
    const auto found = sizes.find(word);
    return found == sizes.end() ? std::nullopt : std::optional(found->second);
}

double metresInChosen(const std::string& unit) {
    if (const auto metres = metresIn(unit)) return *metres;
    throw detail::errorAt(Setting::Unit, std::format("\"{}\" is no unit; choose from {}", unit,
                                                     detail::joined(unitNames(), ", ")));
}

}  // namespace throng::imports
