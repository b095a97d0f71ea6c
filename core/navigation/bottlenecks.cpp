#include "core/navigation/bottlenecks.hpp"

#include <cmath>
#include <optional>
#include <set>

#include "core/geometry/planar.hpp"

namespace throng::detail {
namespace {

/// The nearest point of a wall that lies in front of both of the corner's own.
std::optional<Point> acrossFrom(const Segment& in, const Segment& out, const Sight& sight, double widest) {
    constexpr double kAskew = 0.02;  // the sine by which two jambs may miss each other
    const Point& corner = in.to;
    std::optional<Point> nearest;
    sight.strips().forEachNear({corner, corner}, widest, [&](const StripIndex::Entry& entry) {
        const auto& [wall, exit] = sight.wall(entry.index);
        const Point offset = closestPoint(wall, corner) - corner;
        const double width = offset.norm();
        if (exit == kNoExit && width > Sight::kTolerance && width < widest && side(wall, corner) > 0 &&
            std::min(offset.dot(direction(in)), -offset.dot(direction(out))) >= -kAskew * width) {
            widest = width;
            nearest = corner + offset;
        }
    });
    return nearest;
}

}  // namespace

std::vector<Segment> findBottlenecks(const Plan& plan, const Sight& sight, double widest) {
    std::vector<Segment> lines;
    std::set<std::pair<long, long>> middles;  // in centimetres, since two jambs find each other
    for (const Ring& ring : orientedRings(plan.floor)) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Segment in{ring[(i + ring.size() - 1) % ring.size()], ring[i]};
            const Segment out{ring[i], ring[(i + 1) % ring.size()]};
            const auto across = side(in, out.to) < 0 ? acrossFrom(in, out, sight, widest) : std::nullopt;
            if (!across) continue;
            const Point middle = 50 * (ring[i] + *across);
            if (middles.emplace(std::lround(middle.x()), std::lround(middle.y())).second)
                lines.push_back({ring[i], *across});
        }
    }
    return lines;
}

}  // namespace throng::detail
