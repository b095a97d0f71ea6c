#include "core/simulation/engine.hpp"

#include <tbb/parallel_for.h>

#include <cmath>
#include <format>
#include <utility>

#include "core/geometry/shape.hpp"
#include "core/models/catalogue.hpp"
#include "core/scenario/bodies.hpp"
#include "core/version.hpp"

namespace throng {

using namespace detail;
using Stage = Course::Stage;

namespace {

constexpr double kFrameInterval = 0.2;
constexpr std::uint64_t kStepsPerProgressCheck = 16;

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
      spare(crowd.size),
      wayfinder(world->navigator),
      bodies_(crowd.size + kPadding),
      cells_(bounds(plan.floor), reachOf(*world->model, record.people)) {
    placePeople();
    wayfinder.route(record.scenario, record.people, crowd);
    if (const auto rules = world->model->solidRules()) makeSolid(*rules);
    findThoseInExitAreas();
    for (int i = 0; i < crowd.size; ++i) {
        record.people[i].trapped = crowd.course[i].stage == Stage::Trapped;
        if (record.people[i].trapped) ++trapped;
    }
    releaseThoseInExitAreas();
}

template <typename Phase>
void Simulation::Engine::forEachSlice(const Phase& phase) {
    reports_.resize((crowd.size + kSliceSize - 1) / kSliceSize);
    tbb::parallel_for(0, static_cast<int>(reports_.size()), [&](int slice) {
        phase(Slice{slice * kSliceSize, std::min(crowd.size, (slice + 1) * kSliceSize)}, reports_[slice]);
    });
}

void Simulation::Engine::placePeople() {
    for (int i = 0; i < crowd.size; ++i) {
        Person& person = record.people[i];
        crowd.id[i] = i;
        crowd.motion.x[i] = static_cast<float>(person.start.x());
        crowd.motion.y[i] = static_cast<float>(person.start.y());
        crowd.radius[i] = static_cast<float>(person.radius);
        crowd.freeSpeed[i] = static_cast<float>(person.speed);
        person.start += plan.origin;
    }
}

void Simulation::Engine::findThoseInExitAreas() {
    for (int exit = 0; std::cmp_less(exit, plan.exitAreas.size()); ++exit) {
        if (plan.exitAreas[exit].empty()) continue;
        const Locator region{Shape(plan.exitAreas[exit])};
        const std::size_t before = inExitAreas_.size();
        for (int i = 0; i < crowd.size; ++i) {
            Course& course = crowd.course[i];
            if ((course.exit == kNoExit || course.exit == exit) &&
                region.contains(crowd.motion.position(i).cast<double>()) &&
                inExitAreas_.try_emplace(i, exit).second) {
                course.stage = Stage::Waiting;
            }
        }
        if (inExitAreas_.size() == before) continue;
        record.outcome.warnings.push_back(
            std::format("{}: {} people start inside this exit, and leave as soon as their delay is over",
                        placeOfExit(record.scenario, exit), inExitAreas_.size() - before));
    }
}

/// They have no threshold to cross.
void Simulation::Engine::releaseThoseInExitAreas() {
    for (int i = 0; i < crowd.size && !inExitAreas_.empty(); ++i) {
        if (crowd.course[i].stage != Stage::Waiting || !isDue(record.people[crowd.id[i]])) continue;
        const auto entry = inExitAreas_.extract(crowd.id[i]);
        if (entry.empty()) continue;
        Person& person = record.people[crowd.id[i]];
        person.departure = Departure{entry.mapped(), person.delay};
        person.distance = 0;
        crowd.course[i].stage = Stage::Gone;
        crowd.outflow[i] = 0;
        --remaining;
    }
}

void Simulation::Engine::chooseDirections(Slice slice, Report& report) {
    const auto now = static_cast<float>(time());
    report.hopeful = false;
    const bool checkProgress = steps % kStepsPerProgressCheck == 0;
    for (int i = slice.begin; i < slice.end; ++i) {
        Course& course = crowd.course[i];
        const Vec position = crowd.motion.position(i);
        if (course.stage == Stage::Waiting) {
            report.hopeful = true;
            course.since = now;
            if (isDue(record.people[crowd.id[i]])) course.stage = Stage::Walking;
        }
        Vec leg = Vec::Zero();
        if (course.stage == Stage::Walking || course.stage == Stage::Lost) {
            leg = wayfinder.legAhead(course, position, crowd.radius[i]);
            if (checkProgress && wayfinder.gainedGround(course, leg)) {
                report.hopeful = true;
                course.since = now;
            }
        } else if (course.stage == Stage::Leaving) {
            leg = world->scenery.outflows[crowd.outflow[i]].direction;
        }
        bodies_[i] = {
            position, leg, {crowd.motion.vx[i], crowd.motion.vy[i]}, crowd.radius[i], now - course.since};
    }
    for (int i = slice.begin; !ways_.empty() && i < slice.end; ++i) {
        const bool routed = crowd.course[i].stage == Stage::Walking || crowd.course[i].stage == Stage::Lost;
        ways_[i] = routed ? wayfinder.wayLeft(crowd.course[i], bodies_[i].heading) : kWalkOn;
    }
    // In a loop of their own, the square roots overlap.
    for (int i = slice.begin; i < slice.end; ++i) bodies_[i].heading.normalize();
}

/// Most people are far from any exit, which one look-up tells for a whole group.
void Simulation::Engine::watchExits(Slice slice, Report& report) {
    constexpr int kGroup = 32;
    report.crossings.clear();
    const Motion& moved = spare.motion;
    for (int first = slice.begin; first < slice.end; first += kGroup) {
        const int count = std::min(kGroup, slice.end - first);
        const auto group = [&](const Column& column) { return column.segment(first, count); };
        const Eigen::Array<float, Eigen::Dynamic, 1, 0, kGroup> strides =
            (group(moved.vx).square() + group(moved.vy).square()).sqrt() * static_cast<float>(timeStep);
        const bool nearExit =
            world->thresholdGrid.anyNear({Vec(group(moved.x).minCoeff(), group(moved.y).minCoeff()),
                                          Vec(group(moved.x).maxCoeff(), group(moved.y).maxCoeff())});
        for (int i = first; i < first + count; ++i) {
            Course& course = crowd.course[i];
            if (course.stage == Stage::Leaving) {
                if (hasWalkedOn(i)) course.stage = Stage::Gone;
            } else {
                course.walked += strides[i - first] * (nearExit ? noteCrossing(i, report) : 1);
            }
        }
    }
}

bool Simulation::Engine::hasWalkedOn(int i) const {
    const Outflow& outflow = world->scenery.outflows[crowd.outflow[i]];
    return outflow.direction.dot(spare.motion.position(i)) >= outflow.offset + kWalkOn ||
           bodies_[i].heldUp >= kLongestWalkOn;
}

/// Returns the share of the step that was taken inside.
float Simulation::Engine::noteCrossing(int i, Report& report) const {
    const Vec to = spare.motion.position(i);
    const auto crossing =
        firstCrossing(plan, world->thresholdGrid.near(to.x(), to.y()),
                      {crowd.motion.position(i).cast<double>(), to.cast<double>()}, crowd.course[i].exit);
    if (!crossing) return 1;
    report.crossings.emplace_back(i, *crossing);
    return static_cast<float>(crossing->share);
}

void Simulation::Engine::depart(int i, const Crossing& crossing) {
    Course& course = crowd.course[i];
    Person& person = record.people[crowd.id[i]];
    person.departure =
        Departure{static_cast<std::uint32_t>(crossing.exit), time() + crossing.share * timeStep};
    person.distance = course.walked;
    course.stage = Stage::Leaving;
    course.since = static_cast<float>(time());
    crowd.outflow[i] = crossing.outflow;
    crowd.freeSpeed[i] = static_cast<float>(person.speed);  // a player walks on like anyone else
    --remaining;
}

void Simulation::Engine::closeStep() {
    Outcome& outcome = record.outcome;
    outcome.agentSteps += remaining;
    for (const Report& report : reports_) {
        for (const auto& [person, crossing] : report.crossings) depart(person, crossing);
        outcome.maxOverlap = std::max<double>(outcome.maxOverlap, report.overlap);
        if (report.hopeful || !report.crossings.empty()) lastHope = time();
    }
    ++steps;
    outcome.endTime = time();
}

/// Ovals start out facing along their route.
void Simulation::Engine::makeSolid(const SolidRules& rules) {
    std::vector<float> aspects;
    std::vector<Vec> facings;
    for (int i = 0, ovals = hasOvals(record.scenario) ? crowd.size : 0; i < ovals; ++i) {
        aspects.push_back(static_cast<float>(aspectOf(record.scenario.crowds[record.people[i].crowd])));
        const Vec& leg = crowd.course[i].halfLeg;
        facings.push_back(leg.squaredNorm() > 1e-12F ? leg.normalized() : Vec::UnitX());
    }
    solids.emplace(rules, std::move(aspects), std::move(facings));
    ways_.resize(crowd.size);
    record.resolution = 0.001;  // so that a history shows how deep bodies press into each other
}

std::optional<int> Simulation::Engine::indexOf(std::uint32_t id) const {
    const auto i =
        static_cast<int>(std::find(crowd.id.begin(), crowd.id.begin() + crowd.size, id) - crowd.id.begin());
    return i < crowd.size && crowd.outflow[i] == kInside ? std::optional(i) : std::nullopt;
}

/// Puts the wish in the place of the player's route and free speed, and returns their index or -1.
int Simulation::Engine::obeyPlayer() {
    constexpr double kLeastWish = 1e-3;
    const auto index = record.player ? indexOf(record.player->id) : std::nullopt;
    if (!record.player || !index || crowd.course[*index].stage == Stage::Waiting) return -1;
    const std::vector<Player::Input>& inputs = record.player->inputs;
    const Point wish = inputs.empty() ? Point::Zero() : inputs.back().velocity;
    const double speed = wish.stableNorm();
    Body& body = bodies_[*index];
    body.heading = speed < kLeastWish ? Vec::Zero() : Vec((wish / speed).cast<float>());
    body.heldUp = 0;
    crowd.freeSpeed[*index] =
        static_cast<float>(std::clamp(speed, kLeastWish, record.people[record.player->id].speed));
    return *index;
}

const Situation& Simulation::Engine::prepare() {
    if (!situation_) {
        const std::vector<int>& order = cells_.sort(crowd);
        std::swap(crowd, spare);
        crowd.size = static_cast<int>(order.size());
        forEachSlice([&](Slice slice, Report& report) {
            crowd.take(spare, order, slice);
            chooseDirections(slice, report);
        });
    }
    return situation_.emplace(Situation{.crowd = &crowd,
                                        .bodies = bodies_,
                                        .cells = &cells_,
                                        .scenery = &world->scenery,
                                        .random = Random(record.scenario.seed).with(steps),
                                        .player = obeyPlayer(),
                                        .solids = solids ? &*solids : nullptr,
                                        .ways = ways_});
}

/// Phases share a pass where they can, so that a slice is still in the cache for the second.
void Simulation::Engine::step() {
    const Situation& now = prepare();
    if (solids) solids->beginStep(crowd);
    forEachSlice([&](Slice slice, Report& report) {
        report.overlap = world->model->move(now, slice, spare.motion);
        if (!solids) watchExits(slice, report);
    });
    if (solids) {
        solids->settle(crowd, spare.motion);
        forEachSlice([&](Slice slice, Report& report) { watchExits(slice, report); });
    }
    std::swap(crowd.motion, spare.motion);
    situation_.reset();
    closeStep();
    releaseThoseInExitAreas();
}

}  // namespace throng
