#include "analysis/measures/door_counter.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "analysis/measures/evacuation.hpp"
#include "core/geometry/planar.hpp"
#include "core/navigation/stair_law.hpp"
#include "core/scenario/distribution.hpp"
#include "core/scenario/levels.hpp"
#include "core/scenario/limits.hpp"

namespace throng::detail {
namespace {

constexpr double kPaceWindow = 1;     // seconds
constexpr double kQueuingPace = 0.5;  // of the free speed
constexpr double kMovingUp = 3;       // seconds of brisk walking that do not end a wait
constexpr double kDoorway = 0.5;      // metres to each side of a door
constexpr double kTolerance = 1e-6;

/// Each wait is an interval that ends with a pass.
std::size_t mostAtOnce(const std::vector<double>& times, const std::vector<double>& waits) {
    std::vector<std::pair<double, int>> changes;
    for (std::size_t i = 0; i < times.size(); ++i) {
        if (waits[i] > 0) changes.insert(changes.end(), {{times[i] - waits[i], 1}, {times[i], -1}});
    }
    std::ranges::sort(changes);
    int queue = 0;
    int most = 0;
    for (const auto& [time, change] : changes) most = std::max(most, queue += change);
    return most;
}

std::shared_ptr<const Smoke> smokeIfReadable(const Scenario& scenario) try {
    return scenario.smoke.empty() ? nullptr : std::make_shared<const Smoke>(scenario);
} catch (const InputError&) {
    return nullptr;  // a history whose slices are gone, which its analysis warns of
}

}  // namespace

DoorCounter::DoorCounter(const RunRecord& record, const BuildingPlan& building)
    : DoorCounter(record, building, smokeIfReadable(record.scenario)) {}

DoorCounter::DoorCounter(const RunRecord& record, const BuildingPlan& building,
                         std::shared_ptr<const Smoke> smoke)
    : record_(&record),
      building_(&building),
      plan_(record.scenario.levels.empty() ? &building.surfaces.front()
                                           : &joined_.emplace(joinPlans(record.scenario, building))),
      gaits_(record.scenario.stairs.size()),
      tracks_(record.people.size()) {
    for (std::uint32_t id = 0; id < tracks_.size(); ++id) tracks_[id].slow.person = id;
    for (const Flight& flight : record.scenario.stairs) flights_.emplace_back(record.scenario, flight);
    std::vector<Segment> lines;
    lines.reserve(plan_->doors.size());
    for (const Doorway& door : plan_->doors) lines.push_back(door.line);
    double fastest = 0;
    for (const Person& person : record.people) fastest = std::max(fastest, person.speed);
    grid_ = SegmentGrid(lines, kDoorway + fastest * record.frameInterval);
    groupSpeeds_.assign(record.groups.size(), HUGE_VAL);
    for (std::size_t id = 0; id < record.groups.size(); ++id) {
        double& slowest = groupSpeeds_.at(record.groups[id]);
        slowest = std::min(slowest, record.people[id].speed);
    }
    if (smoke) smoke_.emplace(std::move(smoke));
}

/// The share of their speed that smoke and their group leave someone. Losing the rest is not queuing.
double DoorCounter::allowanceFor(const Track& track, const Point& position) const {
    const std::uint32_t id = track.slow.person;
    const double share =
        groupSpeeds_.empty() ? 1 : groupSpeeds_[record_->groups[id]] / record_->people[id].speed;
    if (!smoke_) return share;
    const auto factorAt = [&](const Point& place) {
        return speedFactorIn(smoke_->at(track.ground, place + building_->surfaces[track.ground].origin));
    };
    return share * std::min(factorAt(position), factorAt(track.mark));
}

/// The share of their speed on the level at which someone would have come from their mark, if they were
/// alone.
double DoorCounter::paceOf(const Person& person, const Track& track, const Point& position) {
    const Scenario& scenario = record_->scenario;
    const Point moved = position - track.mark;
    if (scenario.levels.empty() || track.ground < scenario.levels.size())
        return std::min(plan_->terrain.paceAt(position.cast<float>(), moved.cast<float>()),
                        plan_->terrain.paceAt(track.mark.cast<float>(), moved.cast<float>()));
    const Flight& flight = scenario.stairs[track.ground - scenario.levels.size()];
    const FlightShape& shape = flights_[track.ground - scenario.levels.size()];
    if (flight.kind == Flight::Kind::Escalator) return flight.speed * cosineOfSlope(shape) / person.speed;
    const bool upward = shape.up().dot(moved) > 0;
    const CrowdSpec& crowd = scenario.crowds[person.crowd];
    const std::optional<Distribution>& own = upward ? crowd.speedUp : crowd.speedDown;
    if (own) return supportOf(*own, kSpeedRange).min * cosineOfSlope(shape) / person.speed;
    std::optional<double>& factor = gaits_[track.ground - scenario.levels.size()].at(upward ? 1 : 0);
    if (!factor) factor = gaitOn(flight, shape, upward).speedFactor;
    return *factor;
}

/// Waiting for one's delay is not queuing.
void DoorCounter::takeSpeed(const Person& person, Track& track, const Point& position, double time) {
    if (track.last && track.markTime >= person.delay - kTolerance) {
        const double seconds = time - track.markTime;
        if (seconds < kPaceWindow - kTolerance) return;
        if ((position - track.mark).norm() < kQueuingPace * paceOf(person, track, position) *
                                                 allowanceFor(track, position) * person.speed * seconds) {
            if (track.markTime > track.slow.until + kMovingUp) {
                if (track.slow.until > track.slow.from) holdups_.push_back(track.slow);
                track.slow.from = track.markTime;
            }
            track.slow.until = time;
            track.slow.surface = track.ground;
            track.slow.position = position + building_->surfaces[track.ground].origin;
        }
    }
    track.mark = position;
    track.markTime = time;
}

double DoorCounter::waitOf(const Track& track, double time) {
    const bool queued = track.slow.until > track.lastPass && time <= track.slow.until + kMovingUp;
    return queued ? std::max(0.0, time - std::max(track.slow.from, track.lastPass)) : 0;
}

void DoorCounter::confirm(Track& track) {
    if (track.doubtful.door < 0) return;
    track.lastPass = track.doubtful.time;
    passes_.emplace_back(std::exchange(track.doubtful, {})).person = track.slow.person;
}

void DoorCounter::step(Track& track, const Point& to, double from, double until) {
    const Segment walk{track.last.value_or(to), to};
    for (const std::uint32_t door :
         grid_.near(static_cast<float>(walk.from.x()), static_cast<float>(walk.from.y()))) {
        const Segment& line = plan_->doors[door].line;
        const double before = side(line, walk.from);
        const double after = side(line, walk.to);
        if ((before > 0) == (after > 0) || !meet(line, walk)) continue;
        if (std::cmp_equal(door, track.doubtful.door)) {
            track.doubtful = {};
            continue;
        }
        confirm(track);
        const double time = std::lerp(from, until, before / (before - after));
        track.doubtful = {static_cast<int>(door), time, waitOf(track, time), walk.to - walk.from};
    }
    if (track.doubtful.door >= 0 && distance(plan_->doors[track.doubtful.door].line, to) > kDoorway)
        confirm(track);
    track.last = to;
}

/// Stepping onto a flight or into a lift is a pass.
void DoorCounter::changeSurface(Track& track, std::uint32_t surface, const Point& position, double time) {
    const Scenario& scenario = record_->scenario;
    const std::uint32_t before = std::exchange(track.surface, surface);
    const std::uint32_t ground = track.ground;
    const Point origin = building_->surfaces[ground].origin;
    if (surface < building_->surfaces.size()) track.ground = surface;
    if (!track.last) return;
    const Point shift = origin - building_->surfaces[track.ground].origin;
    const Point last = *track.last;
    if (before < scenario.levels.size()) step(track, position - origin, time - record_->frameInterval, time);
    confirm(track);
    const auto pass = [&](std::size_t number) {
        const double moment = time - record_->frameInterval / 2;
        track.doubtful = {static_cast<int>(scenario.doors.size() + number), moment, waitOf(track, moment),
                          track.stride, ground};
        confirm(track);
    };
    if (surface >= scenario.levels.size()) pass(surface - scenario.levels.size());
    if (std::max(before, surface) < scenario.levels.size()) {
        // A single step can be taken between two frames.
        const auto isTaken = [&](const Portal& seam) {
            return seam.kind == Portal::Kind::OntoFlight && std::cmp_equal(seam.surface, before) &&
                   meet(seam.line, {last, position - origin});
        };
        if (const auto seam = std::ranges::find_if(building_->portals, isTaken);
            seam != building_->portals.end())
            pass(seam->owner);
    }
    track.last = last + shift;
    track.mark = position - origin + shift;
    track.markTime = time;
}

void DoorCounter::add(const Frame& frame) {
    const double interval = record_->frameInterval;
    if (smoke_) smoke_->moveTo(frame.time);
    for (std::size_t i = 0; i < frame.ids.size(); ++i) {
        const Person& person = record_->people.at(frame.ids[i]);
        Track& track = tracks_[frame.ids[i]];
        if (!frame.surfaces.empty() && frame.surfaces[i] != track.surface)
            changeSurface(track, frame.surfaces[i], frame.positions[i], frame.time);
        const Point position = frame.positions[i] - building_->surfaces[track.ground].origin;
        if (track.surface != track.ground) {
            track.last = position;
            continue;
        }
        takeSpeed(person, track, position, frame.time);
        const Point stride = position - track.last.value_or(position);
        track.stride = stride;
        step(track, position, frame.time - interval, frame.time);

        // A track ends just before its exit, and a door may lie between.
        if (plan_->doors.empty() || !person.departure ||
            person.departure->time > frame.time + interval + kTolerance)
            continue;
        const double share = std::max(0.0, person.departure->time - frame.time) / interval;
        step(track, position + share * stride + kOnWall * stride.normalized(), frame.time,
             person.departure->time);
        confirm(track);
    }
}

std::vector<DoorMeasure> DoorCounter::blankRows() const {
    const Scenario& scenario = record_->scenario;
    std::vector<DoorMeasure> rows;
    const auto add = [&](const std::string& name, DoorMeasure::Kind kind, double width,
                         const std::string& level) {
        rows.push_back({.name = name,
                        .kind = kind,
                        .width = width > 0 ? std::optional(width) : std::nullopt,
                        .level = levelName(scenario, levelIndex(scenario, level))});
    };
    for (const Exit& exit : exitsOf(scenario))
        add(exit.name, DoorMeasure::Kind::Exit, plan_->exitWidths[rows.size()], exit.level);
    for (std::size_t i = 0; i < scenario.doors.size(); ++i)
        add(scenario.doors[i].name, DoorMeasure::Kind::Door, plan_->doors[i].clearWidth,
            scenario.doors[i].level);
    std::vector<Point> open(flights_.size(), Point::Zero());  // at the bottom and the top
    for (const Portal& portal : building_->portals) {
        if (portal.kind == Portal::Kind::OntoFlight)
            open[portal.owner][portal.upward ? 0 : 1] += length(portal.line);
    }
    for (std::size_t i = 0; i < flights_.size(); ++i)
        add(scenario.stairs[i].name, DoorMeasure::Kind::Stair,
            std::min(flights_[i].width(), open[i].minCoeff()), scenario.stairs[i].top.level);
    for (std::size_t i = 0; i < scenario.lifts.size(); ++i) {
        const Lift& lift = scenario.lifts[i];
        add(lift.name, DoorMeasure::Kind::Lift, building_->liftWidths[i],
            lift.stops[dischargeStopOf(scenario, lift)].level);
    }
    return rows;
}

std::vector<DoorCounter::Passage> DoorCounter::passages() const {
    std::vector<Passage> all;
    const auto note = [&](const Pass& pass) {
        all.push_back({plan_->exitWidths.size() + pass.door, pass.time, pass.wait, pass.surface, pass.stride,
                       pass.person});
    };
    std::ranges::for_each(passes_, note);
    for (std::uint32_t id = 0; id < tracks_.size(); ++id) {
        const Track& track = tracks_[id];
        if (track.doubtful.door >= 0) {
            note(track.doubtful);
            all.back().person = id;
        }
        if (const auto& left = record_->people[id].departure)
            all.push_back(
                {left->exit, left->time, waitOf(track, left->time), track.ground, track.stride, id});
    }
    return all;
}

std::vector<DoorCounter::Holdup> DoorCounter::holdups() const {
    std::vector<Holdup> all = holdups_;
    for (const Track& track : tracks_) {
        if (track.slow.until > track.slow.from) all.push_back(track.slow);
    }
    return all;
}

std::vector<DoorMeasure> DoorCounter::measures() const {
    std::vector<DoorMeasure> measures = blankRows();
    std::vector<std::vector<double>> times(measures.size());
    std::vector<std::vector<double>> waits(measures.size());
    for (const Passage& passage : passages()) {
        times.at(passage.row).push_back(passage.time);
        waits[passage.row].push_back(passage.wait);
    }
    for (std::size_t row = 0; row < measures.size(); ++row) {
        DoorMeasure& measure = measures[row];
        measure.count = times[row].size();
        if (measure.count == 0) continue;
        measure.first = std::ranges::min(times[row]);
        measure.last = std::ranges::max(times[row]);
        measure.flow = flowOf(times[row]);
        measure.maxQueue = mostAtOnce(times[row], waits[row]);
        measure.meanWait =
            std::accumulate(waits[row].begin(), waits[row].end(), 0.0) / static_cast<double>(measure.count);
    }
    return measures;
}

}  // namespace throng::detail
