#include "core/simulation/engine.hpp"

#include <tbb/parallel_for.h>

#include <cmath>
#include <utility>

#include "core/behaviour/giving_way.hpp"
#include "core/behaviour/headings.hpp"

namespace throng {

using namespace detail;
using Stage = Course::Stage;

namespace {

constexpr float kHindranceMemory = 1.5;  // seconds
constexpr float kWayOfLeavers = 3;       // metres; they press on like someone who has that far to go
constexpr double kLookOutInterval = 0.5;
constexpr std::uint64_t kStepsPerProgressCheck = 16;

}  // namespace

template <typename Phase>
void Simulation::Engine::forEachSlice(const Phase& phase) {
    reports_.resize((crowd.size + kSliceSize - 1) / kSliceSize);
    tbb::parallel_for(0, static_cast<int>(reports_.size()), [&](int slice) {
        phase(Slice{slice * kSliceSize, std::min(crowd.size, (slice + 1) * kSliceSize)}, reports_[slice]);
    });
}

/// They have no threshold to cross.
void Simulation::Engine::releaseThoseInExitAreas() {
    for (int i = 0; i < crowd.size && !inExitAreas_.empty(); ++i) {
        if (!crowd.course(i).waits() || !isDue(record.people[crowd.id[i]])) continue;
        const auto entry = inExitAreas_.extract(crowd.id[i]);
        if (entry.empty()) continue;
        Person& person = record.people[crowd.id[i]];
        person.departure = Departure{entry.mapped(), std::max(person.delay, time() - timeStep)};
        person.distance = 0;
        crowd.course(i).stage = Stage::Gone;
        crowd.outflow[i] = 0;
        --remaining;
    }
}

/// Zero for someone who stands.
inline Vec Simulation::Engine::legOf(int i, Report& report) {
    Course& course = crowd.course(i);
    const auto now = static_cast<float>(time());
    if (course.waits()) {
        report.waiting = true;
        if (!isDue(record.people[crowd.id[i]]))
            return course.stage == Stage::Yielding ? course.halfLeg : Vec::Zero();
        if (course.stage == Stage::Yielding) course.askForReview();
        course.stage = Stage::Walking;
        course.since = now;
        crowd.hindrance[i] = 0;
    }
    if (course.stage == Stage::Leaving) return world->scenery.outflows[crowd.outflow[i]].direction;
    if (course.stage != Stage::Walking && course.stage != Stage::Lost) return Vec::Zero();
    const Vec leg = wayfinder.legAhead(course, crowd.motion.position(i), crowd.radius[i]);
    if (steps % kStepsPerProgressCheck == 0 && wayfinder.gainedGround(course, leg)) {
        report.hopeful = true;
        course.since = now;
    }
    if (course.exit == kShutIn && itineraries.reachesVia(crowd, i, leg)) report.atVia.push_back(i);
    return leg;
}

void Simulation::Engine::setPaces(Slice slice) {
    for (int i = slice.begin; i < slice.end; ++i) {
        const Course& course = crowd.course(i);
        // Those who have left keep the pace of the floor at the exit, or a stair that ends there would drain
        // too fast.
        crowd.pace[i] = world->terrain.paceAt(
            crowd.outflow[i] == kInside ? bodies_[i].position : course.anchor, bodies_[i].heading);
        const double eagerness = 1 - habits_.sluggishness * std::clamp(crowd.hindrance[i], 0.0F, 1.0F);
        crowd.freeSpeed[i] = crowd.pace[i] * static_cast<float>(eagerness * record.people[crowd.id[i]].speed);
    }
}

void Simulation::Engine::lookOutForOthers(const Situation& now, Slice slice, Report& report) const {
    for (int i = slice.begin; i < slice.end; ++i) {
        const Course& course = crowd.course(i);
        if (!course.waits()) continue;
        const Vec way = wayAside(now, world->navigator.sight(), i);
        if (course.stage == Stage::Yielding || !way.isZero()) report.stepsAside.emplace_back(i, way);
    }
}

void Simulation::Engine::chooseDirections(Slice slice, Report& report) {
    report.hopeful = report.waiting = false;
    report.atVia.clear();
    report.stepsAside.clear();
    const auto attend = [this, &report](int i) {
        Vec leg = legOf(i, report);
        if (ways_.empty()) return leg;
        const Course& course = crowd.course(i);
        const bool routed = course.stage == Stage::Walking || course.stage == Stage::Lost;
        ways_[i] = routed ? wayfinder.wayLeft(course, leg) : kWayOfLeavers;
        return leg;
    };
    const Headings headings{.crowd = &crowd,
                            .wayfinder = &wayfinder,
                            .time = static_cast<float>(time()),
                            .berth = static_cast<float>(habits_.berth),
                            .attend = attend,
                            .attendToAll = !ways_.empty() || steps % kStepsPerProgressCheck == 0};
    if (headings.write(slice, bodies_)) report.waiting = true;
    if (crowd.pace.size() > 0) setPaces(slice);
}

/// Most people are far from any exit, which one look-up tells for a whole group.
void Simulation::Engine::watchExits(Slice slice, Report& report) {
    report.crossings.clear();
    const Motion& moved = crowd.motion;
    const auto seconds = static_cast<float>(timeStep);
    const auto all = [&](auto& column) { return column.segment(slice.begin, slice.end - slice.begin); };
    const Eigen::Array<float, Eigen::Dynamic, 1, 0, kSliceSize> speeds =
        (all(moved.vx).square() + all(moved.vy).square()).sqrt();
    all(crowd.walked) += seconds * speeds;
    all(crowd.hindrance) +=
        seconds / kHindranceMemory * (1 - speeds / all(crowd.freeSpeed) - all(crowd.hindrance));

    for (int first = slice.begin; first < slice.end; first += kPadding) {
        // A short last group takes in a few who are not there, which does no harm.
        const auto group = [&](const auto& column) { return column.template segment<kPadding>(first); };
        const bool nearExit =
            world->thresholdGrid.anyNear({Vec(group(moved.x).minCoeff(), group(moved.y).minCoeff()),
                                          Vec(group(moved.x).maxCoeff(), group(moved.y).maxCoeff())});
        if (!nearExit && group(crowd.outflow).sum() == kPadding * kInside) continue;
        for (int i = first; i < std::min(first + kPadding, slice.end); ++i) {
            if (crowd.outflow[i] == kInside) {
                noteCrossing(i, report);
            } else if (hasWalkedOn(i)) {
                crowd.course(i).stage = Stage::Gone;
            }
        }
    }
}

bool Simulation::Engine::hasWalkedOn(int i) const {
    const Outflow& outflow = world->scenery.outflows[crowd.outflow[i]];
    return outflow.direction.dot(crowd.motion.position(i)) >= outflow.offset + record.scenario.walkOn ||
           bodies_[i].heldUp >= kLongestWalkOn;
}

inline void Simulation::Engine::noteCrossing(int i, Report& report) {
    const Vec to = crowd.motion.position(i);
    const auto thresholds = world->thresholdGrid.near(to.x(), to.y());
    if (thresholds.empty()) return;
    const Segment step{bodies_[i].position.cast<double>(), to.cast<double>()};
    const auto crossing = firstCrossing(plan, thresholds, step, crowd.course(i).passableExit(), doors);
    if (!crossing) return;
    report.crossings.emplace_back(i, *crossing);
    crowd.walked[i] -= static_cast<float>((1 - crossing->share) * length(step));
}

void Simulation::Engine::depart(int i, const Crossing& crossing) {
    Course& course = crowd.course(i);
    Person& person = record.people[crowd.id[i]];
    person.departure =
        Departure{static_cast<std::uint32_t>(crossing.exit), time() + crossing.share * timeStep};
    person.distance = crowd.walked[i];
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
            Course& course = crowd.course(i);
            course.stage = way.isZero() ? Stage::Waiting : Stage::Yielding;
            course.askForReview();
            course.halfLeg = way;
            if (way.isZero()) crowd.motion.wishX[i] = crowd.motion.wishY[i] = 0;
        }
    }
    for (const int i : onward) ++crowd.course(i).via;
    if (!onward.empty()) itineraries.route(crowd, onward);
    if (doors.advanceTo(time())) itineraries.followDoors(crowd, {0, crowd.size});
    if (routeChoice_ && isEvery(RouteChoice::kInterval))
        routeChoice_->reconsider(crowd, bodies_, Random(record.scenario.seed).with("routes").with(steps));
}

