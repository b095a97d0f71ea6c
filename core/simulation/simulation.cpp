#include "core/simulation/simulation.hpp"

#include <tbb/parallel_for.h>

#include <cmath>
#include <format>
#include <limits>
#include <utility>

#include "core/geometry/shape.hpp"
#include "core/models/catalogue.hpp"
#include "core/simulation/leaving.hpp"
#include "core/simulation/stuck_places.hpp"
#include "core/simulation/wayfinder.hpp"
#include "core/simulation/world_data.hpp"
#include "core/version.hpp"

namespace throng {

using namespace detail;
using Stage = Course::Stage;

namespace {

constexpr double kFrameInterval = 0.2;
constexpr double kStallTime = 120;
constexpr std::uint64_t kStepsPerProgressCheck = 16;
constexpr int kSliceSize = 16 * kPadding;

/// What happened in one slice during a step. Slices are fixed, so their sums do not depend on scheduling.
struct alignas(64) Report {
    float overlap = 0;
    std::vector<std::pair<int, Crossing>> crossings;  ///< acted on once nobody reads the crowd
    bool hopeful = false;  ///< someone waits for a delay or has come closer to an exit
};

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

class Simulation::Engine {
public:
    Engine(std::shared_ptr<const WorldData> world, std::uint64_t seed)
        : world_(std::move(world)),
          plan_(world_->navigator.plan()),
          timeStep_(world_->model->timeStep()),
          record_(startRecord(*world_, seed)),
          remaining_(record_.people.size()),
          crowd_(static_cast<int>(remaining_)),
          spare_(crowd_.size),
          bodies_(crowd_.size + kPadding),
          cells_(bounds(plan_.floor), reachOf(*world_->model, record_.people)),
          wayfinder_(world_->navigator) {
        placePeople();
        wayfinder_.route(record_.scenario, record_.people, crowd_);
        findThoseInExitAreas();
        for (int i = 0; i < crowd_.size; ++i) {
            record_.people[i].trapped = crowd_.course[i].stage == Stage::Trapped;
            if (record_.people[i].trapped) ++trapped_;
        }
        releaseThoseInExitAreas();
    }

    /// Phases share a pass where they can, so that a slice is still in the cache for the second.
    void step() {
        const std::vector<int>& order = cells_.sort(crowd_);
        std::swap(crowd_, spare_);
        crowd_.size = static_cast<int>(order.size());
        forEachSlice([&](Slice slice, Report& report) {
            crowd_.take(spare_, order, slice);
            chooseDirections(slice, report);
        });
        forEachSlice([&](Slice slice, Report& report) {
            move(slice, report);
            watchExits(slice, report);
        });
        std::swap(crowd_.motion, spare_.motion);
        closeStep();
        releaseThoseInExitAreas();
    }

    [[nodiscard]] double time() const { return static_cast<double>(steps_) * timeStep_; }
    [[nodiscard]] double timeStep() const { return timeStep_; }
    [[nodiscard]] std::size_t remaining() const { return remaining_; }
    [[nodiscard]] const RunRecord& record() const { return record_; }

    [[nodiscard]] std::optional<Status> ending() const {
        if (remaining_ == 0) return Status::Complete;
        if (remaining_ == trapped_ || time() - lastHope_ >= kStallTime) return Status::Stalled;
        return {};
    }

    void capture(Frame& frame) const {
        constexpr double kAbsent = std::numeric_limits<double>::infinity();
        frame.time = time();
        frame.positions.assign(record_.people.size(), Point(kAbsent, kAbsent));
        for (int i = 0; i < crowd_.size; ++i) {
            if (crowd_.outflow[i] == kInside) frame.positions[crowd_.id[i]] = positionOf(i);
        }
        frame.ids.clear();
        for (std::uint32_t id = 0; id < frame.positions.size(); ++id) {
            if (frame.positions[id].x() == kAbsent) continue;
            frame.positions[frame.ids.size()] = frame.positions[id];
            frame.ids.push_back(id);
        }
        frame.positions.resize(frame.ids.size());
    }

