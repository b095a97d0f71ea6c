#include "ui/tools/snapping.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/geometry/planar.hpp"
#include "ui/document/edits.hpp"

namespace throng::gui {
namespace {

using detail::direction;
using detail::distance;

double rounded(double value, const Pointer& pointer, double grid) {
    return onGrid({value, 0}, pointer, grid).x();
}

std::optional<Segment> nearestWall(const std::vector<render::Polyline>& walls, const Point& point) {
    std::optional<Segment> nearest;
    for (const render::Polyline& line : walls) {
        for (std::size_t i = 1; i < line.size(); ++i) {
            const Segment wall{line[i - 1], line[i]};
            if (!nearest || distance(wall, point) < distance(*nearest, point)) nearest = wall;
        }
    }
    return nearest;
}

}  // namespace

Point onGrid(const Point& point, const Pointer& pointer, double grid) {
    const double step = grid > 0 && !pointer.modifiers.testFlag(Qt::ControlModifier) ? grid : 0.001;
    return tidied((point / step).array().round() * step);
}

Point snapped(const Pointer& pointer, const std::vector<render::Polyline>& walls, double grid,
              const std::optional<Point>& previous) {
    if (previous && pointer.modifiers.testFlag(Qt::ShiftModifier)) {
        const Point way = pointer.at - *previous;
        const double angle =
            std::round(std::atan2(way.y(), way.x()) / (std::numbers::pi / 4)) * std::numbers::pi / 4;
        const Point step = Point(std::cos(angle), std::sin(angle)).array().round();
        return tidied(*previous + step * rounded(way.dot(step) / step.squaredNorm(), pointer, grid));
    }
    const Point free = onGrid(pointer.at, pointer, grid);
    const auto wall = nearestWall(walls, pointer.at);
    if (pointer.modifiers.testFlag(Qt::ControlModifier) || !wall ||
        distance(*wall, pointer.at) > pointer.reach)
        return free;
    const Point corner =
        (wall->from - pointer.at).norm() < (wall->to - pointer.at).norm() ? wall->from : wall->to;
    return (corner - pointer.at).norm() <= pointer.reach ? corner : tidied(detail::closestPoint(*wall, free));
}

Point alongWall(const Segment& wall, const Pointer& pointer, double grid) {
    const double metres = rounded(direction(wall).dot(pointer.at - wall.from), pointer, grid);
    return tidied(wall.from + std::clamp(metres, 0.0, detail::length(wall)) * direction(wall));
}

Segment openingIn(const Segment& wall, const Pointer& pointer, double width, double grid) {
    const double middle = rounded(direction(wall).dot(pointer.at - wall.from), pointer, grid);
    const double start = std::clamp(middle - width / 2, 0.0, std::max(0.0, detail::length(wall) - width));
    return {tidied(wall.from + start * direction(wall)),
            tidied(wall.from + (start + width) * direction(wall))};
}

}  // namespace throng::gui
