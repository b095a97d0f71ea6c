#include "core/navigation/waypoints.hpp"

#include <cmath>
#include <numbers>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "core/navigation/progress_meter.hpp"

namespace throng::detail {
namespace {

/// The walls that narrow a threshold.
std::vector<Segment> wallsBeside(const Threshold& threshold, const Plan& plan, const Sight& sight,
                                 double clearance) {
    const auto behind = [&](const Point& point) { return side(threshold.segment, point) < -1e-6; };
    std::vector<Segment> beside;
    for (const Wall& wall : sight.wallsNear(bounds(threshold.segment, clearance))) {
        // The far face of the wall that an opening is cut into is not in the way.
        const bool farFace = threshold.kind == Threshold::Kind::Opening && behind(wall.segment.from) &&
                             behind(wall.segment.to);
        if (wall.exit != threshold.exit && !farFace && !plan.isSeam(wall.exit))
            beside.push_back(wall.segment);
    }
    // The sides of a flight begin at the ends of its seam, though they may be on another surface.
    if (plan.isSeam(threshold.exit)) {
        const Point back = -clearance * leftNormal(direction(threshold.segment));
        for (const Point& end : {threshold.segment.from, threshold.segment.to})
            beside.push_back({end, end + back});
    }
    return beside;
}

/// Drawn in from its ends, so that people cross a free-standing threshold instead of grazing its tip.
Segment withoutTips(const Threshold& threshold, double clearance) {
    const double tip = threshold.kind == Threshold::Kind::Opening ? 0 : clearance;
    const double share = std::min(0.25, tip / length(threshold.segment));
    return {pointAt(threshold.segment, share), pointAt(threshold.segment, 1 - share)};
}

/// The radius of the largest empty circle that touches a corner from this side, up to 10 m.
double roomBeside(const Point& corner, const Point& outward, const Sight& sight) {
    double room = 0;
    for (int halving = 1; halving <= 8; ++halving) {
        const double radius = room + std::ldexp(10, -halving);
        if (!sight.anyWallWithin(corner + radius * outward, radius - Sight::kTolerance)) room = radius;
    }
    return room;
}

/// Where a walk along a wall, with the floor on its left, turns right.
struct Bend {
    Point corner;
    Point in;
    Point out;
    double angle;
    double lengthIn = 0;
    double lengthOut = 0;
};

void addTurningPoints(const Bend& bend, const Sight& sight, double clearance, std::vector<Waypoint>& points) {
    // At 45° a turning point stands 8 % farther from the corner than it must. The 1° to spare keeps
    // a right angle at two points however the plan is turned.
    constexpr double kSharpestTurn = 46 * std::numbers::pi / 180;
    const auto& [corner, in, out, turn, lengthIn, lengthOut] = bend;
    const int count = static_cast<int>(std::ceil(turn / kSharpestTurn));
    if (count < 1) return;
    const double before = roomBeside(corner, leftNormal(in), sight);
    const double after = roomBeside(corner, leftNormal(out), sight);
    const Point across = std::pow(after, 4) * leftNormal(in) + std::pow(before, 4) * leftNormal(out);
    const auto face = [](const Point& along, double room, double length) {
        return Waypoint::Face{leftNormal(along).cast<float>(), static_cast<float>(room),
                              static_cast<float>(length)};
    };
    for (int k = 0; k < count; ++k) {
        const double step = turn / count;
        const Point outward = Eigen::Rotation2Dd(-(k + 0.5) * step) * leftNormal(in);
        const Point point = corner + outward * clearance / std::cos(step / 2);

        if (!sight.anyWallWithin(point, clearance - Sight::kTolerance))
            points.push_back({.span = {point, point},
                              .corner = corner,
                              .room = std::min(before, after),
                              .across = across.normalized(),
                              .faces = {face(in, before, lengthIn), face(out, after, lengthOut)}});
    }
}

}  // namespace

std::vector<Waypoint> findGates(const Plan& plan, const Sight& sight, double clearance, const Goal& goal) {
    if (goal.spot)
        return {
            {.span = {*goal.spot, *goal.spot}, .threshold = Waypoint::kSpot, .remaining = 0, .effort = 0}};
    std::vector<Waypoint> gates;
    for (std::size_t index = 0; index < plan.thresholds.size(); ++index) {
        const Threshold& threshold = plan.thresholds[index];
        if (!std::ranges::binary_search(goal.exits, threshold.exit)) continue;
        const Shape tooClose = Shape(wallsBeside(threshold, plan, sight, clearance)).grown(clearance);
        for (const Segment& span :
             Shape(std::vector{withoutTips(threshold, clearance)}).minus(tooClose).segments()) {
            gates.push_back({.span = span,
                             .threshold = static_cast<int>(index),
                             .remaining = 0,
                             .effort = 0,
                             .exit = threshold.exit});
        }
    }
    return gates;
}

std::vector<Waypoint> findTurningPoints(const Plan& plan, const Sight& sight, double clearance,
                                        const SetUpOptions& options) {
    ProgressMeter meter(options, 0, kShareOfRoadmap, plan.walls.size());
    std::vector<Waypoint> points;
    for (const Ring& ring : orientedRings(plan.floor)) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            meter.count();
            const Point& corner = ring[i];
            const Segment arriving{ring[(i + ring.size() - 1) % ring.size()], corner};
            const Segment leaving{corner, ring[(i + 1) % ring.size()]};
            const Point in = direction(arriving);
            const Point out = direction(leaving);
            const double turn =
                std::atan2(-cross(in, out), in.dot(out));  // to the right: the corner projects
            addTurningPoints({corner, in, out, turn, length(arriving), length(leaving)}, sight, clearance,
                             points);
        }
    }
    return points;
}

