#include "core/scenario/value_checks.hpp"

#include <algorithm>
#include <format>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"

namespace throng::detail {

void ValueChecks::report(std::string place, std::string message, Problem::Kind kind) {
    problems.push_back({std::move(place), std::move(message), kind});
}

bool ValueChecks::check(const std::string& place, double value, const Range& range) {
    if (!range.contains(value)) report(place, range.refusal(value));
    return range.contains(value);
}

bool ValueChecks::checkPoint(const std::string& place, const Point& point) {
    const Range range{-kLargestCoordinate, kLargestCoordinate, "m"};
    return check(place, point.x(), range) && check(place, point.y(), range);
}

bool ValueChecks::checkRegion(const std::string& place, const Region& region) {
    if (region.empty()) report(place, "holds no polygon");
    for (const Polygon& polygon : region) {
        if (!std::ranges::all_of(polygon.outline, [&](const Point& p) { return checkPoint(place, p); })) {
            return false;
        }
        if (const auto flaw = flawIn(polygon)) {
            problems.push_back(
                {.place = place, .message = "not a valid polygon: " + flaw->reason, .point = flaw->point});
            return false;
        }
    }
    return !region.empty();
}

void ValueChecks::checkName(const std::string& place, const std::string& name, std::set<std::string>& taken) {
    if (name.empty()) {
        report(place + ".name", "must not be empty");
    } else if (!taken.insert(name).second) {
        report(place + ".name", std::format("\"{}\" is used twice", name));
    }
}

bool ValueChecks::checkOpening(const std::string& place, const std::string& name, const Segment& line) {
    if (!checkPoint(place, line.from) || !checkPoint(place, line.to)) return false;
    const bool wideEnough = length(line) >= 2 * kRadiusRange.min;
    if (!wideEnough)
        report(place, std::format("\"{}\" is {:.2f} m long, too narrow for anyone", name, length(line)));
    return wideEnough;
}

void ValueChecks::checkWalkable(const std::string& prefix, const Region& walkable,
                                const std::vector<Region>& obstacles) {
    if (!walkable.empty() && checkRegion(prefix + "walkable", walkable)) {
        const Point size = bounds(walkable).sizes();
        if (size.maxCoeff() > kLargestExtent) {
            report(prefix + "walkable",
                   std::format("measures {:.0f} × {:.0f} m, and the limit is {} m each way; "
                               "are its coordinates in metres?",
                               size.x(), size.y(), kLargestExtent));
        }
    }
    for (std::size_t i = 0; i < obstacles.size(); ++i)
        checkRegion(std::format("{}obstacles[{}]", prefix, i), obstacles[i]);
}

}  // namespace throng::detail
