// Sets up a run.

#include <cmath>
#include <format>
#include <numeric>
#include <utility>

#include "core/geometry/shape.hpp"
#include "core/scenario/bodies.hpp"
#include "core/scenario/catalogue.hpp"
#include "core/scenario/names.hpp"
#include "core/simulation/engine.hpp"
#include "core/version.hpp"

namespace throng {

using namespace detail;

namespace {

constexpr double kFrameInterval = 0.2;
constexpr float kSlack = 0.4F;  // metres that people may move between two sorts

RunRecord startRecord(const WorldData& world, std::uint64_t seed) {
    const double timeStep = world.model->timeStep();
    RunRecord record{.scenario = world.scenario,
                     .version = version(),
                     .frameInterval = std::round(kFrameInterval / timeStep) * timeStep,
                     .people = world.population.spawn(seed),
                     .outcome = {.warnings = world.warnings}};
    record.scenario.seed = seed;
    record.scenario.background.reset();
    record.scenario.model = withDefaults(record.scenario.model);
    return record;
}

float reachOf(const MovementModel& model, const std::vector<Person>& people) {
    return static_cast<float>(model.reach(std::ranges::max(people, {}, &Person::radius).radius,
                                          std::ranges::max(people, {}, &Person::speed).speed));
}

}  // namespace

Simulation::Engine::Engine(std::shared_ptr<const WorldData> shared, std::uint64_t seed)
    : world(std::move(shared)),
      plan(world->navigator.plan()),
      timeStep(world->model->timeStep()),
      record(startRecord(*world, seed)),
      remaining(record.people.size()),
      crowd(static_cast<int>(remaining)),
      doors(record.scenario, world->scenery),
      wayfinder(world->navigator),
      itineraries(world->navigator, doors, wayfinder, record),
      habits_(world->model->habits()),
      stride_(static_cast<float>(std::ranges::max(record.people, {}, &Person::speed).speed * timeStep)),
      // Solid bodies look for neighbours one by one, and so would lose more by taller rows than they gain.
      stepsPerSort_(world->model->solidRules() ? 1 : 1 + std::min(7, static_cast<int>(kSlack / stride_))),
      stepsSinceSort_(stepsPerSort_),
      cells_(bounds(plan.floor), reachOf(*world->model, record.people),
             static_cast<float>(stepsPerSort_ - 1) * stride_) {
    placePeople();
    bodies_.resize(crowd.size + kPadding);
    if (!world->terrain.isEven() || habits_.sluggishness > 0) crowd.pace.setOnes(crowd.radius.size());
    if (const auto rules = world->model->solidRules()) makeSolid(*rules);
    if (std::ranges::any_of(record.scenario.crowds,
                            [](const CrowdSpec& spec) { return spec.rate.has_value(); }))
        arrivals.emplace(record, crowd);
    if (itineraries.anyTakeQuickest() || (habits_.avoidsJams && wayfinder.knowsTurns()))
        routeChoice_.emplace(world->navigator, doors, itineraries, wayfinder, habits_);
    if (!world->scenery.flowLimits.empty()) flowLimits_.emplace(world->scenery, timeStep);
    if (arrivals) {
        sortIfDue();
        admitArrivals();
    }
    releaseThoseInExitAreas();
}

void Simulation::Engine::placePeople() {
    for (int i = 0; i < crowd.size; ++i) {
        Person& person = record.people[i];
        crowd.id[i] = i;
        crowd.motion.x[i] = static_cast<float>(person.start.x());
        crowd.motion.y[i] = static_cast<float>(person.start.y());
        crowd.radius[i] = static_cast<float>(person.radius);
        crowd.freeSpeed[i] = static_cast<float>(person.speed);
        crowd.course(i).anchor = crowd.motion.position(i);
        crowd.course(i).since = static_cast<float>(person.delay);
        person.start += plan.origin;
    }
    findThoseInExitAreas();
    std::vector<int> who(crowd.size);
    std::iota(who.begin(), who.end(), 0);
    std::erase_if(who, [&](int id) { return inExitAreas_.contains(id); });
    itineraries.route(crowd, who);
}

void Simulation::Engine::findThoseInExitAreas() {
    for (int exit = 0; std::cmp_less(exit, plan.exitAreas.size()); ++exit) {
        if (plan.exitAreas[exit].empty()) continue;
        const Locator region{Shape(plan.exitAreas[exit])};
        const std::size_t before = inExitAreas_.size();
        for (int i = 0; i < crowd.size; ++i) {
            const Person& person = record.people[i];
            const CrowdSpec& spec = record.scenario.crowds[person.crowd];
            const bool mayTake =
                spec.via.empty() && (isExitChoice(spec.exit) || spec.exit == doors.exits()[exit].name);
            if (mayTake && doors.stateAt(exit, person.delay) == Doors::State::Open &&
                region.contains(crowd.motion.position(i).cast<double>())) {
                inExitAreas_.try_emplace(i, exit);
                crowd.course(i).exit = kShutIn;
            }
        }
        if (inExitAreas_.size() == before) continue;
        record.outcome.warnings.push_back(
            std::format("{}: {} people start inside this exit, and leave as soon as their delay is over",
                        placeOfExit(record.scenario, exit), inExitAreas_.size() - before));
    }
}

/// Ovals start out facing along their route.
void Simulation::Engine::makeSolid(const SolidRules& rules) {
    std::vector<float> aspects;
    std::vector<Vec> facings;
    for (int i = 0, ovals = hasOvals(record.scenario) ? crowd.size : 0; i < ovals; ++i) {
        aspects.push_back(static_cast<float>(aspectOf(record.scenario.crowds[record.people[i].crowd])));
        const Vec& leg = crowd.course(i).halfLeg;
        facings.push_back(leg.squaredNorm() > 1e-12F ? leg.normalized() : Vec::UnitX());
    }
    solids.emplace(rules, std::move(aspects), std::move(facings));
    ways_.resize(crowd.size);
    record.resolution = 0.001;  // so that a history shows how deep bodies press into each other
}

}  // namespace throng
