#pragma once

#include "core/geometry/shape.hpp"
#include "core/import/track_storeys.hpp"
#include "core/scenario/flight_shape.hpp"

namespace throng::imports {

/// Finds the level, stair or lift of a building that a row of tracks is on.
class SurfaceFinder {
public:
    /// It must have levels, and outlive this.
    explicit SurfaceFinder(const Scenario& building);

    /// What to take from z to get the elevation underfoot: nothing, or the height of a head. Empty if
    /// neither puts half of the rows on a level or a stair.
    [[nodiscard]] std::optional<double> headHeightIn(const TrackRows& rows) const;

    /// As numbered by surfaceNamesOf, or kBetweenStoreys.
    [[nodiscard]] std::uint32_t surfaceAt(const Point& point, double elevation) const;

private:
    struct Surface {
        Box extent;
        detail::Locator floor;
        double elevation = 0;  ///< of a level
        std::optional<detail::FlightShape> flight;
    };

    /// The nearest in height, among those that are within reach and, if so asked, hold the point.
    [[nodiscard]] std::optional<std::uint32_t> nearest(const Point& point, double elevation,
                                                       bool holding) const;
    [[nodiscard]] std::optional<std::uint32_t> liftAt(const Point& point) const;

    const Scenario* building_;
    std::vector<Surface> surfaces_;
    std::map<double, std::vector<std::uint32_t>> byMetre_;  ///< those within reach of each metre of elevation
};

}  // namespace throng::imports