    void conclude(Status status) {
        std::vector<Point> trapped;
        std::vector<Point> jammed;
        for (int i = 0; i < crowd_.size; ++i) {
            if (crowd_.outflow[i] != kInside) continue;
            Person& person = record_.people[crowd_.id[i]];
            person.distance = crowd_.course[i].walked;
            if (person.trapped || status == Status::Stalled)
                (person.trapped ? trapped : jammed).push_back(positionOf(i));
        }
        Outcome& outcome = record_.outcome;
        outcome.status = status;
        outcome.stuck = groupByPlace(jammed, false);
        std::ranges::move(groupByPlace(trapped, true), std::back_inserter(outcome.stuck));
        std::ranges::stable_sort(outcome.stuck, std::greater(), &StuckPlace::people);
    }

private:
    [[nodiscard]] Point positionOf(int i) const {
        return plan_.origin + crowd_.motion.position(i).cast<double>();
    }
    [[nodiscard]] bool isDue(const Person& person) const { return person.delay <= time() + 1e-9; }

    template <typename Phase>
    void forEachSlice(const Phase& phase) {
        reports_.resize((crowd_.size + kSliceSize - 1) / kSliceSize);
        tbb::parallel_for(0, static_cast<int>(reports_.size()), [&](int slice) {
            phase(Slice{slice * kSliceSize, std::min(crowd_.size, (slice + 1) * kSliceSize)},
                  reports_[slice]);
        });
    }

    void placePeople() {
        for (int i = 0; i < crowd_.size; ++i) {
            Person& person = record_.people[i];
            crowd_.id[i] = i;
            crowd_.motion.x[i] = static_cast<float>(person.start.x());
            crowd_.motion.y[i] = static_cast<float>(person.start.y());
            crowd_.radius[i] = static_cast<float>(person.radius);
            crowd_.freeSpeed[i] = static_cast<float>(person.speed);
            person.start += plan_.origin;
        }
    }

    void findThoseInExitAreas() {
        for (int exit = 0; std::cmp_less(exit, plan_.exitAreas.size()); ++exit) {
            if (plan_.exitAreas[exit].empty()) continue;
            const Locator region{Shape(plan_.exitAreas[exit])};
            const std::size_t before = inExitAreas_.size();
            for (int i = 0; i < crowd_.size; ++i) {
                Course& course = crowd_.course[i];
                if ((course.exit == kNoExit || course.exit == exit) &&
                    region.contains(crowd_.motion.position(i).cast<double>()) &&
                    inExitAreas_.try_emplace(i, exit).second) {
                    course.stage = Stage::Waiting;
                }
            }
            if (inExitAreas_.size() == before) continue;
            record_.outcome.warnings.push_back(
                std::format("{}: {} people start inside this exit, and leave as soon as their delay is over",
                            placeOfExit(record_.scenario, exit), inExitAreas_.size() - before));
        }
    }

    /// They have no threshold to cross.
    void releaseThoseInExitAreas() {
        for (int i = 0; i < crowd_.size && !inExitAreas_.empty(); ++i) {
            if (crowd_.course[i].stage != Stage::Waiting || !isDue(record_.people[crowd_.id[i]])) continue;
            const auto entry = inExitAreas_.extract(crowd_.id[i]);
            if (entry.empty()) continue;
            Person& person = record_.people[crowd_.id[i]];
            person.departure = Departure{entry.mapped(), person.delay};
            person.distance = 0;
            crowd_.course[i].stage = Stage::Gone;
            crowd_.outflow[i] = 0;
            --remaining_;
        }
    }

    void chooseDirections(Slice slice, Report& report) {
        const auto now = static_cast<float>(time());
        report.hopeful = false;
        const bool checkProgress = steps_ % kStepsPerProgressCheck == 0;
        for (int i = slice.begin; i < slice.end; ++i) {
            Course& course = crowd_.course[i];
            const Vec position = crowd_.motion.position(i);
            if (course.stage == Stage::Waiting) {
                report.hopeful = true;
                course.since = now;
                if (isDue(record_.people[crowd_.id[i]])) course.stage = Stage::Walking;
            }
            Vec leg = Vec::Zero();
            if (course.stage == Stage::Walking || course.stage == Stage::Lost) {
                leg = wayfinder_.legAhead(course, position, crowd_.radius[i]);
                if (checkProgress && wayfinder_.gainedGround(course, leg)) {
                    report.hopeful = true;
                    course.since = now;
                }
            } else if (course.stage == Stage::Leaving) {
                leg = world_->scenery.outflows[crowd_.outflow[i]].direction;
            }
            bodies_[i] = {position,
                          leg,
                          {crowd_.motion.vx[i], crowd_.motion.vy[i]},
                          crowd_.radius[i],
                          now - course.since};
        }
        // In a loop of their own, the square roots overlap.
        for (int i = slice.begin; i < slice.end; ++i) bodies_[i].heading.normalize();
    }

    void move(Slice slice, Report& report) {
        const Situation now{&crowd_, bodies_, &cells_, &world_->scenery,
                            Random(record_.scenario.seed).with(steps_)};
        report.overlap = world_->model->move(now, slice, spare_.motion);
    }