std::vector<Waypoint> findWaysRound(const std::vector<Wall>& doors, const Sight& sight, double clearance) {
    std::vector<Waypoint> points;
    for (const auto& [line, exit] : doors) {
        for (const Segment& way : {line, Segment{line.to, line.from}}) {
            if (sight.wallDistance(way.to) > clearance)
                addTurningPoints({way.to, direction(way), -direction(way), std::numbers::pi}, sight,
                                 clearance, points);
        }
    }
    return points;
}

std::vector<Waypoint> findZoneTurns(const Plan& plan, const Sight& sight, double clearance) {
    const Locator floor{Shape(plan.floor)};
    std::vector<Waypoint> turns;
    for (const Point& point : plan.terrain.rim()) {
        if (floor.contains(point) && !sight.anyWallWithin(point, clearance))
            turns.push_back({.span = {point, point}, .corner = point, .atZone = true});
    }
    return turns;
}

std::vector<Waypoint> findDoorsteps(const Plan& plan, const Sight& sight, double clearance,
                                    const Waypoint& gate) {
    constexpr double kSpacing = 0.02;
    if (gate.threshold < 0) return {};
    const Threshold& threshold = plan.thresholds[gate.threshold];
    const int last = 1 + static_cast<int>(std::min(1000.0, length(gate.span) / kSpacing));
    std::vector<Waypoint> doorsteps;
    for (const double hand : {1, -1}) {
        if (hand < 0 && threshold.kind != Threshold::Kind::Line) break;
        const auto stepAt = [&](int i) {
            const Point sill = pointAt(gate.span, 1.0 * i / last);
            return Segment{sill, sill + hand * clearance * leftNormal(direction(threshold.segment))};
        };
        for (int first = 0, end = 0; first <= last; first = ++end) {
            while (end <= last && sight.allows({stepAt(end), clearance, threshold.exit})) ++end;
            if (end == first || end - first > last) continue;
            for (const int i : {first, (first + end) / 2, end - 1}) {
                const auto [sill, place] = stepAt(i);
                doorsteps.push_back({.span = {place, place}, .corner = sill, .doorstep = true});
            }
        }
    }
    return doorsteps;
}

}  // namespace throng::detail
