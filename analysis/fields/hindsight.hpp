#pragma once

#include "analysis/fields/diagnostics.hpp"
#include "analysis/fields/exit_time_sums.hpp"
#include "analysis/measures/gauge_readers.hpp"

namespace throng::detail {

/// The part of an analysis that must know, as it sees a frame, who will leave and when.
struct Hindsight {
    /// Without lines or diagnostics.
    Hindsight(const FieldOptions& wanted, const std::vector<std::optional<double>>& exitTimes);

    /// With the departures that the record holds now.
    Hindsight(const RunRecord& record, const FieldOptions& wanted);

    [[nodiscard]] bool needsFrames() const {
        return exitTimeSums.anyLeft() || diagnostics || lines.countsAny();
    }

    /// Takes frames outside the time window too.
    void add(const Frame& frame);

    FieldOptions options;
    ExitTimeSums exitTimeSums;
    LineCounter lines{RunRecord()};
    std::optional<Diagnostics> diagnostics;
};

/// The frame itself, or `copy` made from it without the player, who enters no field.
const Frame& withoutPlayer(std::optional<std::uint32_t> player, const Frame& frame, Frame& copy);

inline std::optional<std::uint32_t> playerOf(const RunRecord& record) {
    return record.player ? std::optional(record.player->id) : std::nullopt;
}

}  // namespace throng::detail
