#include "tests/core/headway_oracle.hpp"

#include <algorithm>
#include <cmath>

#include "core/geometry/planar.hpp"

namespace throng::test {
namespace {

constexpr double kStep = 0.1;

struct Limit {
    Point towards;
    double speed;
};

bool meetInOneSpace(const Walker& a, const Walker& b) {
    if (a.leftAt && b.leftAt) return a.heading.dot(b.heading) > 0.5;
    if (a.leftAt) return a.heading.dot(b.position - *a.leftAt) < 0;
    return !b.leftAt || b.heading.dot(a.position - *b.leftAt) < 0;
}

std::vector<Segment> solidFor(const Walker& me, const std::vector<detail::Wall>& walls) {
    std::vector<Segment> solid;
    for (const auto& [segment, exit] : walls) {
        const bool open =
            exit != detail::kNoExit && (me.leftAt || me.exit == detail::kNoExit || me.exit == exit);
        const Point towards = (detail::closestPoint(segment, me.position) - me.position).normalized();
        const bool acts = me.leftAt ? towards.dot(me.heading) <= 0.5 : detail::side(segment, me.position) > 0;
        if (acts && !open) solid.push_back(segment);
    }
    return solid;
}

double offWalls(const Walker& me, const std::vector<Segment>& walls) {
    double leftward = 0;
    for (const Segment& wall : walls) {
        const Point offset = detail::closestPoint(wall, me.position) - me.position;
        leftward -= std::pow(std::clamp(1 - (offset.norm() - me.radius) / 0.35, 0.0, 1.0), 2) *
                    detail::cross(me.heading, offset.normalized());
    }
    return leftward;
}

double followingLimit(const Walker& me, const Walker& other, const Point& n, double g,
                      const detail::HeadwayParameters& set) {
    const double ease = set.sideShare * std::pow(detail::cross(me.heading, n), 2) +
                        set.mergingShare * (1 - me.heading.dot(other.heading)) + set.openShare * g * g;
    return (set.inLineShare * (g - set.standstillGap) + ease * g) / set.timeGap +
           set.anticipation * std::max(0.0, other.velocity.dot(n));
}

bool yields(const Walker& me, const detail::HeadwayParameters& set) {
    return me.heldUp > set.yieldsAfter;
}

double weightBehind(const Walker& me, const detail::HeadwayParameters& set) {
    return yields(me, set) ? 0.3 : set.weightBehind;
}

/// Step 2.
Point limitRetreat(const Point& u, const Walker& me, double inTheWay, const detail::HeadwayParameters& set) {
    if (yields(me, set)) return u;
    return u + std::max(0.0, -6 * inTheWay - u.dot(me.heading)) * me.heading;
}

/// Steps 1 and 2.
Point steer(const std::vector<Walker>& walkers, const Walker& me, const std::vector<Segment>& walls,
            const detail::HeadwayParameters& set, std::vector<Limit>& limits) {
    const Point& e = me.heading;
    const Point left(-e.y(), e.x());
    Point u = e;
    const double m = offWalls(me, walls);
    double overtake = 0;
    double pullOut = 0;
    double crowding = 0;
    double inTheWay = 0;
    bool keepRight = false;
    for (const Walker& other : walkers) {
        const double d = (other.position - me.position).norm();
        if (&other == &me || d >= 1.25 || !meetInOneSpace(me, other)) continue;
        const Point n = (other.position - me.position) / d;
        const double g = std::max(0.0, d - me.radius - other.radius);
        const auto between = [&](const Segment& wall) {
            return detail::meet(wall, {me.position, other.position});
        };
        if (!me.leftAt && std::ranges::any_of(walls, between)) {
            limits.push_back({n, g / 0.2});
            continue;
        }
        const double t = 1 - d / 1.25;
        const double w = t * std::pow(set.repulsionLength / (g + 0.10), 2);
        crowding += t;
        const bool opposing = e.dot(other.heading) < -0.5;
        const bool ahead = !opposing && (e + other.heading).dot(n) > 0;
        u -= (opposing || ahead ? 1 : weightBehind(me, set)) * w * n;
        if (opposing) {
            u += (d * n.dot(left) > -0.1 ? -1 : 1) * t * std::max(0.0, n.dot(e)) * left;
            keepRight = keepRight || n.dot(e) > 0;
        }
        if (ahead) {
            const double y = d * n.dot(left);
            const double urge = -std::copysign(1, y - set.wallBias * m) * std::max(0.0, n.dot(e)) *
                                std::max(0.0, 1 - other.velocity.dot(e) / me.freeSpeed);
            overtake += set.overtaking * t * urge;
            pullOut += set.pullingOut * std::max(0.0, 1 - std::abs(y) / 0.56) * urge;
        }
        if (ahead || opposing) inTheWay += w * std::max(0.0, -n.dot(other.heading));
        limits.push_back({n, ahead ? std::min(followingLimit(me, other, n, g, set), g / 0.2) : g / 0.2});
    }
    u += (set.wallRepulsion * m +
          (keepRight ? -set.keepRight : overtake + std::max(0.0, 1 - crowding / 3.6) * pullOut)) *
         left;
    return limitRetreat(u, me, inTheWay, set);
}

}  // namespace

Move headwayOracle(const std::vector<Walker>& walkers, std::size_t index,
                   const std::vector<detail::Wall>& walls, const detail::HeadwayParameters& set) {
    const Walker& me = walkers[index];
    if (me.heading.isZero()) return {Point::Zero(), Point::Zero()};
    const std::vector<Segment> solid = solidFor(me, walls);
    std::vector<Limit> limits;
    const Point u = steer(walkers, me, solid, set, limits);

    const Point wish =
        me.wish + (1 - std::exp(-kStep / set.smoothingTime)) *
                      (me.freeSpeed * u / std::max<double>(set.leastDrive, u.norm()) - me.wish);

    Point slid = wish;
    for (const Segment& wall : solid) {
        const Point offset = detail::closestPoint(wall, me.position) - me.position;
        const double gap = std::max(0.0, offset.norm() - me.radius);
        if (gap < 0.5) slid -= std::max(0.0, slid.dot(offset.normalized()) - gap / 0.2) * offset.normalized();
        limits.push_back({offset.normalized(), gap / kStep});
    }

    double k = 1;
    for (const auto& [towards, speed] : limits) {
        if (slid.dot(towards) > 0) k = std::min(k, std::max(speed, 1e-6) / slid.dot(towards));
    }
    return {k * slid, wish};
}

}  // namespace throng::test
