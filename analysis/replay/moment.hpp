#pragma once

#include <deque>
#include <vector>

#include "core/history/frame.hpp"
#include "core/history/record.hpp"
#include "core/scenario/levels.hpp"

namespace throng::detail {

inline constexpr double kTrailSeconds = 4;

/// The people inside at any time, for display. Between two frames they move in a straight line.
struct Moment {
    double time = 0;
    std::vector<std::uint32_t> ids;  ///< rising
    std::vector<Point> positions;
    std::vector<double> speeds;
    std::vector<double> facings;              ///< empty unless the run has ovals
    std::vector<std::vector<Point>> earlier;  ///< the same people at times further and further back

    // Empty without levels.
    std::vector<std::uint32_t> surfaces;
    std::vector<double> elevations;
    std::vector<std::vector<std::uint32_t>> earlierSurfaces;  ///< of `earlier`
};

/// How many frames before the one at or before a time `momentAt` makes use of.
std::size_t framesOfPast(const RunRecord& record, bool trails);

/// `frames` are in order of time, and the first is not after `time`.
Moment momentAt(double time, const std::deque<Frame>& frames, const RunRecord& record, bool trails);

/// Those on a storey's surfaces, and those in a lift that is at or near its stop there. A trail ends where it
/// leaves the storey. A moment without levels stays as it is.
Moment momentOn(const Moment& moment, const Scenario& scenario, const Storey& storey);

}  // namespace throng::detail
