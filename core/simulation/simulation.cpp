#include "core/simulation/simulation.hpp"

#include <cmath>
#include <format>
#include <limits>
#include <map>
#include <stdexcept>

#include "core/behaviour/perception.hpp"
#include "core/simulation/capture.hpp"
#include "core/simulation/engine.hpp"
#include "core/simulation/looking_round.hpp"
#include "core/simulation/stuck_places.hpp"

namespace throng {

using namespace detail;

Simulation::Simulation(const World& world, std::uint64_t seed, const SetUpOptions& options)
    : engine_(std::make_unique<Engine>(world.data_, seed, options)) {}
Simulation::Simulation(const World& world, std::uint64_t seed) : Simulation(world, seed, {}) {}
Simulation::Simulation(const World& world) : Simulation(world, world.scenario().seed) {}
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::step() {
    engine_->step();
}

double Simulation::time() const {
    return engine_->run.clock.time();
}

double Simulation::timeStep() const {
    return engine_->run.clock.timeStep();
}

std::size_t Simulation::remaining() const {
    return engine_->run.remaining;
}

std::optional<Status> Simulation::ending() const {
    constexpr double kStallTime = 120;
    const std::size_t onTheirWay = remaining() - record().outcome.sheltered.size();
    if (onTheirWay == 0) return Status::Complete;
    if (onTheirWay == engine_->journeys.trapped() || time() - engine_->lastProgress >= kStallTime)
        return Status::Stalled;
    return {};
}

const RunRecord& Simulation::record() const {
    return engine_->run.record;
}

void Simulation::capture(Frame& frame) const {
    frame.time = time();
    if (engine_->run.building().hasLevels()) {
        listThoseInBuilding(engine_->run, engine_->cars(), frame);
    } else {
        listThoseInside(engine_->run, frame);
    }
    frame.facings.clear();
    if (const auto& solids = engine_->solids; solids && !solids->facings().empty()) {
        for (const std::uint32_t id : frame.ids)
            frame.facings.push_back(std::atan2(solids->facings()[id].y(), solids->facings()[id].x()));
    }
}

void Simulation::conclude(Status status) {
    RunState& run = engine_->run;
    const Crowd& crowd = run.crowd;
    std::map<std::pair<bool, std::size_t>, std::vector<Point>>
        stuck;  // by whether they are trapped, and by surface
    const auto account = [&](std::uint32_t id, std::size_t surface, const Point& position, double walked) {
        Person& person = run.record.people[id];
        person.distance = walked;
        const bool sheltered = crowd.courses[id].stays() && !person.trapped;
        if (person.trapped || (status == Status::Stalled && !sheltered))
            stuck[{person.trapped, surface}].push_back(position);
    };
    for (int i = 0; i < crowd.size; ++i) {
        if (crowd.outflow[i] == kInside)
            account(crowd.id[i], crowd.surface(i), run.positionOf(i), crowd.walked[i]);
    }
    for (std::size_t lift = 0; lift < engine_->cars().size(); ++lift) {
        for (const Rider& rider : engine_->cars()[lift].riders())
            account(rider.id, run.building().surfaces() + lift, rider.position, rider.walked);
    }
    Outcome& outcome = run.record.outcome;
    if (const auto& arrivals = engine_->arrivals) {
        for (const std::uint32_t id : arrivals->absent())
            account(id, run.world->occupants.levelOf(record().people[id].crowd), record().people[id].start,
                    0);
        if (const auto warning = arrivals->warning(time())) outcome.warnings.push_back(*warning);
    }
    std::ranges::move(engine_->warningsOfWays(), std::back_inserter(outcome.warnings));
    if (const auto warning = engine_->steered().warning()) outcome.warnings.push_back(*warning);
    if (engine_->exposure) engine_->exposure->conclude();
    if (const auto warning = engine_->gridlock.warning(run, status)) outcome.warnings.push_back(*warning);
    outcome.status = status;
    outcome.stuck.clear();
    const std::vector<std::string> surfaces = surfaceNamesOf(record().scenario);
    for (const auto& [kind, positions] : stuck) {
        for (const StuckPlace& place : groupByPlace(positions, kind.first))
            outcome.stuck.emplace_back(place).level = surfaces.empty() ? "" : surfaces[kind.second];
    }
    std::ranges::stable_sort(outcome.stuck, std::greater(), &StuckPlace::people);
}

void Simulation::takeControl(std::uint32_t id) {
    RunRecord& own = engine_->run.record;
    if (own.player || engine_->run.clock.steps() > 0)
        throw std::logic_error("a run has one player, who is chosen before its first step");
    if (id >= own.people.size())
        throw InputError("player", std::format("the ids of this run go from 0 to {}", own.people.size() - 1));
    if (own.people[id].trapped)
        throw InputError("player", std::format("person {} is trapped, with no route to an exit", id));
    if (!engine_->run.indexOf(id) && !own.people[id].departure)
        throw InputError("player", std::format("person {} has yet to arrive", id));
    own.player = {.id = id};
    own.outcome.warnings.push_back(std::format(
        "person {} was steered by hand: they count among the people but enter no field, and the seed alone "
        "does not repeat this run",
        id));
}

void Simulation::setWish(const Point& velocity) {
    std::optional<Player>& player = engine_->run.record.player;
    if (!player) throw std::logic_error("a wish needs a player; call takeControl first");
    if (!velocity.allFinite()) throw std::invalid_argument("a wish must be finite");
    if (velocity != (player->inputs.empty() ? Point::Zero() : player->inputs.back().velocity))
        player->inputs.push_back({time(), velocity});
}

std::optional<Perception> Simulation::perceive(std::uint32_t id, double radius) const {
    const auto index = engine_->run.indexOf(id);
    if (!index) return {};
    return perceptionOf(engine_->run.crowd, *index, radius, engine_->run.building(), engine_->follower);
}

std::optional<Steering> Simulation::steeringOf(std::uint32_t id) {
    const Situation& now = engine_->prepare();
    const auto index = engine_->run.indexOf(id);
    if (!index) return {};
    Steering steering = engine_->run.world->model->explain(now, *index);
    steering.time = time();
    return steering;
}

void Simulation::steer(std::uint32_t id, const std::optional<Point>& velocity) {
    const std::size_t people = record().people.size();
    if (id >= people)
        throw InputError("person", std::format("the ids of this run go from 0 to {}", people - 1));
    if (velocity && !velocity->allFinite()) throw InputError("wish", "must be finite");
    if (record().player && record().player->id == id)
        throw InputError("person", std::format("{} is the player", id));
    engine_->steered().setWish(id, velocity);
}

std::optional<Surroundings> Simulation::surroundingsOf(std::uint32_t id) {
    const Situation& now = engine_->situation();
    const auto index = engine_->run.indexOf(id);
    if (!index) return {};
    return lookRound(engine_->run, now, *index, engine_->steered().ownHeadingOf(*index), engine_->follower,
                     engine_->journeys);
}

}  // namespace throng
