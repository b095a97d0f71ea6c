#pragma once

#include <deque>
#include <optional>
#include <string>

#include "core/simulation/run_state.hpp"

namespace throng::detail {

/// Notices a run that crawls: people are free to go, yet for a minute hardly anyone gains ground or leaves.
/// It only reads the run.
class GridlockWatch {
public:
    /// After each step. With `excused`, someone waits for what will come by itself, such as a lift.
    void observe(const RunState& run, bool excused);

    /// A gridlock that ends in a stall is left out, since the status tells of it.
    [[nodiscard]] std::optional<std::string> warning(const RunState& run, Status status) const;

private:
    struct Sample {
        double time = 0;
        double seconds = 0;  ///< fewer than have passed, where people can only walk slowly
        std::size_t unsafe = 0;
        std::size_t free = 0;
        std::size_t gaining = 0;
    };

    struct Spell {
        double from = 0;
        double until = 0;
        std::size_t people = 0;
        StuckPlace place;
    };

    [[nodiscard]] static std::optional<Sample> sampleOf(const RunState& run);
    [[nodiscard]] bool crawls() const;

    std::deque<Sample> window_;
    double seconds_ = 0;  ///< of the window
    std::vector<Spell> spells_;
};

}  // namespace throng::detail
