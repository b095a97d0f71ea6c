#pragma once

#include "core/import/building/layout.hpp"
#include "core/import/plan/rooms.hpp"

namespace throng::imports {

/// The floor and all that stands on it.
struct Structure {
    Region walkable;
    std::vector<Region> obstacles;
    Region plugs;  ///< of the doorways in a floor that is given, which are one more obstacle
    Layout layout;
    bool fromWalls = false;
};

/// Makes walls of the glazing that is in no opening and stands clear of the walls, and gives its places.
std::vector<Point> takeGlazingAsWalls(const Marks& marks, const Structure& structure, Sheet& sheet);

/// `exits` are the lines that are drawn or given. Throws InputError.
Structure structureOf(Sheet& sheet, const Box& paper, Marks& marks, const std::vector<Label>& labels,
                      const std::vector<Segment>& exits, Notes& notes);

}  // namespace throng::imports
