#pragma once

#include "core/import/building/layout.hpp"
#include "core/import/plan/rooms.hpp"

namespace throng::imports {

/// Among walls with two faces, single lines round a porch or a deck are the edges of its slab. Takes those
/// out of `walls`, and says whether there were any.
bool leaveOutOutdoors(Walls& walls, const Layout& layout, const std::vector<Label>& labels, Notes& notes);

/// Single lines that run round walls with two faces and have no opening are the border of the sheet or of the
/// plot. Ignores their items, and says whether there were any.
bool leaveOutBorder(Sheet& sheet, const Walls& walls, const Layout& layout, Notes& notes);

}  // namespace throng::imports
