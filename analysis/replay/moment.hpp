#pragma once

#include <deque>
#include <vector>

#include "core/history/frame.hpp"
#include "core/history/record.hpp"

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
};

/// How many frames before the one at or before a time `momentAt` makes use of.
std::size_t framesOfPast(const RunRecord& record, bool trails);

/// `frames` are in order of time, and the first is not after `time`.
Moment momentAt(double time, const std::deque<Frame>& frames, const RunRecord& record, bool trails);

}  // namespace throng::detail
