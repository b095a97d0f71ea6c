#pragma once

#include "core/import/plan/sheet.hpp"

namespace throng::imports {

/// Whether it shows a stair, and so is no part of one level.
bool isDrawnStair(const Item& item, const Drawing& drawing);

/// Adds the flights and landings that the drawing gives with their heights or levels, and uses their items.
/// Says which stairs it shows only in plan.
void addDrawnStairs(Sheet& sheet, const Drawing& drawing, Scenario& scenario, Notes& notes);

}  // namespace throng::imports
