#include "analysis/study/repeats.hpp"

#include <algorithm>
#include <map>

#include "core/geometry/planar.hpp"
#include "core/navigation/plan.hpp"
#include "core/scenario/levels.hpp"
#include "core/scenario/names.hpp"
#include "core/scenario/scenario_file.hpp"

namespace throng::study {
namespace {

/// To the millimetre.
std::string describeLine(const Segment& line, const Point& origin) {
    const std::string from = detail::describe(Point(line.from + origin));
    const std::string to = detail::describe(Point(line.to + origin));
    return std::min(from, to) + std::max(from, to);
}

/// A level by itself, or the one floor.
struct PlannedLevel {
    Scenario scenario;
    detail::Plan plan;
};

std::vector<PlannedLevel> plansOf(const Scenario& scenario) {
    if (scenario.levels.empty()) return {{scenario, detail::makePlan(scenario)}};
    std::vector<PlannedLevel> levels(scenario.levels.size());
    for (std::size_t i = 0; i < levels.size(); ++i) {
        levels[i].scenario = detail::scenarioOfLevel(scenario, i);
        levels[i].plan = detail::makePlan(levels[i].scenario);
    }
    return levels;
}

std::string describePlan(const detail::Plan& plan) {
    std::vector<std::string> parts;
    parts.reserve(plan.walls.size() + plan.thresholds.size());
    for (const detail::Wall& wall : plan.walls) parts.push_back(describeLine(wall.segment, plan.origin));
    for (const detail::Threshold& threshold : plan.thresholds)
        parts.push_back(std::to_string(threshold.exit) + describeLine(threshold.segment, plan.origin));
    std::ranges::sort(parts);
    return detail::joined(parts, "");
}

/// What people meet in a layout, however it is drawn.
std::string effectOf(Scenario scenario, const std::vector<PlannedLevel>& levels) {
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
    for (Level& level : scenario.levels) level = {level.name, level.elevation};
    std::string effect = toJson(scenario);
    for (const PlannedLevel& level : levels) effect += describePlan(level.plan) + "\n";
    return effect;
}

double clearWidthOf(const std::string& name, const std::vector<PlannedLevel>& levels) {
    for (const auto& [scenario, plan] : levels) {
        const std::vector<Exit> exits = exitsOf(scenario);
        if (const auto exit = std::ranges::find(exits, name, &Exit::name); exit != exits.end())
            return plan.exitWidths[exit - exits.begin()];
        if (const auto door = std::ranges::find(scenario.doors, name, &Door::name);
            door != scenario.doors.end())
            return plan.doors[door - scenario.doors.begin()].clearWidth;
    }
    return 0;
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
        const std::vector<PlannedLevel> levels = plansOf(layout.scenario);
        widths.push_back(clearWidthOf(design.exitName, levels));
        std::size_t first = firstWith.try_emplace(effectOf(layout.scenario, levels), index).first->second;
        for (std::size_t i = 0; i < first; ++i) {
            if (widensInVain(layout, design.layouts[i], widths[index] - widths[i])) first = i;
        }
        layout.sameAs =
            first < index ? std::optional(design.layouts[first].sameAs.value_or(first)) : std::nullopt;
    }
}

}  // namespace throng::study
