#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "core/import/tracks.hpp"

namespace throng::imports {

/// Whether it has the form 2024-05-01.
bool isDate(std::string_view text);

/// A column of times as ISO 8601 writes them: "2024-05-01 10:15:00.04", with or without its date and offset.
class ClockTimes {
public:
    static bool isFinerThanSeconds(std::string_view text);

    /// Seconds from the first time that was read. Nothing for other text, and for a time that has a date
    /// where the first had none, or the reverse.
    std::optional<double> secondsAt(std::string_view text);

    [[nodiscard]] bool isUsed() const { return first_.has_value(); }

    /// Makes the rows count from the earliest time, and says so. Throws InputError if they may span midnight.
    void startAtEarliest(Tracks& tracks) const;

private:
    struct Reading {
        std::chrono::nanoseconds time{};
        bool hasDate = false;
    };

    static std::optional<Reading> read(std::string text);

    std::optional<Reading> first_;
    Eigen::AlignedBox1d span_;  ///< of the seconds
    std::string earliest_;
    std::string lastText_;  ///< the rows of one frame share it
    double lastSeconds_ = 0;
};

}  // namespace throng::imports
