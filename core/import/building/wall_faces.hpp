#pragma once

#include <optional>

#include "core/geometry/shape.hpp"

namespace throng::imports {

/// The edges of solid walls, each with its wall to the left, for casting rays at.
class WallFaces {
public:
    struct Hit {
        double distance = 0;
        std::size_t edge = 0;
        bool entering = false;
    };

    /// What a line across a wall passes through, in metres along it.
    struct Section {
        double from = 0;
        double to = 0;
    };

    explicit WallFaces(const Region& walls);

    [[nodiscard]] const std::vector<Segment>& edges() const { return edges_; }

    /// From the nearest.
    [[nodiscard]] std::vector<Hit> hits(const Point& start, const Point& direction, double reach) const;
    [[nodiscard]] std::optional<Hit> firstHit(const Point& start, const Point& direction, double reach) const;

    /// Of the wall that runs across `direction` within `reach` of the point. An end is infinite where the
    /// wall is thicker than a door can be.
    [[nodiscard]] std::optional<Section> sectionAt(const Point& point, const Point& direction,
                                                   double reach) const;

    [[nodiscard]] std::vector<Segment> near(const Box& box) const;

private:
    std::vector<Segment> edges_;
    detail::BoxIndex index_;
};

/// Of the bounds of each.
detail::BoxIndex indexOf(const std::vector<Segment>& segments, double margin = 0);

}  // namespace throng::imports
