#include "analysis/replay/door_log.hpp"

#include <algorithm>
#include <map>

#include "analysis/measures/doors_and_rooms.hpp"
#include "core/geometry/planar.hpp"
#include "core/scenario/levels.hpp"

namespace throng::detail {
namespace {

/// For each row of Measures::doors, the lines at which one enters it. An area has a line of no length.
std::vector<std::vector<LevelLine>> waysInOf(const Scenario& scenario) {
    std::vector<std::vector<LevelLine>> ways;
    for (const Exit& exit : exitsOf(scenario)) {
        const auto* line = std::get_if<Segment>(&exit.shape);
        const Point middle =
            line != nullptr ? line->from : Point(bounds(std::get<Region>(exit.shape)).center());
        ways.push_back({{exit.level, line != nullptr ? *line : Segment{middle, middle}}});
    }
    for (const Door& door : scenario.doors) ways.push_back({{door.level, door.line}});
    for (const Flight& flight : scenario.stairs) ways.push_back({flight.bottom, flight.top});
    for (const Lift& lift : scenario.lifts) ways.push_back(lift.stops);
    return ways;
}

/// That on the level from which someone came. Whoever crossed a small landing between two frames seems to
/// come from the flight before it.
std::size_t wayTaken(const Scenario& scenario, const std::vector<LevelLine>& ways, std::size_t surface) {
    std::vector<std::size_t> levels{surface};
    if (!scenario.levels.empty() && surface >= scenario.levels.size()) {
        const Flight& flight = scenario.stairs.at(surface - scenario.levels.size());
        levels = {levelIndex(scenario, flight.bottom.level), levelIndex(scenario, flight.top.level)};
    }
    const auto found = std::ranges::find_if(ways, [&](const LevelLine& way) {
        return std::ranges::count(levels, levelIndex(scenario, way.level)) > 0;
    });
    return found == ways.end() ? 0 : found - ways.begin();
}

TimeSeries runningSumOf(std::vector<std::pair<double, int>> changes) {
    std::ranges::sort(changes);
    TimeSeries sums{{0}, {0}};
    for (const auto& [time, change] : changes) sums.add(time, sums.values.back() + change);
    return sums;
}

}  // namespace

DoorLog::DoorLog(const Scenario& scenario, const DoorCounter& counter)
    : doors_(counter.measures()), passes_(doors_.size()) {
    const std::vector<std::vector<LevelLine>> ways = waysInOf(scenario);
    std::map<std::pair<std::size_t, std::size_t>, Entrance> used;
    for (const DoorCounter::Passage& passage : counter.passages()) {
        passes_.at(passage.row).push_back(passage.time);
        if (passage.wait <= 0) continue;
        Entrance& entrance = used[{passage.row, wayTaken(scenario, ways[passage.row], passage.surface)}];
        entrance.joined.push_back(passage.time - passage.wait);
        entrance.left.push_back(passage.time);
        entrance.queue.side -= passage.stride;
    }
    for (std::vector<double>& times : passes_) std::ranges::sort(times);
    for (auto& [key, entrance] : used) {
        const LevelLine& way = ways[key.first][key.second];
        const Point across = leftNormal(direction(way.line));
        entrance.queue = {.place = pointAt(way.line, 0.5),
                          .surface = static_cast<std::uint32_t>(levelIndex(scenario, way.level)),
                          .side = across.dot(entrance.queue.side) < 0 ? Point(-across) : across,
                          .door = key.first};
        std::ranges::sort(entrance.joined);
        std::ranges::sort(entrance.left);
        entrances_.push_back(std::move(entrance));
    }
}

std::optional<DoorLog> DoorLog::of(HistoryReader& history, const std::stop_token& stop) {
    const RunRecord& record = history.record();
    const BuildingPlan building = makeBuildingPlan(record.scenario, DoorsAndRooms::kLookRound);
    DoorCounter counter(record, building);
    history.seek(0);
    for (Frame frame; history.next(frame); counter.add(frame)) {
        if (stop.stop_requested()) return {};
    }
    return DoorLog(record.scenario, counter);
}

std::vector<Queue> DoorLog::queuesAt(double time) const {
    const auto countBy = [time](const std::vector<double>& times) {
        return std::ranges::upper_bound(times, time + 1e-7) - times.begin();
    };
    std::vector<Queue> queues;
    for (const Entrance& entrance : entrances_) {
        if (const auto waiting = countBy(entrance.joined) - countBy(entrance.left); waiting > 0)
            queues.emplace_back(entrance.queue).count = waiting;
    }
    return queues;
}

TimeSeries DoorLog::queueOf(std::size_t door) const {
    std::vector<std::pair<double, int>> changes;
    for (const Entrance& entrance : entrances_) {
        if (entrance.queue.door != door) continue;
        for (const double time : entrance.joined) changes.emplace_back(time, 1);
        for (const double time : entrance.left) changes.emplace_back(time, -1);
    }
    return runningSumOf(std::move(changes));
}

TimeSeries DoorLog::passesOf(std::size_t door) const {
    std::vector<std::pair<double, int>> changes;
    for (const double time : passes_.at(door)) changes.emplace_back(time, 1);
    return runningSumOf(std::move(changes));
}

}  // namespace throng::detail
