#pragma once

#include "core/geometry/planar.hpp"
#include "core/history/record.hpp"
#include "core/simulation/world_data.hpp"

namespace throng::detail {

class Clock {
public:
    explicit Clock(double timeStep) : timeStep_(timeStep) {}

    void advance() { ++steps_; }

    [[nodiscard]] std::uint64_t steps() const { return steps_; }
    [[nodiscard]] double timeStep() const { return timeStep_; }
    [[nodiscard]] double time() const { return static_cast<double>(steps_) * timeStep_; }
    [[nodiscard]] bool hasCome(double moment) const { return moment <= time() + 1e-9; }
    [[nodiscard]] bool isEvery(double seconds) const {
        return steps_ % std::lround(seconds / timeStep_) == 0;
    }

private:
    double timeStep_;
    std::uint64_t steps_ = 0;
};

/// What the phases of a step share. Each keeps the rest of its state to itself.
struct RunState {
    /// Places the people. Throws InputError if they do not fit.
    RunState(std::shared_ptr<const WorldData> shared, std::uint64_t seed);

    [[nodiscard]] const Building& building() const { return world->building; }
    [[nodiscard]] const Plan& plan() const { return building().whole().plan(); }
    [[nodiscard]] Person& person(int i) { return record.people[crowd.id[i]]; }
    [[nodiscard]] Point positionOf(int i) const {
        return building().originOf(crowd.surface(i)) + widened(crowd.motion.position(i));
    }

    /// In the crowd as it is sorted now; nothing for someone who has left.
    [[nodiscard]] std::optional<int> indexOf(std::uint32_t id) const;

    std::shared_ptr<const WorldData> world;
    Clock clock;
    RunRecord record;
    Crowd crowd;
    LongList<Body> bodies;                        ///< at the start of the step, in the crowd's order
    std::vector<CoarsePosition> coarsePositions;  ///< of the bodies
    std::size_t remaining;  ///< inside, or yet to arrive; those in lifts and refuges too
};

}  // namespace throng::detail
