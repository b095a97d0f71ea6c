#pragma once

#include <vector>

#include "core/geometry/planar.hpp"
#include "core/navigation/sight.hpp"

namespace throng::detail {

/// The directions from `right` anticlockwise to `left`, which is under a half turn. With both zero, all.
struct Wedge {
    Point right = Point::Zero();
    Point left = Point::Zero();

    [[nodiscard]] bool includes(const Point& offset) const {
        return cross(right, offset) >= 0 && cross(offset, left) >= 0;
    }
};

/// Where a view is taken from.
struct Viewpoint {
    Point place;
    double clearance = 0;  ///< that the walks keep from all walls
    Wedge wedge;
    int through = kNoExit;  ///< the exit whose openings are not in the way
};

/// Finds the points that a straight walk may join to a place. It goes outwards strip by strip with the beams
/// that no wall has stopped, so its cost follows what is in view and not the size of the plan.
class Landmarks {
public:
    Landmarks() = default;

    /// `sight` must outlive this.
    Landmarks(const Sight& sight, std::vector<Point> points);

    [[nodiscard]] const Point& operator[](int index) const { return points_[index]; }

    /// Appends the indices of all that are in view, and of a few that are not. Some come twice.
    void listInView(const Viewpoint& from, std::vector<int>& found) const;

    /// The same for those within `reach` of a line, whatever stands between.
    void listNear(const Segment& line, double reach, std::vector<int>& found) const;

private:
    class Sweep;

    const Sight* sight_ = nullptr;
    std::vector<Point> points_;
    StripIndex strips_;
};

}  // namespace throng::detail
