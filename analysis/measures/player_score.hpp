#pragma once

#include <optional>
#include <string>

#include "analysis/grid/fields.hpp"
#include "core/history/record.hpp"

namespace throng {

/// The player against the crowd. Times are seconds, and empty where someone never left.
struct PlayerScore {
    std::optional<double> time;
    std::size_t peers = 0;   ///< the ten who started nearest and are not trapped, or as many as there are
    std::size_t beaten = 0;  ///< those of them who were still inside when the player left
    std::optional<double> peersMedian;
    std::optional<double> fieldTime;  ///< the time-to-exit field in the cell where the player started
};

/// Nothing for a run without a player.
std::optional<PlayerScore> scorePlayer(const RunRecord& record, const Fields& fields);

/// Whether the player beat the crowd, in a few sentences.
std::string describeScore(const PlayerScore& score);

}  // namespace throng
