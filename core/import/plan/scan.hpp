#pragma once

#include "core/import/plan/sheet.hpp"

namespace throng::imports {

/// Turns the dark outlines of a picture into walls: without specks and the pixels' steps, and reversed if the
/// walls are light. `paper` is in pixels.
void cleanScan(Sheet& sheet, const Box& paper, Notes& notes);

}  // namespace throng::imports
