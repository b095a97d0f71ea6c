#pragma once

#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "analysis/commute/observation.hpp"
#include "core/simulation/simulation.hpp"

namespace throng::commute {

struct Rules {
    double interval = 0.1;                ///< the seconds for which a wish holds; rounded to whole steps
    double share = 0;                     ///< of the people who are commuters; there is always one
    std::optional<std::uint32_t> person;  ///< the first commuter; by default the seed chooses
    std::optional<double> until;          ///< simulated seconds

    /// Throws InputError.
    void check() const;
};

struct Commuter {
    std::uint32_t id = 0;
    bool acts = false;               ///< has a wish to make now: is not out, waiting or in a lift
    Observation observation{};       ///< the last with which they acted
    Point position = Point::Zero();  ///< likewise
    std::size_t surface = 0;
};

/// A run in which a policy steers some people. It halts only when one of them has a wish to make.
class Episode {
public:
    /// Throws InputError if nobody can be steered.
    Episode(const World& world, std::uint64_t seed, const Rules& rules = {});

    /// Takes a wish for each commuter, as a share of their free speed in the scenario's axes. One that equals
    /// the heading in their observation leaves them to the crowd's own rule.
    void step(std::span<const Point> wishes);

    /// All commuters are out, or the run has ended without that.
    [[nodiscard]] bool isOver() const { return over_; }

    /// Lets the others leave, and completes the record.
    void finish(const std::stop_token& stop = {});

    [[nodiscard]] std::span<const Commuter> commuters() const { return commuters_; }
    [[nodiscard]] const Simulation& simulation() const { return simulation_; }

private:
    [[nodiscard]] std::optional<Status> ending() const;
    void goOnUntilAnyActs();
    void advance();

    Simulation simulation_;
    Rules rules_;
    std::vector<Commuter> commuters_;
    bool over_ = false;
};

}  // namespace throng::commute
