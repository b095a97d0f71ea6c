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

/// Of those on show. Exits, doors and lifts come first, then gauges, stairs and obstacles, then the outlines
/// of crowds, rooms and floors. A landing stands for its stair.
std::optional<Item> itemAt(const Document& document, const Pointer& pointer);

/// The smallest refuge, room or crowd whose area holds a point.
std::optional<Item> itemAround(const Document& document, const Point& point);

/// The parts on show that lie wholly within a box.
std::vector<Item> itemsWithin(const Document& document, const Box& box);

std::optional<std::uint32_t> personAt(const render::Figure& figure, const Pointer& pointer);

}  // namespace throng::gui