void Simulation::Engine::admitArrivals() {
    const Slice admitted = arrivals ? arrivals->admit(time(), cells_, crowd) : Slice();
    if (admitted.begin == admitted.end) return;
    stepsSinceSort_ = stepsPerSort_;
    itineraries.followDoors(crowd, admitted);
    lastHope = time();
}

std::optional<int> Simulation::Engine::indexOf(std::uint32_t id) const {
    const auto i = static_cast<int>(
        std::find(crowd.id.begin(), crowd.id.begin() + crowd.size, static_cast<int>(id)) - crowd.id.begin());
    return i < crowd.size && crowd.outflow[i] == kInside ? std::optional(i) : std::nullopt;
}

/// Puts the wish in the place of the player's route and free speed, and returns their index or -1.
int Simulation::Engine::obeyPlayer() {
    constexpr double kLeastWish = 1e-3;
    const auto index = record.player ? indexOf(record.player->id) : std::nullopt;
    if (!record.player || !index || crowd.course(*index).waits()) return -1;
    const std::vector<Player::Input>& inputs = record.player->inputs;
    const Point wish = inputs.empty() ? Point::Zero() : inputs.back().velocity;
    const double speed = wish.stableNorm();
    Body& body = bodies_[*index];
    body.heading = speed < kLeastWish ? Vec::Zero() : Vec((wish / speed).cast<float>());
    body.heldUp = 0;
    crowd.freeSpeed[*index] = static_cast<float>(std::clamp(
        speed, kLeastWish,
        record.people[record.player->id].speed * (crowd.pace.size() > 0 ? crowd.pace[*index] : 1)));
    return *index;
}

