#pragma once

#include <algorithm>
#include <ranges>

#include "core/import/tracks.hpp"

// Ways through rows that are sorted by person and time.

namespace throng::imports {

using TrackRow = Tracks::Row;
using TrackRows = std::deque<TrackRow>;
using TrackSpan = std::ranges::subrange<TrackRows::iterator>;

inline Point positionOf(const TrackRow& row) {
    return {row.x, row.y};
}

inline double planDistance(const TrackRow& a, const TrackRow& b) {
    return (positionOf(b) - positionOf(a)).norm();
}

/// The square of the plan that a row lies in.
using PlanSquare = std::pair<double, double>;

inline PlanSquare squareOf(const TrackRow& row, double side) {
    return {std::floor(row.x / side), std::floor(row.y / side)};
}

/// Calls `visit(track)` with the rows of each person.
template <typename Rows, typename Visit>
void forEachTrack(Rows& rows, const Visit& visit) {
    for (auto first = rows.begin(); first != rows.end();) {
        const auto end =
            std::find_if(first, rows.end(), [&](const TrackRow& row) { return row.person != first->person; });
        visit(std::ranges::subrange(first, end));
        first = end;
    }
}

/// Calls `visit(earlier, later)` for each two rows that follow each other in a track.
template <typename Visit>
void forEachStep(const TrackRows& rows, const Visit& visit) {
    for (auto row = rows.begin(); row != rows.end() && row + 1 != rows.end(); ++row) {
        if (row->person == row[1].person) visit(*row, row[1]);
    }
}

/// The value that a share of them does not exceed. Nothing if there are none.
inline std::optional<double> valueAtShare(std::vector<double> values, double share) {
    if (values.empty()) return {};
    const auto at =
        values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, at);
    return *at;
}

}  // namespace throng::imports
