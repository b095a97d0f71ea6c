#pragma once

#include "core/history/record.hpp"
#include "ui/render/plan_drawing.hpp"

namespace throng::render {

/// Exits, doors, gauges and the places of stuck people, with their labels. Those of other storeys are left
/// out.
void paintMarks(Canvas& canvas, const Viewport& view, const PlanDrawing& plan, const Gauges& gauges,
                std::vector<StuckPlace> stuck);

}  // namespace throng::render
