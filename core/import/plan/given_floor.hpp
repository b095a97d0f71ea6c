#pragma once

#include "core/import/building/layout.hpp"
#include "core/import/plan/sheet.hpp"

namespace throng::imports {

/// A floor that is drawn as such, and not found from its walls.
struct GivenFloor {
    Region area;
    std::vector<Segment> partitions;  ///< where the rooms of a map adjoin
};

/// Throws InputError.
GivenFloor givenFloorOf(Sheet& sheet, const Marks& marks, Notes& notes);

/// Drops each door that would not open its plug exactly, so that the floor stays as it is given. Returns the
/// plugs of the rest.
Region keepFaithfulDoors(const Region& walkable, const std::vector<Region>& obstacles, Layout& layout);

}  // namespace throng::imports
