#include "analysis/measures/door_counter.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "analysis/measures/evacuation.hpp"
#include "core/geometry/planar.hpp"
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

}  // namespace

DoorCounter::DoorCounter(const RunRecord& record, const Plan& plan)
    : record_(&record), plan_(&plan), tracks_(record.people.size()) {
    std::vector<Segment> lines;
    lines.reserve(plan.doors.size());
    for (const Doorway& door : plan.doors) lines.push_back(door.line);
    double fastest = 0;
    for (const Person& person : record.people) fastest = std::max(fastest, person.speed);
    grid_ = SegmentGrid(lines, kDoorway + fastest * record.frameInterval);
}

/// Waiting for one's delay is not queuing.
void DoorCounter::takeSpeed(const Person& person, Track& track, const Point& position, double time) const {
    if (track.last && track.markTime >= person.delay - kTolerance) {
        const double seconds = time - track.markTime;
        if (seconds < kPaceWindow - kTolerance) return;
        const Point moved = position - track.mark;
        const double pace = std::min(plan_->terrain.paceAt(position.cast<float>(), moved.cast<float>()),
                                     plan_->terrain.paceAt(track.mark.cast<float>(), moved.cast<float>()));
        if (moved.norm() < kQueuingPace * pace * person.speed * seconds) {
            if (track.markTime > track.slowUntil + kMovingUp) track.slowFrom = track.markTime;
            track.slowUntil = time;
        }
    }
    track.mark = position;
    track.markTime = time;
}

double DoorCounter::waitOf(const Track& track, double time) {
    const bool queued = track.slowUntil > track.lastPass && time <= track.slowUntil + kMovingUp;
    return queued ? std::max(0.0, time - std::max(track.slowFrom, track.lastPass)) : 0;
}

void DoorCounter::confirm(Track& track) {
    if (track.doubtful.door < 0) return;
    track.lastPass = track.doubtful.time;
    passes_.push_back(std::exchange(track.doubtful, {}));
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
        track.doubtful = {static_cast<int>(door), time, waitOf(track, time)};
    }
    if (track.doubtful.door >= 0 && distance(plan_->doors[track.doubtful.door].line, to) > kDoorway)
        confirm(track);
    track.last = to;
}

void DoorCounter::add(const Frame& frame) {
    const double interval = record_->frameInterval;
    for (std::size_t i = 0; i < frame.ids.size(); ++i) {
        const Person& person = record_->people.at(frame.ids[i]);
        Track& track = tracks_[frame.ids[i]];
        const Point position = frame.positions[i] - plan_->origin;
        takeSpeed(person, track, position, frame.time);
        const Point stride = position - track.last.value_or(position);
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

std::vector<DoorMeasure> DoorCounter::measures() const {
    std::vector<DoorMeasure> measures;
    for (const Exit& exit : exitsOf(record_->scenario)) {
        const double width = plan_->exitWidths[measures.size()];
        measures.push_back(
            {exit.name, DoorMeasure::Kind::Exit, width > 0 ? std::optional(width) : std::nullopt});
    }
    const std::size_t exits = measures.size();
    for (std::size_t i = 0; i < plan_->doors.size(); ++i)
        measures.push_back(
            {record_->scenario.doors[i].name, DoorMeasure::Kind::Door, plan_->doors[i].clearWidth});

    std::vector<std::vector<double>> times(measures.size());
    std::vector<std::vector<double>> waits(measures.size());
    const auto note = [&](std::size_t row, double time, double wait) {
        times.at(row).push_back(time);
        waits[row].push_back(wait);
    };
    for (const auto& [door, time, wait] : passes_) note(exits + door, time, wait);
    for (std::size_t id = 0; id < tracks_.size(); ++id) {
        if (const auto& [door, time, wait] = tracks_[id].doubtful; door >= 0) note(exits + door, time, wait);
        if (const auto& left = record_->people[id].departure)
            note(left->exit, left->time, waitOf(tracks_[id], left->time));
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
