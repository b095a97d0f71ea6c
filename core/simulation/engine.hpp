#pragma once

#include "core/behaviour/giving_up.hpp"
#include "core/behaviour/giving_way.hpp"
#include "core/behaviour/keeping_together.hpp"
#include "core/behaviour/route_choice.hpp"
#include "core/behaviour/turning_back.hpp"
#include "core/behaviour/wayfinding.hpp"
#include "core/environment/flow_limits.hpp"
#include "core/simulation/arrivals.hpp"
#include "core/simulation/cell_sort.hpp"
#include "core/simulation/departures.hpp"
#include "core/simulation/exposure.hpp"
#include "core/simulation/gridlock.hpp"
#include "core/simulation/route_following.hpp"
#include "core/simulation/seam_images.hpp"
#include "core/simulation/simulation.hpp"
#include "core/simulation/steered_people.hpp"
#include "core/transport/lifts.hpp"

namespace throng {

/// Owns the phases of a step and calls them in order. simulation.cpp is how others see and steer a run.
class Simulation::Engine {
public:
    Engine(std::shared_ptr<const detail::WorldData> world, std::uint64_t seed, const SetUpOptions& options);

    void step();

    /// Sorts the crowd if that is due and finds everyone's heading, unless that is done for this step.
    const detail::Situation& prepare();

    /// The same, but wishes that were given since the last call may be left out.
    const detail::Situation& situation() { return situation_ ? *situation_ : prepare(); }

    [[nodiscard]] std::span<const detail::LiftCar> cars() const {
        return lifts ? std::span(lifts->cars()) : std::span<const detail::LiftCar>();
    }

    [[nodiscard]] detail::SteeredPeople& steered() { return steered_; }

    /// Of what people did about the ways that they knew.
    [[nodiscard]] std::vector<std::string> warningsOfWays() const;

    detail::RunState run;
    double lastProgress = 0;  ///< when someone last waited for a set time, left, or came closer to an exit
    std::optional<detail::SmokeCursor> smoke;  ///< at the time of the clock
    std::optional<detail::Exposure> exposure;
    detail::GridlockWatch gridlock;
    detail::Doors doors;
    detail::Refuges refuges;
    detail::PathFollower follower;
    detail::Journeys journeys;
    std::optional<detail::Arrivals> arrivals;
    std::optional<detail::SolidBodies> solids;
    std::optional<detail::Lifts> lifts;

private:
    struct Contact {
        float deepest = 0;
    };

    void move(const detail::Situation& now, bool looksRound);
    void setOut(const SetUpOptions& options);
    void closeStep();
    void changeRoutes();
    void changeSurfaces();
    void runLifts();
    void admitArrivals();
    void validate() const;
    [[nodiscard]] std::vector<detail::Body> wantedSpots() const;

    detail::CellSort sort_;
    detail::Departures departures_;
    detail::Merging merging_;
    detail::FlightRoom flightRoom_;
    detail::LandingTurns turns_;
    detail::Paces paces_;
    detail::SteeredPeople steered_;
    detail::RightOfWay rightOfWay_;
    detail::RouteFollowing routes_;
    detail::GivingWay givingWay_;
    detail::GivingUp givingUp_;
    std::optional<detail::RouteChoice> routeChoice_;
    detail::Eyesight eyes_;
    std::optional<detail::TurningBack> turningBack_;
    std::optional<detail::Wayfinding> wayfinding_;
    std::optional<detail::KeepingTogether> together_;
    std::optional<detail::FlowLimits> flowLimits_;
    std::optional<detail::SeamImages> images_;
    detail::Habits habits_;
    std::optional<detail::Situation> situation_;  ///< from `prepare` to the end of its step
    detail::PerSlice<Contact> contacts_;
};

}  // namespace throng
