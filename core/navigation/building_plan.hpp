#pragma once

#include <optional>
#include <vector>

#include "core/navigation/plan.hpp"

namespace throng::detail {

/// A way off a surface.
struct Portal {
    enum class Kind : std::uint8_t {
        Exit,
        OntoFlight,  ///< this and the next are the two sides of a seam
        OffFlight,
        LiftDoor,
    };

    Kind kind = Kind::Exit;
    int surface = 0;
    int owner = 0;  ///< the index of its exit, flight or lift
    Segment line;   ///< with its surface on the left; not for an exit

    /// The portal in front of which one arrives: the other side of a seam, or the lift's door on its
    /// discharge level.
    int arrival = kNoExit;
    Point shift = Point::Zero();  ///< from a seam to its other side
    bool upward = false;          ///< the way of those who pass a seam
    std::optional<double> flowLimit;

    [[nodiscard]] bool isSeam() const { return kind == Kind::OntoFlight || kind == Kind::OffFlight; }

    /// Where those stand who have just come through, at this share of its width.
    [[nodiscard]] Point sill(double share = 0.5) const;
};

/// The plans of a building's levels and flights. Each has an origin of its own, chosen so that in their
/// coordinates the surfaces lie side by side. So one look-up by place serves them all, and never finds what
/// is on another level. A scenario without levels is one surface.
struct BuildingPlan {
    std::vector<Plan> surfaces;
    std::vector<std::vector<int>> doorsOn;  ///< by surface, the scenario's number of each of its doors
    std::vector<Portal> portals;
    std::vector<double> liftWidths;  ///< the clear width of each lift's narrowest door
};

/// Surfaces keep more than twice `reach` apart. Needs a valid scenario. Throws InputError.
BuildingPlan makeBuildingPlan(const Scenario& scenario, double reach);

/// All surfaces as one plan, with the exits and doors in the scenario's order. It has no origin.
Plan joinPlans(const Scenario& scenario, const BuildingPlan& building);

}  // namespace throng::detail