    /// Most people are far from any exit, which one look-up tells for a whole group.
    void watchExits(Slice slice, Report& report) {
        constexpr int kGroup = 32;
        report.crossings.clear();
        const Motion& moved = spare_.motion;
        for (int first = slice.begin; first < slice.end; first += kGroup) {
            const int count = std::min(kGroup, slice.end - first);
            const auto group = [&](const Column& column) { return column.segment(first, count); };
            const Eigen::Array<float, Eigen::Dynamic, 1, 0, kGroup> strides =
                (group(moved.vx).square() + group(moved.vy).square()).sqrt() * static_cast<float>(timeStep_);
            const bool nearExit =
                world_->thresholdGrid.anyNear({Vec(group(moved.x).minCoeff(), group(moved.y).minCoeff()),
                                               Vec(group(moved.x).maxCoeff(), group(moved.y).maxCoeff())});
            for (int i = first; i < first + count; ++i) {
                Course& course = crowd_.course[i];
                if (course.stage == Stage::Leaving) {
                    if (hasWalkedOn(i)) course.stage = Stage::Gone;
                } else {
                    course.walked += strides[i - first] * (nearExit ? noteCrossing(i, report) : 1);
                }
            }
        }
    }

    [[nodiscard]] bool hasWalkedOn(int i) const {
        const Outflow& outflow = world_->scenery.outflows[crowd_.outflow[i]];
        return outflow.direction.dot(spare_.motion.position(i)) >= outflow.offset + kWalkOn ||
               bodies_[i].heldUp >= kLongestWalkOn;
    }

    /// Returns the share of the step that was taken inside.
    float noteCrossing(int i, Report& report) const {
        const Vec to = spare_.motion.position(i);
        const auto crossing = firstCrossing(plan_, world_->thresholdGrid.near(to.x(), to.y()),
                                            {crowd_.motion.position(i).cast<double>(), to.cast<double>()},
                                            crowd_.course[i].exit);
        if (!crossing) return 1;
        report.crossings.emplace_back(i, *crossing);
        return static_cast<float>(crossing->share);
    }

    void depart(int i, const Crossing& crossing) {
        Course& course = crowd_.course[i];
        Person& person = record_.people[crowd_.id[i]];
        person.departure =
            Departure{static_cast<std::uint32_t>(crossing.exit), time() + crossing.share * timeStep_};
        person.distance = course.walked;
        course.stage = Stage::Leaving;
        course.since = static_cast<float>(time());
        crowd_.outflow[i] = crossing.outflow;
        --remaining_;
    }

    void closeStep() {
        Outcome& outcome = record_.outcome;

        outcome.agentSteps += remaining_;
        for (const Report& report : reports_) {
            for (const auto& [person, crossing] : report.crossings) depart(person, crossing);
            outcome.maxOverlap = std::max<double>(outcome.maxOverlap, report.overlap);
            if (report.hopeful || !report.crossings.empty()) lastHope_ = time();
        }
        ++steps_;
        outcome.endTime = time();
    }

    std::shared_ptr<const WorldData> world_;
    const Plan& plan_;
    double timeStep_;
    RunRecord record_;
    std::size_t remaining_;
    std::size_t trapped_ = 0;
    std::uint64_t steps_ = 0;
    double lastHope_ = 0;
    Crowd crowd_;
    Crowd spare_;  ///< what a phase writes while it reads crowd_
    std::vector<Body> bodies_;
    CellIndex cells_;
    Wayfinder wayfinder_;
    std::vector<Report> reports_;
    std::map<std::uint32_t, std::uint32_t> inExitAreas_;  ///< id to exit, for those who start in one
};

Simulation::Simulation(const World& world, std::uint64_t seed)
    : engine_(std::make_unique<Engine>(world.data_, seed)) {}
Simulation::Simulation(const World& world) : Simulation(world, world.scenario().seed) {}
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::step() {
    engine_->step();
}

double Simulation::time() const {
    return engine_->time();
}

double Simulation::timeStep() const {
    return engine_->timeStep();
}

std::size_t Simulation::remaining() const {
    return engine_->remaining();
}

std::optional<Status> Simulation::ending() const {
    return engine_->ending();
}

const RunRecord& Simulation::record() const {
    return engine_->record();
}

void Simulation::capture(Frame& frame) const {
    engine_->capture(frame);
}

void Simulation::conclude(Status status) {
    engine_->conclude(status);
}

}  // namespace throng
