#pragma once

#include <optional>
#include <set>
#include <string>

#include "core/scenario/limits.hpp"
#include "core/scenario/scenario.hpp"

namespace throng::scene {

inline constexpr detail::Range kAzimuths{-360, 360, "degrees"};
inline constexpr detail::Range kTilts{2, 90, "degrees"};
inline constexpr detail::Range kZooms{0.2, 500};
inline constexpr detail::Range kHeightFactors{1, 20};
inline constexpr detail::Range kWallHeights{0.1, 5, "m"};

/// How a building is seen in 3D. What is seen on it is a render::ViewSpec, as for a plan.
struct Perspective {
    double azimuth = 25;                    ///< at 0 the camera looks north, and at 90 west
    double tilt = 30;                       ///< above the horizon
    double zoom = 1;                        ///< at 1, all that is shown fits
    std::optional<Eigen::Vector3d> target;  ///< in the scenario's coordinates; by default the middle

    /// Multiplies all elevations, which pulls the levels apart and keeps the stairs between them. By default
    /// it suits the building.
    std::optional<double> heightFactor;
    double wallHeight = 1;         ///< at which the walls are cut off
    std::set<std::string> hidden;  ///< storeys, by name
    std::set<std::string> faded;
    bool follows = false;  ///< keeps to the chosen person, and hides the storeys above them

    bool operator==(const Perspective&) const = default;
};

/// A single level is seen more steeply, since nothing lies over it.
inline double usualTilt(const Scenario& scenario) {
    return scenario.levels.size() > 1 ? Perspective().tilt : 50;
}

/// Throws InputError for a value out of range, or a name that is no storey's.
void checkPerspective(const Perspective& perspective, const Scenario& scenario);

}  // namespace throng::scene
