#pragma once

#include <span>
#include <vector>

#include "core/crowd/crowd.hpp"
#include "core/geometry/capsule.hpp"

namespace throng::detail {

struct Situation;

/// One person of the steering family, and all that is near them. Offsets count from their centre.
struct Neighbourhood {
    /// A person or a piece of wall.
    struct Other {
        Vec offset;
        Capsule shape;
        Gap gap;
        Vec velocity = Vec::Zero();
        int index = 0;  ///< of a person in the crowd
    };

    Capsule shape;
    Vec velocity = Vec::Zero();
    Vec heading = Vec::Zero();  ///< along the route
    float way = 0;              ///< metres left to walk
    std::vector<Other> people;  ///< within the range of sight, and not behind a wall
    std::vector<Other> unseen;  ///< the others, who could still be touched
    std::vector<Other> walls;

    /// Looks from person `i` as far as `range`, centre to centre.
    void gather(const Situation& now, int i, float range);

private:
    std::span<const int> withinReach(const Situation& now, int i);
    void gatherWalls(const Situation& now, int i);
    [[nodiscard]] bool isBehindWall(const Vec& offset) const;

    std::vector<Slice> slices_;
    std::vector<int> near_;
};

}  // namespace throng::detail
