#include "core/simulation/departures.hpp"

#include <format>
#include <utility>

#include "core/assertion.hpp"
#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "core/scenario/bodies.hpp"
#include "core/scenario/names.hpp"
#include "core/simulation/strides.hpp"

namespace throng::detail {

Departures::Departures(RunState& run, const Doors& doors, const Journeys& journeys)
    : run_(run), crowd_(run.crowd), doors_(doors) {
    for (int exit = 0; std::cmp_less(exit, run_.plan().exitAreas.size()); ++exit) {
        if (run_.plan().exitAreas[exit].empty()) continue;
        const Locator region{Shape(run_.plan().exitAreas[exit])};
        const std::size_t before = inExitAreas_.size();
        for (int i = 0; i < crowd_.size; ++i) {
            const Person& person = run_.record.people[i];
            const CrowdSpec& spec = run_.record.scenario.crowds[person.crowd];
            const int own = journeys.ownExit(i);
            const bool takes = spec.via.empty() && mayTake(spec, doors_.exits()[exit]) &&
                               (own == kNoExit ? isExitChoice(spec.exit) : own == exit);
            if (takes && doors_.stateAt(exit, person.delay) == Doors::State::Open &&
                region.contains(widened(crowd_.motion.position(i)))) {
                inExitAreas_.try_emplace(i, exit);
                crowd_.course(i).exit = kNoExitYet;
            }
        }
        if (inExitAreas_.size() == before) continue;
        run_.record.outcome.warnings.push_back(
            std::format("{}: {} as soon as their delay is over", placeOfExit(run_.record.scenario, exit),
                        countOf(inExitAreas_.size() - before, "person starts inside this exit, and leaves",
                                "people start inside this exit, and leave")));
    }
}

void Departures::releaseThoseInExitAreas() {
    for (int i = 0; i < crowd_.size && !inExitAreas_.empty(); ++i) {
        if (!crowd_.course(i).waits() || !run_.clock.hasCome(run_.person(i).delay)) continue;
        const auto entry = inExitAreas_.extract(crowd_.id[i]);
        if (entry.empty()) continue;
        Person& person = run_.person(i);
        person.departure =
            Departure{entry.mapped(), std::max(person.delay, run_.clock.time() - run_.clock.timeStep())};
        person.distance = 0;
        crowd_.course(i).stage = Course::Stage::Gone;
        crowd_.outflow[i] = 0;
        --run_.remaining;
    }
}

void Departures::watch(Slice slice) {
    Notes& notes = notes_[slice];
    notes.crossings.clear();
    notes.passages.clear();
    thread_local std::vector<int> atExits;
    atExits.clear();
    countStrides(crowd_, slice, static_cast<float>(run_.clock.timeStep()), run_.world->thresholdGrid,
                 atExits);
    for (const int i : atExits) {
        if (crowd_.outflow[i] == kInside) {
            noteCrossing(i, notes);
        } else if (hasWalkedOn(i)) {
            crowd_.course(i).stage = Course::Stage::Gone;
        }
    }
}

bool Departures::hasWalkedOn(int i) const {
    const Outflow& outflow = run_.world->scenery.outflows[crowd_.outflow[i]];
    return outflow.direction.dot(crowd_.motion.position(i)) >= outflow.offset + run_.record.scenario.walkOn ||
           run_.bodies[i].heldUp >= kLongestWalkOn;
}

inline void Departures::noteCrossing(int i, Notes& notes) {
    const Vec to = crowd_.motion.position(i);
    const auto thresholds = run_.world->thresholdGrid.near(to.x(), to.y());

    const Segment step{widened(run_.bodies[i].position), widened(to)};
    const auto crossing =
        firstCrossing(run_.plan(), thresholds, step, crowd_.course(i).passableExit(), doors_);
    if (!crossing) return;
    if (crossing->exit >= run_.plan().firstSeam) {
        notes.passages.emplace_back(i, *crossing);
        return;
    }
    notes.crossings.emplace_back(i, *crossing);
    crowd_.walked[i] -= static_cast<float>((1 - crossing->share) * length(step));
}

void Departures::depart(int i, const Crossing& crossing) {
    Course& course = crowd_.course(i);
    Person& person = run_.person(i);
    THRONG_ASSERT(!person.departure && run_.remaining > 0);
    THRONG_ASSERT(crossing.share >= 0 && crossing.share <= 1);
    person.departure = Departure{static_cast<std::uint32_t>(crossing.exit),
                                 run_.clock.time() + crossing.share * run_.clock.timeStep()};
    person.distance = crowd_.walked[i];
    course.stage = Course::Stage::Leaving;
    course.since = static_cast<float>(run_.clock.time());
    course.anchor = run_.bodies[i].position;
    crowd_.outflow[i] = crossing.outflow;
    crowd_.freeSpeed[i] = static_cast<float>(person.speed);  // a player walks on like anyone else
    --run_.remaining;
}

std::vector<std::pair<int, Crossing>> Departures::passages() const {
    std::vector<std::pair<int, Crossing>> all;
    for (const Notes& notes : notes_) all.insert(all.end(), notes.passages.begin(), notes.passages.end());
    return all;
}

bool Departures::recordCrossings() {
    const std::size_t before = run_.remaining;
    for (const Notes& notes : notes_) {
        for (const auto& [person, crossing] : notes.crossings) depart(person, crossing);
    }
    return run_.remaining < before;
}

}  // namespace throng::detail
