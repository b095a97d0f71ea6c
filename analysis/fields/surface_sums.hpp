#pragma once

#include "analysis/fields/crowding.hpp"
#include "analysis/fields/field_sums.hpp"
#include "analysis/fields/hindsight.hpp"

namespace throng::detail {

/// All that is summed on one level or stair while a run goes on.
class SurfaceSums {
public:
    /// Without `walled`, the floor's edge is no wall. Throws InputError.
    SurfaceSums(const Region& floor, const FieldOptions& options, double frameInterval, bool walled,
                const std::vector<MeasurementArea>& areas);

    void add(const Frame& frame, Velocities velocities);

    [[nodiscard]] Fields fields(Hindsight& hindsight, std::size_t surface);
    [[nodiscard]] std::vector<AreaMeasure> areas() const { return areas_.measures(); }

private:
    FieldSums sums_;
    std::optional<Crowding> crowding_;
    std::optional<TriangleMesh> floor_;  ///< where Voronoi cells are needed
    std::optional<VoronoiSums> voronoi_;
    AreaWatcher areas_;
};

}  // namespace throng::detail
