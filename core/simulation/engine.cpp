#include "core/simulation/engine.hpp"

#include <tbb/parallel_for.h>

#include <cmath>
#include <format>
#include <numeric>
#include <utility>

#include "core/geometry/shape.hpp"
#include "core/models/catalogue.hpp"
#include "core/scenario/bodies.hpp"
#include "core/scenario/names.hpp"
#include "core/simulation/giving_way.hpp"
#include "core/version.hpp"

namespace throng {

using namespace detail;
using Stage = Course::Stage;

namespace {

constexpr double kFrameInterval = 0.2;
constexpr double kHindranceMemory = 1.5;  // seconds
constexpr float kWayOfLeavers = 3;        // metres; they press on like someone who has that far to go
constexpr double kLookOutInterval = 0.5;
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
      doors(record.scenario, world->scenery),
      wayfinder(world->navigator),
      itineraries(world->navigator, doors, wayfinder, record),
      habits_(world->model->habits()),
      bodies_(crowd.size + kPadding),
      cells_(bounds(plan.floor), reachOf(*world->model, record.people)) {
    placePeople();
    if (const auto rules = world->model->solidRules()) makeSolid(*rules);
    if (std::ranges::any_of(record.scenario.crowds,
                            [](const CrowdSpec& spec) { return spec.rate.has_value(); }))
        arrivals.emplace(record, crowd);
    if (itineraries.anyTakeQuickest() || (habits_.avoidsJams && wayfinder.knowsTurns()))
        routeChoice_.emplace(world->navigator, doors, itineraries, wayfinder, habits_);
    if (arrivals) {
        const std::vector<int>& order = cells_.sort(crowd);
        spare.size = crowd.size;
        std::swap(crowd, spare);
        crowd.take(spare, order, {0, crowd.size});
        admitArrivals();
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
        crowd.course[i].anchor = crowd.motion.position(i);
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
                crowd.course[i].exit = kShutIn;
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
        if (!crowd.course[i].waits() || !isDue(record.people[crowd.id[i]])) continue;
        const auto entry = inExitAreas_.extract(crowd.id[i]);
        if (entry.empty()) continue;
        Person& person = record.people[crowd.id[i]];
        person.departure = Departure{entry.mapped(), std::max(person.delay, time() - timeStep)};
        person.distance = 0;
        crowd.course[i].stage = Stage::Gone;
        crowd.outflow[i] = 0;
        --remaining;
    }
}

/// Zero for someone who stands.
inline Vec Simulation::Engine::legOf(int i, Report& report) {
    Course& course = crowd.course[i];
    const auto now = static_cast<float>(time());
    if (course.waits()) {
        report.waiting = true;
        course.since = now;
        if (!isDue(record.people[crowd.id[i]]))
            return course.stage == Stage::Yielding ? course.halfLeg : Vec::Zero();
        if (course.stage == Stage::Yielding) course.askForReview();
        course.stage = Stage::Walking;
        course.hindrance = 0;
    }
    if (course.stage == Stage::Leaving) return world->scenery.outflows[crowd.outflow[i]].direction;
    if (course.stage != Stage::Walking && course.stage != Stage::Lost) return Vec::Zero();
    const Vec leg = wayfinder.legAhead(course, crowd.motion.position(i), crowd.radius[i]);
    if (steps % kStepsPerProgressCheck == 0 && wayfinder.gainedGround(course, leg)) {
        report.hopeful = true;
        course.since = now;
    }
    if (course.exit == kShutIn && itineraries.reachesVia(crowd, i, leg)) report.atVia.push_back(i);
    return wayfinder.withBerth(course, leg, static_cast<float>(habits_.berth));
}

void Simulation::Engine::setPaces(Slice slice) {
    for (int i = slice.begin; i < slice.end; ++i) {
        const Course& course = crowd.course[i];
        // Those who have left keep the pace of the floor at the exit, or a stair that ends there would drain
        // too fast.
        crowd.pace[i] = world->terrain.paceAt(
            crowd.outflow[i] == kInside ? bodies_[i].position : course.anchor, bodies_[i].heading);
        const double eagerness = 1 - habits_.sluggishness * std::clamp(course.hindrance, 0.0F, 1.0F);
        crowd.freeSpeed[i] = crowd.pace[i] * static_cast<float>(eagerness * record.people[crowd.id[i]].speed);
    }
}

void Simulation::Engine::lookOutForOthers(const Situation& now, Slice slice, Report& report) const {
    for (int i = slice.begin; i < slice.end; ++i) {
        const Course& course = crowd.course[i];
        if (!course.waits()) continue;
        const Vec way = wayAside(now, world->navigator.sight(), i);
        if (course.stage == Stage::Yielding || !way.isZero()) report.stepsAside.emplace_back(i, way);
    }
}

void Simulation::Engine::chooseDirections(Slice slice, Report& report) {
    const auto now = static_cast<float>(time());
    report.hopeful = report.waiting = false;
    report.atVia.clear();
    report.stepsAside.clear();
    for (int i = slice.begin; i < slice.end; ++i) {
        const Vec leg = legOf(i, report);
        const Vec position = crowd.motion.position(i);
        const Course& course = crowd.course[i];
        bodies_[i] = {
            position, leg, {crowd.motion.vx[i], crowd.motion.vy[i]}, crowd.radius[i], now - course.since};
    }
    for (int i = slice.begin; !ways_.empty() && i < slice.end; ++i) {
        const bool routed = crowd.course[i].stage == Stage::Walking || crowd.course[i].stage == Stage::Lost;
        ways_[i] = routed ? wayfinder.wayLeft(crowd.course[i], bodies_[i].heading) : kWayOfLeavers;
    }
    // In a loop of their own, the square roots overlap.
    for (int i = slice.begin; i < slice.end; ++i) bodies_[i].heading.normalize();
    if (!world->terrain.isEven() || habits_.sluggishness > 0) setPaces(slice);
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
        const Eigen::Array<float, Eigen::Dynamic, 1, 0, kGroup> losses =
            1 - strides / (group(crowd.freeSpeed) * static_cast<float>(timeStep));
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
            course.hindrance +=
                static_cast<float>(timeStep / kHindranceMemory) * (losses[i - first] - course.hindrance);
        }
    }
}

