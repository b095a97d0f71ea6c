#pragma once

#include "core/history/record.hpp"
#include "ui/render/plan_drawing.hpp"

namespace throng::render {

/// Exits, doors, gauges and the places of stuck people, with their labels.
void paintMarks(Canvas& canvas, const Viewport& view, const PlanDrawing& plan, const Gauges& gauges,
                const std::vector<StuckPlace>& stuck);

}  // namespace throng::render
