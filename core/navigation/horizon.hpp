#pragma once

#include "core/geometry/region.hpp"

namespace throng::detail {

/// How far one can at most walk from a point in each direction of a narrow wedge. It errs only on the far
/// side, so what lies beyond it needs no test of sight.
class Horizon {
public:
    /// From direction `right` anticlockwise by `angle`, which is under a half turn. At first nothing is in
    /// the way.
    Horizon(Point apex, const Point& right, double angle, double clearance);

    void addWall(const Segment& wall);

    [[nodiscard]] bool includes(const Point& point) const;

    /// To the box, or infinite if the box is outside the wedge or beyond the horizon.
    [[nodiscard]] double distanceTo(const Box& box) const;

    [[nodiscard]] double farthest() const { return farthest_; }

private:
    static constexpr int kSectors = 64;

    /// In sectors from the right edge.
    [[nodiscard]] double bearingOf(const Point& offset) const;

    static int sectorOf(double bearing);

    Point apex_;
    Point right_;
    Point left_;
    double sectorsPerRadian_;
    double clearance_;
    Eigen::Array<double, kSectors, 1> depths_;
    double farthest_;
};

}  // namespace throng::detail
