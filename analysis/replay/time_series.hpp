#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "analysis/grid/fields.hpp"
#include "core/history/history_file.hpp"

// What one person, room or cell did over a run. Each takes a pass over the history, gives nothing once `stop`
// is requested, and throws InputError.

namespace throng::detail {

/// Each value holds until the next time. NaN stands for none.
struct TimeSeries {
    std::vector<double> times;  ///< never falling
    std::vector<double> values;

    void add(double time, double value);
    [[nodiscard]] std::optional<double> at(double time) const;
};

/// In plan, from velocities over `speedWindow` seconds as in the fields.
std::optional<TimeSeries> speedOfPerson(HistoryReader& history, std::uint32_t id, double speedWindow,
                                        const std::stop_token& stop = {});

/// It starts and ends as the room's RoomMeasure says.
std::optional<TimeSeries> peopleInRoom(HistoryReader& history, std::size_t room,
                                       const std::stop_token& stop = {});

/// What a SlidingDensity gives in each frame for one cell of `fields`.
std::optional<TimeSeries> densityInCell(HistoryReader& history, const Fields& fields, Eigen::Index cell,
                                        double window, const std::stop_token& stop = {});

}  // namespace throng::detail
