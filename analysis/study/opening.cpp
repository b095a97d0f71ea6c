#include "analysis/study/opening.hpp"

#include <algorithm>
#include <format>

#include "analysis/study/drawn_gap.hpp"
#include "core/geometry/planar.hpp"
#include "core/input_error.hpp"
#include "core/phrase.hpp"
#include "core/scenario/levels.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/names.hpp"

namespace throng::study {

using detail::direction;
using detail::length;

Segment partOf(const Segment& edge, double from, double to) {
    const auto at = [&](double metres) {
        return Point(((edge.from + metres * direction(edge)) * 1e4).array().round() / 1e4);
    };
    return {at(from), at(to)};
}

Segment openingIn(const Segment& wall, double middle, double width) {
    const double start = std::clamp(middle - width / 2, 0.0, std::max(0.0, length(wall) - width));
    return partOf(wall, start, start + width);
}

Opening::Opening(const Scenario& scenario, const std::string& name)
    : scenario_(withWholeWall(scenario, name)), walls_(levelOf(scenario_)) {}

Scenario Opening::levelOf(const Scenario& scenario) const {
    return scenario.levels.empty() ? scenario : detail::scenarioOfLevel(scenario, level_);
}

Scenario Opening::withWholeWall(Scenario scenario, const std::string& name) {
    if (const auto room = scenario.room) {
        scenario.exits = exitsOf(scenario);
        scenario.walkable = rectangle({Point::Zero(), Point(room->width, room->height)});
        scenario.room.reset();
    }
    std::vector<std::string> names = detail::namesOf(scenario.exits);
    std::ranges::copy(detail::namesOf(scenario.doors), std::back_inserter(names));
    index_ = std::ranges::find(names, name) - names.begin();
    if (index_ == names.size()) {
        throw detail::errorAt(Setting::Opening, std::format("there is no exit {}named \"{}\"; {}",
                                                            scenario.doors.empty() ? "" : "or door ", name,
                                                            detail::suggestion(name, names)));
    }
    door_ = index_ >= scenario.exits.size();
    if (door_) index_ -= scenario.exits.size();
    const Segment* line =
        door_ ? &scenario.doors[index_].line : std::get_if<Segment>(&scenario.exits[index_].shape);
    if (line == nullptr)
        throw detail::errorAt(Setting::Opening,
                              std::format("\"{}\" is an area; only a line can be moved or widened", name));
    line_ = *line;
    level_ =
        detail::levelIndex(scenario, door_ ? scenario.doors[index_].level : scenario.exits[index_].level);
    return withGapFilled(std::move(scenario));
}

Scenario Opening::withGapFilled(Scenario scenario) {
    const Scenario flat = levelOf(scenario);
    const Region floor = detail::SolidWalls(flat).smoothFloor();
    const auto gap = gapAround(line_, floor);
    if (!gap) return scenario;
    fillsGap_ = true;
    const detail::Shape outline = detail::outlineOf(flat);
    const bool wallIsDrawn = door_ || detail::Locator(outline).contains(gap->besideJamb);
    if (wallIsDrawn) {
        (scenario.levels.empty() ? scenario.obstacles : scenario.levels[level_].obstacles)
            .push_back({gap->plug});
    } else {
        constexpr double kSliver = 1e-3;
        (scenario.levels.empty() ? scenario.walkable : scenario.levels[level_].walkable) =
            outline.minus(detail::Shape(Region{gap->plug}))
                .offset(-kSliver)
                .offset(kSliver)
                .canonical()
                .region();
    }

    // An exit on one face of a wall is open to that side alone, and one off the walkable area to none.
    const Point aside = detail::leftNormal(direction(line_));
    const detail::Locator onFloor{detail::Shape(floor)};
    const auto hasFloorAt = [&](double y) {
        return onFloor.contains(detail::pointAt(line_, 0.5) + y * aside);
    };
    const bool onLeft = hasFloorAt(gap->left + detail::kOnWall);
    double shift = 0;
    if (!door_ && onLeft == hasFloorAt(gap->right - detail::kOnWall)) {
        shift = (gap->left + gap->right) / 2;
    } else if (!wallIsDrawn) {
        shift = onLeft ? gap->left : gap->right;
    }
    line_ = {line_.from + shift * aside, line_.to + shift * aside};
    return scenario;
}

detail::Reveal Opening::revealAt(const Segment& line) const {
    return door_ ? walls_.revealOfDoor(line) : walls_.revealOfExit(line);
}

Scenario Opening::at(const Segment& line) const {
    Scenario scenario = scenario_;
    if (!door_) {
        scenario.exits[index_].shape = line;
        return scenario;
    }
    // A one-way door keeps its hand.
    Door& door = scenario.doors[index_];
    const Point turn = direction(line).dot(direction(line_)) < 0 ? Point(-direction(line)) : direction(line);
    if (door.oneWay && std::abs(detail::cross(turn, direction(line_))) > 0.01)
        door.oneWay = Point(std::copysign(1.0, detail::cross(direction(line_), *door.oneWay)) *
                            detail::leftNormal(turn));
    door.line = line;
    return scenario;
}

/// How far from the line's middle the wall can be opened.
double Opening::wallBeyond(const Point& way) const {
    const Point middle = detail::pointAt(line_, 0.5);
    double reach = 0;
    for (const double step : {0.5, 0.05, 0.005}) {
        const auto opens = [&](const detail::Reveal& reveal) {
            return !reveal.cut.empty() && !reveal.widens && reveal.walled > step - 1e-6;
        };
        while (opens(revealAt({middle + reach * way, middle + (reach + step) * way}))) reach += step;
    }
    return reach;
}

std::optional<Segment> Opening::ownWall() const {
    const Point middle = detail::pointAt(line_, 0.5);
    const Point way = direction(line_);
    if (!revealAt(line_).cut.empty()) {
        const Segment wall{middle - wallBeyond(-way) * way, middle + wallBeyond(way) * way};
        return length(wall) > 0 ? std::optional(wall) : std::nullopt;
    }
    for (const Segment& wall : detail::edges(walls_.floor())) {
        if (std::max(detail::distance(wall, line_.from), detail::distance(wall, line_.to)) <=
            detail::kOnWall + 1e-6)
            return wall;
    }
    return {};
}

Segment Opening::widened(double width) const {
    if (const auto wall = ownWall(); wall && length(*wall) >= width - 1e-6)
        return openingIn(*wall, direction(*wall).dot(detail::pointAt(line_, 0.5) - wall->from), width);
    return partOf(line_, (length(line_) - width) / 2, (length(line_) + width) / 2);
}

}  // namespace throng::study
