#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/history/record.hpp"
#include "core/simulation/world.hpp"

namespace throng::commute {

struct Footstep {
    double time = 0;
    Point position = Point::Zero();
    std::size_t surface = 0;
};

/// How the player's person fares in two twin runs: as the learned commuter, and under the crowd's own rule.
struct Race {
    std::vector<Footstep> steps;    ///< of the learned commuter: their start, and where they made each wish
    bool walked = false;            ///< `steps` and `learned` are final
    bool decided = false;           ///< so is `route`
    std::optional<double> learned;  ///< the time of leaving; nothing for someone who did not get out
    std::optional<double> route;

    /// The learned commuter, who keeps their place while they wait or ride a lift. Nothing once they are out,
    /// or if their run has not come that far.
    [[nodiscard]] std::optional<Footstep> ghostAt(double time) const;
};

/// Runs the twins of `played`, which has a player and is a run of `world`. `onProgress` hears of each step.
/// A race that is stopped stays undecided. Throws InputError if the twins have other people.
Race runRace(const World& world, const RunRecord& played, const std::stop_token& stop = {},
             const std::function<void(const Race&)>& onProgress = {});

/// Who won a decided race, and the three times, a line each. Times that read the same are a tie.
std::string describeRace(const Race& race, std::optional<double> player);

}  // namespace throng::commute
