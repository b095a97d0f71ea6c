#pragma once

#include "analysis/fields/crowding.hpp"
#include "analysis/fields/field_sums.hpp"
#include "analysis/fields/hindsight.hpp"

namespace throng::detail {

/// The part of an analysis that needs only the frames, and so can keep up with a run.
class RunningAnalysis {
public:
    /// Without `walled`, the floor's edge is no wall. Throws InputError.
    RunningAnalysis(const Region& floor, const FieldOptions& options, double frameInterval, bool walled);

    /// With the areas of the record's scenario. Throws InputError.
    static RunningAnalysis of(const RunRecord& record, FieldOptions options);

    void add(const Frame& frame);

    /// Ends all tracks. Throws InputError if no frame was in the window.
    Fields finish(Hindsight& hindsight);

    /// Call it after `finish`.
    [[nodiscard]] Measures measures(const Hindsight& hindsight) const;

private:
    void count(const Frame& frame, Velocities velocities);

    FieldOptions options_;
    Kinematics kinematics_;
    FieldSums sums_;
    std::optional<Crowding> crowding_;
    std::optional<TriangleMesh> floor_;  ///< where Voronoi cells are needed
    std::optional<VoronoiSums> voronoi_;
    AreaWatcher areas_{{}};
    std::vector<double> times_;
};

/// Throws InputError if the window starts after the last of so many frames.
void checkWindowStart(const FieldOptions& options, const RunRecord& record, std::size_t frames);

}  // namespace throng::detail
