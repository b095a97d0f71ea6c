#pragma once

#include "analysis/fields/surface_sums.hpp"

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
    RunningAnalysis(const FieldOptions& options, double frameInterval, std::size_t surfaces);

    void count(const Frame& frame, Velocities velocities);

    FieldOptions options_;
    Kinematics kinematics_;
    FrameSplitter splitter_;
    std::vector<SurfaceSums> surfaces_;
    std::vector<std::string> surfaceNames_;
    std::vector<std::vector<std::size_t>> areasOn_;  ///< by level, their places in the scenario
    std::vector<double> times_;
};

/// The floors of all surfaces, one over the other.
Region allFloors(const std::vector<Region>& floors);

/// Throws InputError if the window starts after the last of so many frames.
void checkWindowStart(const FieldOptions& options, const RunRecord& record, std::size_t frames);

}  // namespace throng::detail
