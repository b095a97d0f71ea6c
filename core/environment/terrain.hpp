#pragma once

#include <vector>

#include "core/crowd/crowd.hpp"

namespace throng::detail {

/// The zones of a scenario in the form that a step needs.
class Terrain {
public:
    Terrain(const std::vector<Zone>& zones, const Point& origin);

    [[nodiscard]] bool isEven() const { return patches_.empty(); }

    /// The speed factor of the last zone that holds the position, or 1.
    [[nodiscard]] float paceAt(const Vec& position, const Vec& heading) const;

private:
    struct Patch {
        Box extent;
        std::vector<Segment> edges;
        Stair factors;
    };

    std::vector<Patch> patches_;  ///< the last zone first
};

}  // namespace throng::detail
