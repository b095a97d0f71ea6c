#include "core/geometry/capsule.hpp"

#include <algorithm>
#include <limits>

namespace throng::detail {
namespace {

using Eigen::Vector2f;

constexpr float kMiss = std::numeric_limits<float>::infinity();

float hitOnDisc(const Vector2f& direction, const Vector2f& centre, float radius) {
    const float along = direction.dot(centre);
    const float aside = direction.cross(centre);
    const float halfChord = radius * radius - aside * aside;
    return along > 0 && halfChord >= 0 ? std::max(0.0F, along - std::sqrt(halfChord)) : kMiss;
}

float hitOnLine(const Vector2f& direction, const Vector2f& centre, const Vector2f& arm) {
    const float slant = direction.cross(arm);
    if (slant == 0 || std::abs(direction.cross(centre)) > std::abs(slant)) return kMiss;
    const float distance = centre.cross(arm) / slant;
    return distance >= 0 ? distance : kMiss;
}

}  // namespace

// Between lines that do not cross, the shortest way starts or ends at one of the four ends.
Vector2f shortestWay(const Capsule& a, const Vector2f& offset, const Capsule& b) {
    Vector2f best = offset;
    for (const Vector2f& way : {offsetFromArm(a.arm, offset + b.arm), offsetFromArm(a.arm, offset - b.arm),
                                offsetFromArm(b.arm, offset + a.arm), offsetFromArm(b.arm, offset - a.arm)}) {
        if (way.squaredNorm() < best.squaredNorm()) best = way;
    }
    return best;
}

float rayHit(const Vector2f& direction, const Vector2f& offset, const Capsule& capsule) {
    const Vector2f& arm = capsule.arm;
    if (arm.isZero(0)) return hitOnDisc(direction, offset, capsule.thickness);
    if (capsule.thickness == 0) return hitOnLine(direction, offset, arm);
    if (std::abs(direction.cross(offset)) > capsule.thickness + std::abs(direction.cross(arm))) return kMiss;
    const Vector2f across = capsule.thickness * Vector2f(-arm.y(), arm.x()).normalized();
    return std::min({hitOnDisc(direction, offset + arm, capsule.thickness),
                     hitOnDisc(direction, offset - arm, capsule.thickness),
                     hitOnLine(direction, offset + across, arm), hitOnLine(direction, offset - across, arm)});
}

}  // namespace throng::detail
