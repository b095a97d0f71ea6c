#pragma once

#include "core/import/track_rows.hpp"

// Finds storeys in the z of tracks, which is in metres and may be that of the feet or of the head.

namespace throng::imports {

/// Nobody can stand over someone else by less, and no two bodies differ by more.
inline constexpr double kLowestStorey = 2.195;

/// The level of a row that is on none of the storeys.
inline constexpr std::uint32_t kBetweenStoreys = UINT32_MAX;

struct TrackedStorey {
    double z = 0;
    double tolerance = 0;  ///< within which people on it lie
};

/// From the bottom up. None for ground that may rise and fall, but has no two storeys and nobody over
/// anybody else.
std::vector<TrackedStorey> storeysIn(const TrackRows& rows);

/// For each row of a track, the index of its storey or kBetweenStoreys. The z of a head becomes that of
/// someone of the usual height.
std::vector<std::uint32_t> storeysAlong(const TrackSpan& track, const std::vector<TrackedStorey>& storeys);

/// Tells whether some rows lie a storey's height over others.
class OverlapWatch {
public:
    explicit OverlapWatch(double squareSide) : side_(squareSide) {}

    void add(const TrackRow& row);
    [[nodiscard]] bool found() const { return found_; }

private:
    double side_;
    std::map<PlanSquare, std::pair<float, float>> spans_;
    bool found_ = false;
};

}  // namespace throng::imports
