#include "ui/document/openings.hpp"

#include <algorithm>
#include <cmath>

#include "core/geometry/planar.hpp"
#include "core/scenario/limits.hpp"
#include "ui/document/edits.hpp"

namespace throng::gui {
namespace {

using detail::distance;

struct MovedWall {
    Segment before;
    Segment after;
};

std::vector<MovedWall> wallsOf(const Outline& before, const Outline& after) {
    std::vector<MovedWall> walls;
    const std::vector<const Ring*> newRings = after.rings();
    auto next = newRings.begin();
    for (const Ring* from : before.rings()) {
        const Ring& to = **next++;
        for (std::size_t i = 0; from->size() == to.size() && i < to.size(); ++i) {
            const std::size_t j = (i + 1) % to.size();
            walls.push_back({{(*from)[i], (*from)[j]}, {to[i], to[j]}});
        }
    }
    return walls;
}

Segment aside(const Segment& line, double toTheLeft) {
    const Point shift = toTheLeft * detail::leftNormal(detail::direction(line));
    return {line.from + shift, line.to + shift};
}

/// Keeps an opening's width. It stays where it is while the wall still runs there, unless the wall only slid.
Segment carried(const Segment& opening, const Segment& before, const Segment& after) {
    const Point shift = after.from - before.from;
    if ((after.to - before.to - shift).norm() < 1e-5)
        return {tidied(opening.from + shift), tidied(opening.to + shift)};
    if (distance(after, opening.from) < 1e-3 && distance(after, opening.to) < 1e-3) return opening;
    const double half = detail::length(opening) / 2;
    const double length = detail::length(after);
    const double share = (detail::pointAt(opening, 0.5) - before.from).norm() / detail::length(before);
    const double middle =
        std::clamp(share * length, std::min(half, length / 2), std::max(length - half, length / 2));
    const Point along = detail::direction(after);
    return {tidied(after.from + (middle - half) * along), tidied(after.from + (middle + half) * along)};
}

/// With the nearest face that it runs along within `reach`, at the same depth.
Segment carriedBy(const std::vector<MovedWall>& walls, const Segment& opening, double reach) {
    const MovedWall* nearest = nullptr;
    double depth = 0;
    for (const MovedWall& wall : walls) {
        const double offset =
            detail::cross(detail::direction(wall.before), detail::pointAt(opening, 0.5) - wall.before.from);
        const Segment through = aside(wall.before, offset);
        if (std::abs(offset) > reach ||
            std::max(distance(through, opening.from), distance(through, opening.to)) > detail::kOnWall)
            continue;
        nearest = &wall;
        depth = offset;
        reach = std::abs(offset);
    }
    if (nearest == nullptr || nearest->before == nearest->after) return opening;
    return carried(opening, aside(nearest->before, depth), aside(nearest->after, depth));
}

}  // namespace

void carryOpenings(Scenario& scenario, Item moved, const Outline& before, const Outline& after) {
    const std::vector<MovedWall> walls = wallsOf(before, after);
    const std::vector<Segment> edges = before.edges();
    const auto follow = [&](const Segment& line, const std::string& level) {
        if (detail::levelIndex(scenario, level) != moved.level) return line;
        const bool within =
            moved.kind == Kind::Obstacle && detail::encloses(edges, detail::pointAt(line, 0.5));
        return carriedBy(walls, line, within ? detail::kThickestWall / 2 : detail::kOnWall);
    };
    for (Exit& exit : scenario.exits) {
        if (auto* line = std::get_if<Segment>(&exit.shape)) *line = follow(*line, exit.level);
    }
    for (Door& door : scenario.doors) setLine(door, follow(door.line, door.level));
}

std::vector<Item> openingsIn(const Scenario& scenario, Item holder, const Outline& walls) {
    Scenario trial{.exits = scenario.exits, .doors = scenario.doors};
    for (const Level& level : scenario.levels) trial.levels.push_back({level.name});
    carryOpenings(trial, holder, walls, {.region = detail::translated(walls.region, {1, 0})});
    std::vector<Item> openings;
    for (std::size_t i = 0; i < trial.exits.size(); ++i) {
        if (trial.exits[i] != scenario.exits[i]) openings.push_back({Kind::Exit, i});
    }
    for (std::size_t i = 0; i < trial.doors.size(); ++i) {
        if (trial.doors[i] != scenario.doors[i]) openings.push_back({Kind::Door, i});
    }
    return openings;
}

void setLine(Door& door, const Segment& line) {
    const Point before = detail::direction(door.line);
    const Point after = detail::direction(line);
    door.line = line;
    if (!door.oneWay || std::abs(detail::cross(before, after)) < 1e-4) return;
    const Point across = detail::leftNormal(after);
    // As near as it can be to the old direction; after a quarter turn, to the same hand.
    const double agreement = across.dot(door.oneWay->normalized());
    const double sign = std::abs(agreement) > 0.1 ? agreement : detail::cross(before, *door.oneWay);
    door.oneWay = tidied(std::copysign(1.0, sign) * across);
}

}  // namespace throng::gui
