#pragma once

#include <stop_token>

#include "analysis/replay/moment.hpp"
#include "core/history/history_file.hpp"

namespace throng::detail {

/// Gives any moment of a history. It keeps the few frames round the last one, so playing on is cheap.
class Replay {
public:
    /// `history` must outlive it.
    explicit Replay(HistoryReader& history) : history_(&history) {}

    /// Throws InputError if the history has no frames or they are damaged.
    Moment at(double time, bool trails);

private:
    HistoryReader* history_;
    std::deque<Frame> frames_;
    std::size_t first_ = 0;  ///< the number of the frame in front
};

struct Track {
    std::vector<Point> positions;
    std::vector<std::uint32_t> surfaces;  ///< empty without levels
};

/// One person's position in every frame that has them. Cut short once `stop` is requested.
Track trackOf(HistoryReader& history, std::uint32_t id, const std::stop_token& stop = {});

/// Its positions alone.
std::vector<Point> pathOf(HistoryReader& history, std::uint32_t id, const std::stop_token& stop = {});

}  // namespace throng::detail
