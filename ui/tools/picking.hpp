#pragma once

#include <optional>
#include <vector>

#include "ui/tools/tool.hpp"

namespace throng::gui {

/// A corner of an outline, or the middle of the edge that starts there.
struct Handle {
    std::size_t ring = 0;
    std::size_t corner = 0;
    bool isEdge = false;
    Point at = Point::Zero();
};

/// Those that can be told apart at this zoom, and that leave some of the body to take hold of.
std::vector<Handle> handlesOf(const Outline& outline, double reach);

std::optional<Handle> handleAt(const Outline& outline, const Pointer& pointer);

/// Exits and doors come first, then gauges, then obstacles, then the outlines of crowds, rooms and floors.
std::optional<Item> itemAt(const Scenario& scenario, const Pointer& pointer);

/// The smallest room or crowd whose area holds a point.
std::optional<Item> itemAround(const Scenario& scenario, const Point& point);

std::optional<std::uint32_t> personAt(const render::Figure& figure, const Pointer& pointer);

}  // namespace throng::gui
