#include "analysis/commute/race.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <limits>

#include "analysis/commute/episode.hpp"
#include "analysis/commute/learned_policy.hpp"
#include "core/scenario/levels.hpp"

namespace throng::commute {
namespace {

std::optional<double> timeOut(const Simulation& simulation, std::uint32_t id) {
    const std::optional<Departure>& departure = simulation.record().people[id].departure;
    return departure ? std::optional(departure->time) : std::nullopt;
}

bool startAlike(const Person& one, const Person& other) {
    constexpr double kSlack = 1e-4;
    return (one.start - other.start).norm() < kSlack && std::abs(one.speed - other.speed) < kSlack &&
           std::abs(one.radius - other.radius) < kSlack && std::abs(one.delay - other.delay) < kSlack;
}

double tenthsOf(std::optional<double> time) {
    return time ? std::round(*time * 10) : std::numeric_limits<double>::infinity();
}

std::string resultOf(std::optional<double> time) {
    return time ? std::format("{:.1f} s", tenthsOf(time) / 10) : "did not get out";
}

std::string winnerOf(std::optional<double> player, std::optional<double> learned) {
    if (!player && !learned) return "Nobody won the race.";
    if (tenthsOf(player) == tenthsOf(learned)) return "The race is a tie.";
    return tenthsOf(player) < tenthsOf(learned) ? "You won the race." : "The learned commuter won the race.";
}

}  // namespace

std::optional<Footstep> Race::ghostAt(double time) const {
    constexpr double kLongestStride = 0.25;  // seconds; a longer gap is a wait
    if (steps.empty() || (learned && time >= *learned) || (!walked && time > steps.back().time)) return {};
    const auto next = std::ranges::upper_bound(steps, time, {}, &Footstep::time);
    if (next == steps.begin()) return steps.front();
    Footstep ghost = *std::prev(next);
    if (next != steps.end() && next->time - ghost.time <= kLongestStride)
        ghost.position += (time - ghost.time) / (next->time - ghost.time) * (next->position - ghost.position);
    ghost.time = time;
    return ghost;
}

Race runRace(const World& world, const RunRecord& played, const std::stop_token& stop,
             const std::function<void(const Race&)>& onProgress) {
    if (!played.player) throw InputError("player", "a race needs one");
    const std::uint32_t id = played.player->id;
    const Scenario& scenario = world.scenario();
    Race race;
    {
        Episode episode(world, played.scenario.seed, {.person = id});
        const Simulation& twin = episode.simulation();
        if (!std::ranges::equal(twin.record().people, played.people, startAlike))
            throw InputError("player", "this build does not place the people as in the recorded run");
        const Person& person = played.people[id];
        race.steps.push_back({0, person.start, detail::levelIndex(scenario, scenario.crowds[person.crowd])});
        while (!episode.isOver()) {
            if (stop.stop_requested()) return race;
            const Commuter& commuter = episode.commuters().front();
            race.steps.push_back({twin.time(), commuter.position, commuter.surface});
            if (onProgress) onProgress(race);
            episode.step(std::array{learnedWish(commuter.observation)});
        }
        race.learned = timeOut(twin, id);
        race.walked = true;
    }
    for (Simulation twin(world, played.scenario.seed); !stop.stop_requested(); twin.step()) {
        race.route = timeOut(twin, id);
        race.decided = race.route || twin.ending();
        if (race.decided) break;
        if (onProgress) onProgress(race);
    }
    return race;
}

std::string describeRace(const Race& race, std::optional<double> player) {
    const bool routeIsBest = tenthsOf(race.route) < std::min(tenthsOf(player), tenthsOf(race.learned));
    return std::format("{}\nYou: {}\nLearned commuter: {}\nCrowd's own rule: {}{}",
                       winnerOf(player, race.learned), resultOf(player), resultOf(race.learned),
                       resultOf(race.route), routeIsBest ? ", which beats both" : "");
}

}  // namespace throng::commute
