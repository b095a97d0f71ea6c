#include "ui/document/storeys.hpp"

#include <algorithm>
#include <cmath>

namespace throng::gui {
namespace {

/// `way` is 1 for up and -1 for down.
std::optional<std::size_t> nearestStorey(const Scenario& scenario, std::size_t level, double way) {
    const std::vector<bool> landings = landingsOf(scenario);
    const auto distance = [&](std::size_t other) {
        return way * (scenario.levels[other].elevation - scenario.levels[level].elevation);
    };
    std::optional<std::size_t> nearest;
    for (std::size_t other = 0; other < landings.size(); ++other) {
        if (!landings[other] && distance(other) > 0 && (!nearest || distance(other) < distance(*nearest)))
            nearest = other;
    }
    return nearest;
}

}  // namespace

Region wholeFloorOf(const Scenario& scenario, std::size_t level) {
    if (scenario.room && scenario.levels.empty())
        return rectangle({Point::Zero(), Point(scenario.room->width, scenario.room->height)});
    return walkableOf(scenario, level);
}

std::vector<bool> landingsOf(const Scenario& scenario) {
    std::vector<bool> landings(scenario.levels.size(), true);
    if (landings.empty()) return landings;
    for (const detail::Storey& storey : detail::storeysOf(scenario)) landings[storey.level] = false;
    return landings;
}

detail::Storey storeyOf(const Scenario& scenario, std::size_t level) {
    detail::Storey alone{level, {static_cast<std::uint32_t>(level)}};
    if (scenario.levels.empty()) return alone;
    for (const detail::Storey& storey : detail::storeysOf(scenario)) {
        if (storey.level == level) return storey;
    }
    for (std::size_t i = 0; i < scenario.stairs.size(); ++i) {
        const auto bottom = detail::findLevel(scenario, scenario.stairs[i].bottom.level);
        const auto top = detail::findLevel(scenario, scenario.stairs[i].top.level);
        if (bottom && top && (bottom == level || top == level))
            alone.surfaces.push_back(static_cast<std::uint32_t>(detail::surfaceOfFlight(scenario, i)));
    }
    return alone;
}

bool shows(const detail::Storey& storey, std::size_t surface) {
    return std::ranges::find(storey.surfaces, surface) != storey.surfaces.end();
}

std::optional<std::size_t> storeyShowing(const Scenario& scenario, std::size_t surface) {
    if (scenario.levels.empty()) return 0;
    std::optional<std::size_t> highest;
    for (const detail::Storey& storey : detail::storeysOf(scenario)) {
        if (storey.level == surface) return surface;
        if (shows(storey, surface)) highest = storey.level;
    }
    return highest;
}

std::optional<std::size_t> storeyBelow(const Scenario& scenario, std::size_t level) {
    return nearestStorey(scenario, level, -1);
}

std::optional<std::size_t> storeyAbove(const Scenario& scenario, std::size_t level) {
    return nearestStorey(scenario, level, 1);
}

double storeyHeightAt(const Scenario& scenario, std::size_t level) {
    constexpr double kUsualHeight = 3;
    std::optional<std::size_t> other = storeyBelow(scenario, level);
    if (!other) other = storeyAbove(scenario, level);
    return other ? std::abs(scenario.levels[level].elevation - scenario.levels[*other].elevation)
                 : kUsualHeight;
}

}  // namespace throng::gui
