#include "core/navigation/doorways.hpp"

#include <format>

#include "core/geometry/box_grid.hpp"
#include "core/geometry/line_frame.hpp"
#include "core/navigation/clear_width.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/solid_walls.hpp"

namespace throng::detail {
namespace {

/// Whether another line runs through the same opening.
bool sharesOpening(const Segment& line, const Reveal& reveal, const Segment& other) {
    constexpr double kTouching = 0.01;
    const Box opening(Point(0, -reveal.right - kOnWall), Point(length(line), reveal.left + kOnWall));
    const auto part = clipped(LineFrame(line).local(other), opening);
    return part && std::abs(part->to.x() - part->from.x()) > kTouching &&
           std::abs(direction(*part).y()) < 0.5;
}

/// With the point that it speaks of, if any.
std::pair<std::string, std::optional<Point>> whyImpassable(const Segment& line, const Plan& plan) {
    const Point middle = pointAt(line, 0.5);
    const Point nearest = Locator(Shape(plan.floor)).nearest(middle);
    if ((nearest - middle).norm() > kThickestWall)
        return {std::format("lies {:.2f} m from the floor, whose nearest point is {}",
                            (nearest - middle).norm(), describe(nearest + plan.origin)),
                Point(nearest + plan.origin)};
    return {std::format("does not join two parts of the floor. A door runs along a wall of up to {} m that "
                        "has floor on both "
                        "sides; a way out of the building is an exit",
                        kThickestWall),
            std::nullopt};
}

}  // namespace

void placeDoors(const Scenario& scenario, const SolidWalls& walls, Plan& plan,
                std::vector<Problem>& problems) {
    const std::vector<Segment> sides = edges(plan.floor);
    const BoxGrid sideGrid(sides);
    std::vector<Segment> lines;
    lines.reserve(scenario.doors.size());
    for (const Door& door : scenario.doors) lines.push_back(door.line);
    const BoxGrid doorGrid(lines);
    for (std::size_t i = 0; i < scenario.doors.size(); ++i) {
        const Door& door = scenario.doors[i];
        const auto about = [&](const std::string& complaint) {
            return Problem{std::format("doors[{}].line", i), std::format("\"{}\" {}", door.name, complaint)};
        };
        const Reveal reveal = walls.revealOfDoor(door.line);
        Segment line{door.line.from - plan.origin, door.line.to - plan.origin};
        if (reveal.passable < 2 * kRadiusRange.min - 1e-6) {
            const auto [why, point] = whyImpassable(line, plan);
            problems.emplace_back(about(why)).point = point;
        }
        const double reach = 1 + std::max(reveal.left, reveal.right);  // beyond what either check looks at
        for (const std::size_t k : doorGrid.near(bounds(door.line, reach))) {
            if (k < i && sharesOpening(door.line, reveal, lines[k]))
                problems.push_back(about(std::format("overlaps the door \"{}\"", scenario.doors[k].name)));
        }
        const std::vector<Segment> near = sideGrid.near(bounds(line, reach), sides);
        const double width = std::min(reveal.passable, clearWidth(line, near, reveal.left, reveal.right));
        if (const auto narrowing = narrowingOf(line, width))
            plan.warnings.emplace_back(about(*narrowing)).kind = Problem::Kind::Doubtful;
        if (door.oneWay && cross(direction(line), *door.oneWay) < 0) std::swap(line.from, line.to);
        plan.doors.push_back({line, width, door.oneWay.has_value()});
    }
}

}  // namespace throng::detail
