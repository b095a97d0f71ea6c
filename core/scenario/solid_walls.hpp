#pragma once

#include <optional>
#include <vector>

#include "core/geometry/box_grid.hpp"
#include "core/geometry/shape.hpp"
#include "core/scenario/scenario.hpp"

namespace throng::detail {

/// The room or walkable area, united.
Shape outlineOf(const Scenario& scenario);

/// The way that a door or exit makes through a wall.
struct Reveal {
    Region cut;       ///< what it takes out of the wall; empty where it needs nothing
    double left = 0;  ///< how far the cut reaches to each side of the line
    double right = 0;
    double walled = 0;    ///< the length of the line that the cut runs along
    double passable = 0;  ///< the length of the line that is on the floor once the cut is made
    bool widens = false;  ///< the rest of the line lies in a gap that is drawn
};

/// A scenario's walls as they are drawn, before doors and exits open them. All that is not floor counts as
/// wall. For one thread at a time.
class SolidWalls {
public:
    /// Needs valid polygons.
    explicit SolidWalls(const Scenario& scenario);

    /// With no opening cut.
    [[nodiscard]] const Region& floor() const { return floor_; }

    /// Without the slivers that rounding leaves where walls abut.
    [[nodiscard]] const Region& smoothFloor() const { return faces().floor; }

    /// From face to face, wherever the line lies in or on a wall that has floor on both sides.
    [[nodiscard]] Reveal revealOfDoor(const Segment& line) const;

    /// From the floor to a line that is buried in a wall or lies on its far face. A line that is on the floor
    /// or its edge needs none, unless it is wider than the drawn gap at whose mouth it lies.
    [[nodiscard]] Reveal revealOfExit(const Segment& line) const;

    /// Whether it lies on the floor, or along its edge.
    [[nodiscard]] bool bordersFloor(const Segment& line) const;

    /// The floor with these cuts.
    [[nodiscard]] Region opened(const Region& cuts) const;

    /// The same with the reveals of these.
    [[nodiscard]] Region openedBy(const std::vector<Exit>& exits, const std::vector<Door>& doors) const;

private:
    /// Of the smooth floor, since a sliver would pass for a wall's face.
    struct Faces {
        Region floor;
        std::vector<Segment> edges;
        Locator onFloor;
        BoxGrid grid = BoxGrid(edges);

        /// All that may matter to an opening there.
        [[nodiscard]] std::vector<Segment> edgesRound(const Segment& line) const;
    };

    [[nodiscard]] const Faces& faces() const;
    [[nodiscard]] bool isInOutline(const Point& point, double tolerance) const;

    Shape outline_;
    Region floor_;
    mutable std::optional<Faces> faces_;
    mutable std::optional<Locator> inOutline_;
    mutable std::optional<Locator> onFloor_;
};

}  // namespace throng::detail
