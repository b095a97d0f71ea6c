#include "analysis/study/last_out.hpp"

#include <algorithm>
#include <ranges>

#include "analysis/measures/door_counter.hpp"
#include "analysis/measures/evacuation.hpp"
#include "core/scenario/levels.hpp"

// docs/studies.md gives the rule.

namespace throng::study {
namespace {

using Passage = detail::DoorCounter::Passage;
using Holdup = detail::DoorCounter::Holdup;

constexpr double kLongestLull = 3;    // seconds with nobody waiting that do not end a queue
constexpr double kLeastStanding = 2;  // people who wait in a standing queue, on average

/// The seconds for which a queue had stood at someone's place when they passed it; 0 if none did.
double standingBefore(const Passage& own, const std::vector<Passage>& latestFirst) {
    double from = own.time;
    double waited = 0;
    for (const Passage& other : latestFirst) {
        if (other.row != own.row || other.time > own.time || other.wait <= 0) continue;
        if (other.time < from - kLongestLull) break;
        from = std::min(from, other.time - other.wait);
        waited += other.wait;
    }
    const double stood = own.time - from;
    return waited >= kLeastStanding * stood || 2 * own.wait >= stood ? stood : 0;
}

LastOut whoIsLast(const RunRecord& record, double time) {
    LastOut last;
    const auto leavesThen = [&](const Person& one) { return one.departure && one.departure->time == time; };
    if (const auto found = std::ranges::find_if(record.people, leavesThen); found != record.people.end()) {
        last.person = static_cast<std::uint32_t>(found - record.people.begin());
        last.exit = exitNamesOf(record).at(found->departure.value_or(Departure()).exit);
    } else {
        const Sheltered one = std::ranges::max(record.outcome.sheltered, {}, &Sheltered::time);
        last.person = one.person;
        last.exit = record.scenario.refuges.at(one.refuge).name;
        last.sheltered = true;
    }
    const Person& person = record.people[last.person];
    const CrowdSpec& crowd = record.scenario.crowds[person.crowd];
    last.crowd = crowd.name;
    last.level = detail::levelName(record.scenario, detail::levelIndex(record.scenario, crowd));
    last.delay = std::min(person.delay, time);  // someone who starts in an exit's area is out at once
    return last;
}

/// The passes of one person, in order of time, each with how long its queue had stood.
struct WayOut {
    std::vector<Passage> passes;
    std::vector<double> stood;
    double waited = 0;
};

WayOut wayOutOf(std::uint32_t person, double time, std::vector<Passage> all) {
    std::ranges::stable_sort(all, std::greater(), &Passage::time);
    WayOut way;
    for (const Passage& pass : std::views::reverse(all)) {
        if (pass.person != person || pass.time > time) continue;
        way.passes.push_back(pass);
        way.stood.push_back(standingBefore(pass, all));
        way.waited += pass.wait;
    }
    return way;
}

/// The longest of someone's holdups that no pass accounts for, and the seconds of them all.
std::pair<Holdup, double> unnamedHoldupsOf(std::uint32_t person, double time, const WayOut& way,
                                           const std::vector<Holdup>& all) {
    Holdup longest;
    double most = 0;
    double sum = 0;
    for (const Holdup& holdup : all) {
        if (holdup.person != person || holdup.from >= time) continue;
        const double until = std::min(holdup.until, time);
        double seconds = until - holdup.from;
        for (const Passage& pass : way.passes)
            seconds -=
                std::max(0.0, std::min(until, pass.time) - std::max(holdup.from, pass.time - pass.wait));
        sum += std::max(0.0, seconds);
        if (seconds <= most) continue;
        most = seconds;
        longest = holdup;
    }
    return {longest, sum};
}

}  // namespace

std::optional<LastOut> lastOutOf(const RunRecord& record, const detail::DoorCounter& doors) {
    const std::optional<double> time = summarise(record).time;
    if (!time || record.people.empty()) return {};
    const Scenario& scenario = record.scenario;
    LastOut last = whoIsLast(record, *time);
    const WayOut way = wayOutOf(last.person, *time, doors.passages());
    const auto [holdup, unnamed] = unnamedHoldupsOf(last.person, *time, way, doors.holdups());
    last.queuing = std::min(way.waited + unnamed, *time - last.delay);
    last.moving = *time - last.delay - last.queuing;

    const double alarm = scenario.detectionTime + scenario.alarmTime;
    const double preTravel = last.delay - alarm;
    const bool mostlyQueued = last.queuing > std::max(preTravel, last.moving);
    const double longest = way.stood.empty() ? 0 : std::ranges::max(way.stood);
    // A queue backs up through the places before it, so the last long one is the cause of the others.
    for (std::size_t i = way.passes.size(); longest > 0 && i-- > 0;) {
        if (2 * way.stood[i] < longest) continue;
        const double passed = way.passes[i].time;
        const bool fillsRun = way.stood[i] >= std::max(passed - way.stood[i] - alarm, *time - passed);
        if (!fillsRun && (!mostlyQueued || way.waited < unnamed)) continue;
        last.cause = Cause::Queue;
        last.place = way.passes[i].row;
        last.stood = way.stood[i];
        return last;
    }
    if (mostlyQueued) {
        last.cause = Cause::UnnamedQueue;
        last.spot = holdup.position;
        if (!scenario.levels.empty()) last.spotLevel = surfaceNamesOf(scenario).at(holdup.surface);
    } else if (preTravel > last.moving) {
        last.cause =
            scenario.crowds[record.people[last.person].crowd].rate ? Cause::Arrival : Cause::PreTravel;
    }
    return last;
}

}  // namespace throng::study
