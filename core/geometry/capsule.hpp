#pragma once

#include <Eigen/Geometry>
#include <algorithm>
#include <cmath>

namespace throng::detail {

/// All points within `thickness` of the line from -arm to +arm round a centre. Without an arm it is a disc,
/// and without thickness a piece of wall.
struct Capsule {
    Eigen::Vector2f arm = Eigen::Vector2f::Zero();
    float thickness = 0;

    /// A body that is 2 × `radius` across the shoulders, and `aspect` times that from chest to back.
    static Capsule ofBody(float radius, float aspect, const Eigen::Vector2f& facing) {
        return {radius * (1 - aspect) * Eigen::Vector2f(-facing.y(), facing.x()), radius * aspect};
    }

    /// How far it extends along a unit direction.
    [[nodiscard]] float extent(const Eigen::Vector2f& direction) const {
        return thickness + std::abs(arm.dot(direction));
    }
};

/// The shortest way from one outline to another.
struct Gap {
    Eigen::Vector2f direction;  ///< a unit vector
    float width = 0;            ///< negative for an overlap
};

/// From the nearest point of the line between -arm and +arm.
inline Eigen::Vector2f offsetFromArm(const Eigen::Vector2f& arm, const Eigen::Vector2f& point) {
    const float squared = arm.squaredNorm();
    return squared > 0 ? Eigen::Vector2f(point - std::clamp(arm.dot(point) / squared, -1.0F, 1.0F) * arm)
                       : point;
}

/// From the line of `a` to that of `b`, whose centre is at `offset`. Needs lines that do not cross.
Eigen::Vector2f shortestWay(const Capsule& a, const Eigen::Vector2f& offset, const Capsule& b);

/// `b` has its centre at `offset` from that of `a`.
inline Gap gapBetween(const Capsule& a, const Eigen::Vector2f& offset, const Capsule& b) {
    const Eigen::Vector2f way = a.arm.isZero(0) && b.arm.isZero(0) ? offset : shortestWay(a, offset, b);
    const float length = way.norm();
    return {length > 0 ? Eigen::Vector2f(way / length) : Eigen::Vector2f::UnitX(),
            length - (a.thickness + b.thickness)};
}

/// How far a ray from the origin along a unit `direction` goes before it meets a capsule at `offset`.
/// Infinite if it never does. Needs an origin outside the capsule.
float rayHit(const Eigen::Vector2f& direction, const Eigen::Vector2f& offset, const Capsule& capsule);

}  // namespace throng::detail