bool Simulation::Engine::hasWalkedOn(int i) const {
    const Outflow& outflow = world->scenery.outflows[crowd.outflow[i]];
    return outflow.direction.dot(spare.motion.position(i)) >= outflow.offset + record.scenario.walkOn ||
           bodies_[i].heldUp >= kLongestWalkOn;
}

/// Returns the share of the step that was taken inside.
float Simulation::Engine::noteCrossing(int i, Report& report) const {
    const Vec to = spare.motion.position(i);
    const auto crossing = firstCrossing(plan, world->thresholdGrid.near(to.x(), to.y()),
                                        {crowd.motion.position(i).cast<double>(), to.cast<double>()},
                                        crowd.course[i].passableExit(), doors);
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
    course.anchor = bodies_[i].position;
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
        if (report.hopeful || report.waiting || !report.crossings.empty()) lastHope = time();
    }
    if (doors.anyWillOpen() || (arrivals && arrivals->anyToCome())) lastHope = time();
    ++steps;
    outcome.endTime = time();
}

void Simulation::Engine::changeCourses() {
    std::vector<int> onward;
    for (const Report& report : reports_) {
        onward.insert(onward.end(), report.atVia.begin(), report.atVia.end());
        for (const auto& [i, way] : report.stepsAside) {
            Course& course = crowd.course[i];
            course.stage = way.isZero() ? Stage::Waiting : Stage::Yielding;
            course.askForReview();
            course.halfLeg = way;
            if (way.isZero()) crowd.motion.wishX[i] = crowd.motion.wishY[i] = 0;
        }
    }
    for (const int i : onward) ++crowd.course[i].via;
    if (!onward.empty()) itineraries.route(crowd, onward);
    if (doors.advanceTo(time())) itineraries.followDoors(crowd, {0, crowd.size});
    if (routeChoice_ && isEvery(RouteChoice::kInterval))
        routeChoice_->reconsider(crowd, bodies_, Random(record.scenario.seed).with("routes").with(steps));
}

void Simulation::Engine::admitArrivals() {
    const Slice admitted = arrivals ? arrivals->admit(time(), cells_, crowd) : Slice();
    if (admitted.begin == admitted.end) return;
    itineraries.followDoors(crowd, admitted);
    lastHope = time();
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
    if (!record.player || !index || crowd.course[*index].waits()) return -1;
    const std::vector<Player::Input>& inputs = record.player->inputs;
    const Point wish = inputs.empty() ? Point::Zero() : inputs.back().velocity;
    const double speed = wish.stableNorm();
    Body& body = bodies_[*index];
    body.heading = speed < kLeastWish ? Vec::Zero() : Vec((wish / speed).cast<float>());
    body.heldUp = 0;
    crowd.freeSpeed[*index] = static_cast<float>(
        std::clamp(speed, kLeastWish, record.people[record.player->id].speed * crowd.pace[*index]));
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
                                        .scenery = &doors.scenery(),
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
        if (report.waiting && habits_.givesWay && isEvery(kLookOutInterval))
            lookOutForOthers(now, slice, report);
        if (!solids) watchExits(slice, report);
    });
    if (solids) {
        solids->settle(crowd, spare.motion);
        forEachSlice([&](Slice slice, Report& report) { watchExits(slice, report); });
    }
    std::swap(crowd.motion, spare.motion);
    situation_.reset();
    closeStep();
    changeCourses();
    admitArrivals();
    releaseThoseInExitAreas();
}

}  // namespace throng
