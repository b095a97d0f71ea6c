#pragma once

#include "core/import/building/marks.hpp"
#include "core/import/building/walls.hpp"

namespace throng::imports {

/// A building with its openings shut.
struct Layout {
    Region outline;
    Region walls;                     ///< with the plugs of the openings
    Region spaces;                    ///< the outline less the walls, part by part
    std::vector<Opening> doors;       ///< between spaces
    std::vector<Opening> outerDoors;  ///< with the building to their left
    std::vector<Opening> windows;     ///< in the outer wall, likewise; and gaps too narrow for a door
    std::vector<Segment> slits;       ///< in inner walls, which nobody could pass
    std::size_t innerWindows = 0;
};

/// Finds the inside of some walls. A gap that one of the `exits` runs across stays open, unless it is in the
/// outer wall. The outline is empty if they enclose nothing.
Layout layoutWithin(const Region& walls, Marks& marks, const std::vector<Segment>& exits);

/// Finds the doors of a floor that is given. `walls` are then only the plugs.
Layout layoutOn(const Region& walkable, const Region& obstacles, Marks& marks,
                const std::vector<Segment>& exits);

/// Of an opening in the outer wall.
Segment onOuterFace(const Opening& opening);

/// Finds the polygon that holds a point.
class PartFinder {
public:
    explicit PartFinder(const Region& parts);

    [[nodiscard]] std::optional<std::size_t> at(const Point& point) const;

private:
    std::vector<std::vector<Segment>> edges_;
    detail::BoxIndex index_;
};

}  // namespace throng::imports
