#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ui/document/storeys.hpp"

namespace throng::gui {

/// A part of a scenario that can be selected. The scenario's plain `room` counts as floor 0 and exit 0, and a
/// crowd's via points on one level are one item with its index.
struct Item {
    enum class Kind : std::uint8_t {
        Whole,
        Model,
        Background,
        Profile,
        Level,
        Floor,
        Exit,
        Door,
        Room,
        Crowd,
        Obstacle,
        Stair,
        Lift,
        Refuge,
        Smoke,
        Line,
        Area,
        Zone,
        Via
    };

    Kind kind = Kind::Whole;
    std::size_t index = 0;
    std::size_t level = 0;  ///< only of a floor, an obstacle, via points and a lift's door

    auto operator<=>(const Item&) const = default;
};

using Kind = Item::Kind;

inline bool isOpening(Kind kind) {
    return kind == Kind::Exit || kind == Kind::Door;
}

/// What the plan of a storey shows, kind by kind, with the obstacles last.
std::vector<Item> itemsOf(const Scenario& scenario, const detail::Storey& storey = {0, {0}});

/// Floors and obstacles are counted on one level, and the rest on all.
std::size_t countOf(const Scenario& scenario, Item::Kind kind, std::size_t level = 0);
bool exists(const Scenario& scenario, Item item);

/// Nothing for what belongs to all levels. A stair has its upper one, and a part that names no level the
/// first.
std::optional<std::size_t> levelOf(const Scenario& scenario, Item item);
bool isOnShow(const Scenario& scenario, const detail::Storey& storey, Item item);

std::string labelOf(const Scenario& scenario, Item item);

/// The points of an item that can be moved.
struct Outline {
    enum class Form : std::uint8_t { Polygons, Line, Points };

    Form form = Form::Polygons;
    Region region;  ///< a line's ends, or loose points, stand as the outline of one polygon

    [[nodiscard]] std::vector<const Ring*> rings() const;
    std::vector<Ring*> rings();

    /// Loose points have none.
    [[nodiscard]] std::vector<Segment> edges() const;
    [[nodiscard]] bool contains(const Point& point) const;
};

/// Empty for an item that has no place of its own on the plan.
Outline outlineOf(const Scenario& scenario, Item item);

/// The same, but a crowd in a room has that room's.
Outline placeOf(const Scenario& scenario, Item item);

/// Where to look for the cause of a message from the core.
struct Spot {
    Item item;
    std::optional<Point> point;
    std::optional<std::size_t> level;
};

Spot spotOf(const Scenario& scenario, const Problem& problem);

}  // namespace throng::gui
