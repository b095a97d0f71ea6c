#include "analysis/study/repeats.hpp"

#include <algorithm>
#include <map>

#include "core/geometry/planar.hpp"
#include "core/navigation/plan.hpp"
#include "core/scenario/scenario_file.hpp"

namespace throng::study {
namespace {

/// To the millimetre.
std::string describeLine(const Segment& line, const Point& origin) {
    const std::string from = detail::describe(Point(line.from + origin));
    const std::string to = detail::describe(Point(line.to + origin));
    return std::min(from, to) + std::max(from, to);
}

/// What people meet in a layout, however it is drawn.
std::string effectOf(Scenario scenario, const detail::Plan& plan) {
    std::vector<std::string> parts;
    parts.reserve(plan.walls.size() + plan.thresholds.size());
    for (const auto& [wall, exit] : plan.walls) parts.push_back(describeLine(wall, plan.origin));
    for (const auto& [line, exit, kind] : plan.thresholds)
        parts.push_back(std::to_string(exit) + describeLine(line, plan.origin));
    std::ranges::sort(parts);
    scenario.exits = exitsOf(scenario);
    for (Exit& exit : scenario.exits) exit.shape = Segment();
    std::erase_if(scenario.doors, [](const Door& door) {
        return !door.flowLimit && !door.oneWay && !door.opensAt && !door.closesAt;
    });
    scenario.name.clear();
    scenario.room.reset();
    scenario.walkable.clear();
    scenario.obstacles.clear();
    scenario.gauges = {};
    std::string effect = toJson(scenario);
    for (const std::string& part : parts) effect += part;
    return effect;
}

double clearWidthOf(const std::string& name, const Scenario& scenario, const detail::Plan& plan) {
    const std::vector<Exit> exits = exitsOf(scenario);
    for (std::size_t i = 0; i < exits.size(); ++i) {
        if (exits[i].name == name) return plan.exitWidths[i];
    }
    const auto door = std::ranges::find(scenario.doors, name, &Door::name);
    return door != scenario.doors.end() ? plan.doors[door - scenario.doors.begin()].clearWidth : 0;
}

/// Its line is longer or shorter, but something else sets the width.
bool widensInVain(const Layout& one, const Layout& other, double gain) {
    constexpr double kSameWidth = 0.02;
    return one.exit && other.exit && !one.exit->wall && one.series == other.series &&
           std::abs(gain) < kSameWidth &&
           std::abs(detail::length(one.exit->line) - detail::length(other.exit->line)) > 2 * kSameWidth;
}

}  // namespace

void markRepeats(Design& design) {
    std::map<std::string, std::size_t> firstWith;
    std::vector<double> widths;
    for (Layout& layout : design.layouts) {
        const std::size_t index = widths.size();
        const detail::Plan plan = detail::makePlan(layout.scenario);
        widths.push_back(clearWidthOf(design.exitName, layout.scenario, plan));
        std::size_t first = firstWith.try_emplace(effectOf(layout.scenario, plan), index).first->second;
        for (std::size_t i = 0; i < first; ++i) {
            if (widensInVain(layout, design.layouts[i], widths[index] - widths[i])) first = i;
        }
        layout.sameAs =
            first < index ? std::optional(design.layouts[first].sameAs.value_or(first)) : std::nullopt;
    }
}

}  // namespace throng::study