/// Looking a little farther for neighbours costs less than sorting in every step.
void Simulation::Engine::sortIfDue() {
    if (stepsSinceSort_ >= stepsPerSort_) {
        crowd.keep(cells_.sort(crowd));
        stepsSinceSort_ = 0;
    }
    cells_.allowForDrift(static_cast<float>(stepsSinceSort_) * stride_);
}

const Situation& Simulation::Engine::prepare() {
    if (!situation_) {
        sortIfDue();
        forEachSlice([&](Slice slice, Report& report) { chooseDirections(slice, report); });
    }
    const int player = obeyPlayer();
    if (flowLimits_) flowLimits_->grant(crowd, bodies_, doors);
    return situation_.emplace(Situation{.crowd = &crowd,
                                        .bodies = bodies_,
                                        .cells = &cells_,
                                        .scenery = &doors.scenery(),
                                        .random = Random(record.scenario.seed).with(steps),
                                        .player = player,
                                        .solids = solids ? &*solids : nullptr,
                                        .ways = ways_});
}

/// Phases share a pass where they can, so that a slice is still in the cache for the second.
void Simulation::Engine::step() {
    const Situation& now = prepare();
    if (solids) solids->beginStep(crowd);
    forEachSlice([&](Slice slice, Report& report) {
        report.overlap = world->model->move(now, slice, crowd.motion);
        if (report.waiting && habits_.givesWay && isEvery(kLookOutInterval))
            lookOutForOthers(now, slice, report);
        if (!solids) watchExits(slice, report);
    });
    if (solids) {
        solids->settle(crowd);
        forEachSlice([&](Slice slice, Report& report) { watchExits(slice, report); });
    }
    ++stepsSinceSort_;
    situation_.reset();
    if (flowLimits_ && flowLimits_->count(crowd, bodies_)) lastHope = time();
    closeStep();
    changeCourses();
    admitArrivals();
    releaseThoseInExitAreas();
}

}  // namespace throng
