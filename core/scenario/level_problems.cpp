#include "core/scenario/level_problems.hpp"

#include <cstdlib>
#include <format>
#include <string_view>

namespace throng::detail {
namespace {

/// Where each item of one of the level's lists stands in the whole scenario.
std::vector<std::string> placesInWhole(const std::string& list, const Scenario& scenario, std::size_t level) {
    std::vector<std::size_t> indices;
    if (list == "exits") indices = indicesOn(scenario, scenario.exits, level);
    if (list == "doors") indices = indicesOn(scenario, scenario.doors, level);
    if (list == "rooms") indices = indicesOn(scenario, scenario.rooms, level);
    if (list == "crowds") indices = crowdsOn(scenario, level);
    std::vector<std::string> places;
    places.reserve(indices.size());
    for (const std::size_t index : indices) places.push_back(std::format("{}[{}]", list, index));
    for (std::size_t lift = 0; list == "exits" && lift < scenario.lifts.size(); ++lift) {
        for (const std::size_t stop : indicesOn(scenario, scenario.lifts[lift].stops, level))
            places.push_back(std::format("lifts[{}].stops[{}]", lift, stop));
    }
    return places;
}

/// Of a text in which a place such as `doors[2]` begins at `start`.
void renumber(std::string& text, std::size_t start, const Scenario& scenario, std::size_t level) {
    const std::size_t open = text.find('[', start);
    const std::size_t close = text.find(']', open);
    if (close == std::string::npos) return;
    const std::vector<std::string> places = placesInWhole(text.substr(start, open - start), scenario, level);
    const auto index = std::strtoull(&text[open + 1], nullptr, 10);
    if (index < places.size()) text.replace(start, close + 1 - start, places[index]);
}

}  // namespace

Problem inBuilding(Problem problem, const Scenario& scenario, std::size_t level) {
    if (scenario.levels.empty()) return problem;
    if (problem.place == "obstacles") problem.place = std::format("levels[{}].obstacles", level);
    renumber(problem.place, 0, scenario, level);
    constexpr std::string_view kOtherSeat = " m from crowds[";
    if (const std::size_t seat = problem.message.rfind(kOtherSeat); seat != std::string::npos)
        renumber(problem.message, seat + kOtherSeat.find('c'), scenario, level);
    problem.message += std::format(" (on the level \"{}\")", scenario.levels[level].name);
    return problem;
}

}  // namespace throng::detail
