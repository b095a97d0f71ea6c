#pragma once

#include "ui/render/plan_drawing.hpp"

namespace throng::render {

/// At the place in a room that is farthest from its outline, or in its middle if that is nearly as good.
PlanDrawing::RoomLabel labelFor(const Space& room);

/// A room's name as it stands on the canvas.
struct RoomName {
    Box box;
    std::string text;
    TextStyle style;
};

/// Leaves out the names that would not fit, or would hide much of their room or any of another name.
std::vector<RoomName> placeRoomLabels(Canvas& canvas, const Viewport& view,
                                      const std::vector<PlanDrawing::RoomLabel>& labels);

void paintRoomLabels(Canvas& canvas, const Viewport& view, const std::vector<PlanDrawing::RoomLabel>& labels,
                     std::optional<Colour> colour = {});

}  // namespace throng::render
