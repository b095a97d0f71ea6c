#pragma once

#include <map>
#include <memory>
#include <optional>

#include "core/behaviour/route_choice.hpp"
#include "core/behaviour/wayfinder.hpp"
#include "core/environment/flow_limits.hpp"
#include "core/simulation/arrivals.hpp"
#include "core/simulation/leaving.hpp"
#include "core/simulation/simulation.hpp"
#include "core/simulation/world_data.hpp"

namespace throng {

/// The state of a run. engine_start.cpp sets it up, engine.cpp steps it, and simulation.cpp is how others see
/// and steer it.
class Simulation::Engine {
public:
    Engine(std::shared_ptr<const detail::WorldData> shared, std::uint64_t seed);

    void step();

    /// Sorts the crowd if that is due and finds everyone's heading, unless that is done for this step.
    const detail::Situation& prepare();

    [[nodiscard]] double time() const { return static_cast<double>(steps) * timeStep; }
    [[nodiscard]] Point positionOf(int i) const {
        return plan.origin + crowd.motion.position(i).cast<double>();
    }

    /// In the crowd as it is sorted now; nothing for someone who has left.
    [[nodiscard]] std::optional<int> indexOf(std::uint32_t id) const;

    std::shared_ptr<const detail::WorldData> world;
    const detail::Plan& plan;
    double timeStep;
    RunRecord record;
    std::size_t remaining;

    std::uint64_t steps = 0;
    double lastHope = 0;  ///< when someone last waited for a set time, left, or came closer to an exit
    detail::Crowd crowd;
    detail::Doors doors;
    detail::Wayfinder wayfinder;
    detail::Itineraries itineraries;
    std::optional<detail::Arrivals> arrivals;
    std::optional<detail::SolidBodies> solids;

private:
    /// What happened in one slice during a step.
    struct alignas(64) Report {
        float overlap = 0;
        std::vector<std::pair<int, detail::Crossing>> crossings;  ///< acted on once nobody reads the crowd
        std::vector<int> atVia;                                   ///< likewise
        std::vector<std::pair<int, detail::Vec>> stepsAside;      ///< likewise; zero to stand again
        bool waiting = false;                                     ///< someone waits for a delay
        bool hopeful = false;                                     ///< someone has come closer to an exit
    };

    template <typename Phase>
    void forEachSlice(const Phase& phase);

    [[nodiscard]] bool isDue(const Person& person) const { return person.delay <= time() + 1e-9; }
    void placePeople();
    void makeSolid(const detail::SolidRules& rules);
    void findThoseInExitAreas();
    void releaseThoseInExitAreas();
    [[nodiscard]] bool isEvery(double seconds) const { return steps % std::lround(seconds / timeStep) == 0; }
    detail::Vec legOf(int i, Report& report);
    void setPaces(detail::Slice slice);
    void lookOutForOthers(const detail::Situation& now, detail::Slice slice, Report& report) const;
    void changeCourses();
    void admitArrivals();
    void chooseDirections(detail::Slice slice, Report& report);
    void sortIfDue();
    int obeyPlayer();
    void watchExits(detail::Slice slice, Report& report);
    [[nodiscard]] bool hasWalkedOn(int i) const;
    void noteCrossing(int i, Report& report);
    void depart(int i, const detail::Crossing& crossing);
    void closeStep();

    detail::Habits habits_;
    std::optional<detail::RouteChoice> routeChoice_;
    std::optional<detail::FlowLimits> flowLimits_;
    std::vector<detail::Body> bodies_;
    std::vector<float> ways_;  ///< empty without solid bodies
    float stride_;             ///< the farthest that anyone moves in a step
    int stepsPerSort_;
    int stepsSinceSort_;
    detail::CellIndex cells_;
    std::optional<detail::Situation> situation_;  ///< from `prepare` to the end of its step
    std::vector<Report> reports_;
    std::map<std::uint32_t, std::uint32_t> inExitAreas_;  ///< id to exit, for those who start in one
};

}  // namespace throng
