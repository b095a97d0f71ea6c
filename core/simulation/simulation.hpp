#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/history/frame.hpp"
#include "core/history/record.hpp"
#include "core/set_up.hpp"
#include "core/simulation/steering.hpp"
#include "core/simulation/surroundings.hpp"
#include "core/simulation/world.hpp"

namespace throng {

/// One run of a world. The same world and seed give the same results on any number of threads.
class Simulation {
public:
    /// Places the people. Throws InputError if they do not fit.
    Simulation(const World& world, std::uint64_t seed);

    /// The same, with progress and a way to stop. Throws SetUpStopped.
    Simulation(const World& world, std::uint64_t seed, const SetUpOptions& options);

    /// With the scenario's seed.
    explicit Simulation(const World& world);

    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(Simulation&& other) noexcept;
    ~Simulation();

    void step();

    /// In seconds.
    [[nodiscard]] double time() const;
    [[nodiscard]] double timeStep() const;

    /// How many people are inside.
    [[nodiscard]] std::size_t remaining() const;

    /// Complete when all are out. Stalled when only the trapped are left, or when for two minutes nobody has
    /// waited for a delay, left, or come closer to an exit. Otherwise nothing.
    [[nodiscard]] std::optional<Status> ending() const;

    /// Kept up to date as people leave. Its outcome is filled by `conclude`.
    [[nodiscard]] const RunRecord& record() const;

    /// Overwrites `frame` with the people inside, at their exact positions.
    void capture(Frame& frame) const;

    /// Completes the record of a run that ends here.
    void conclude(Status status);

    /// Makes one person the player, who stands until `setWish` and never enters the fields. Only once, and
    /// before the first step. Throws InputError if there is no such person, or they are trapped.
    void takeControl(std::uint32_t id);

    /// The player's wish from now on, in m/s. Their free speed, their delay and other bodies still bind them.
    void setWish(const Point& velocity);

    /// What a person knows, with all who are inside and within `radius`. Nothing once they have left.
    [[nodiscard]] std::optional<Perception> perceive(std::uint32_t id, double radius = 2) const;

    /// A person's wishes for the next step; nothing once they have left. It does not change the run.
    std::optional<Steering> steeringOf(std::uint32_t id);

    /// Gives any person a wish in m/s in place of their route, or without one hands them back to it. Their
    /// free speed, their delay and other bodies still bind them. Throws InputError if there is no such
    /// person.
    void steer(std::uint32_t id, const std::optional<Point>& velocity);

    /// Nothing for someone who has left, has yet to arrive or rides a lift. It does not change the run.
    std::optional<Surroundings> surroundingsOf(std::uint32_t id);

private:
    class Engine;
    std::unique_ptr<Engine> engine_;
};

}  // namespace throng
