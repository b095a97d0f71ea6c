// The standards' tests of what each person does.

#include <algorithm>
#include <cmath>
#include <format>
#include <numbers>

#include "analysis/verification/check.hpp"
#include "analysis/verification/faults.hpp"
#include "core/geometry/planar.hpp"

namespace throng::verification {
namespace {

Check rimeaCorridor(const Subject& subject) {
    const double time = subject.aloneTime(scenarioOf("rimea-01"));
    return {"40 m at 1.33 m/s take 26 to 34 s", std::format("{:.1f} s", time), time >= 26 && time <= 34};
}

Check imoCorridor(const Subject& subject) {
    Scenario scenario = scenarioOf("imo-01");
    const double straight = subject.aloneTime(scenario);
    const auto turn = [](Point& point) { point = Eigen::Rotation2Dd(std::numbers::pi / 4) * point; };
    auto& exit = std::get<Segment>(scenario.exits[0].shape);
    std::ranges::for_each(scenario.walkable[0].outline, turn);
    for (Point* point : {&exit.from, &exit.to, scenario.crowds[0].positions.data()}) turn(*point);
    const double slanted = subject.aloneTime(scenario);
    return {"40 m at 1 m/s take 40 s (ours: within 0.5 s, and also at 45°)",
            std::format("{:.2f} s, and {:.2f} s at 45°", straight, slanted),
            std::max(std::abs(straight - 40), std::abs(slanted - 40)) <= 0.5};
}

/// When someone first leaves the spot where they are at a time.
double firstMove(const Trial& trial, std::uint32_t id, double from) {
    std::optional<Point> spot;
    for (const Frame& frame : trial.frames) {
        const auto found = std::ranges::find(frame.ids, id);
        if (found == frame.ids.end()) break;
        const Point& position = frame.positions[found - frame.ids.begin()];
        if (frame.time <= from) spot = position;
        if (spot && (position - *spot).norm() > 0.01) return frame.time;
    }
    return HUGE_VAL;
}

/// Whether someone whose delay is over is within a metre.
bool isByAWalker(const Trial& trial, std::uint32_t id, double time) {
    const Frame& frame = *std::ranges::lower_bound(trial.frames, time, {}, &Frame::time);
    for (std::size_t i = 0; i < frame.ids.size(); ++i) {
        if (trial.record.people[frame.ids[i]].delay < time &&
            (frame.positions[i] - trial.record.people[id].start).norm() < 1)
            return true;
    }
    return false;
}

/// Each person's assigned time in x, and their start in y.
struct StartTimes {
    Series starts;
    double worst = 0;
    int aside = 0;
};

StartTimes startTimesIn(const Subject& subject, const Scenario& scenario, std::string name) {
    StartTimes times{{std::move(name)}};
    for (const Trial& trial : subject.trials(scenario, {.keepFrames = true})) {
        for (std::uint32_t id = 0; id < trial.record.people.size(); ++id) {
            const double delay = trial.record.people[id].delay;
            double start = firstMove(trial, id, 0);
            if (start < delay && isByAWalker(trial, id, start)) {
                ++times.aside;
                start = firstMove(trial, id, delay - 1);
            }
            times.starts.points.emplace_back(delay, start);
            times.worst = std::max(times.worst, std::abs(start - delay));
        }
    }
    return times;
}

Check preMovement(const Subject& subject) {
    const auto [starts, worst, aside] = startTimesIn(subject, scenarioOf("rimea-05"), "People");
    return {
        "each person starts at their own time (ours: within 0.5 s; to step aside for a walker and stand "
        "again is no start)",
        std::format("at most {:.2f} s apart; {} of {} step aside before", worst, aside, starts.points.size()),
        worst <= 0.5, Plot{"Assigned time (s)", "Start (s)", {starts}}};
}

Check preMovementOfEachKind(const Subject& subject) {
    const std::vector<std::pair<std::string, Distribution>> kinds{
        {"Fixed", 30.0},
        {"Uniform", Uniform{10, 100}},
        {"Normal", Normal{55, 20, 10, 100}},
        {"Log-normal", LogNormal{3.7, 0.5, 10, 100}}};
    Plot plot{"Assigned time (s)", "Start (s)"};
    double worst = 0;
    Box range;
    for (const auto& [name, delay] : kinds) {
        Scenario scenario = scenarioOf("rimea-05");
        scenario.crowds[0].delay = delay;
        const StartTimes times = startTimesIn(subject, scenario, name);
        worst = std::max(worst, times.worst);
        for (const Point& point : times.starts.points) range.extend(point);
        plot.series.push_back(times.starts);
    }
    return {
        "with fixed, uniform, normal and log-normal times, each person starts at their own, and within the "
        "range of 10 to 100 s (ours: within 0.5 s)",
        std::format("at most {:.2f} s apart; starts from {:.1f} to {:.1f} s", worst, range.min().y(),
                    range.max().y()),
        worst <= 0.5 && range.min().y() >= 10 && range.max().y() <= 100.5, plot};
}

Check corner(const Subject& subject, const char* file) {
    const Scenario scenario = scenarioOf(file);
    const std::vector<Segment> walls = detail::edges(scenario.walkable);
    const std::vector<Trial> trials = subject.trials(scenario, {.keepFrames = true});
    Plot plot{"x (m)", "y (m)", {{"Walls", scenario.walkable[0].outline, Series::Look::Limit}}};
    std::size_t crossings = 0;
    for (const Trial& trial : trials) {
        std::vector<std::vector<Point>> paths(trial.record.people.size());
        for (const Frame& frame : trial.frames) {
            for (std::size_t i = 0; i < frame.ids.size(); ++i) {
                std::vector<Point>& path = paths[frame.ids[i]];
                const Segment step{path.empty() ? frame.positions[i] : path.back(), frame.positions[i]};
                crossings += std::ranges::count_if(
                    walls, [&](const Segment& wall) { return detail::meet(wall, step); });
                path.push_back(step.to);
            }
        }
        for (std::size_t id = 0; &trial == trials.data() && id < paths.size(); ++id)
            plot.series.push_back({id == 0 ? "Paths, seed 1" : "", paths[id], Series::Look::Line});
    }
    const double time = meanOf(trials, &Trial::time);
    std::string measured = std::format("all are out after {:.1f} s; {} cross a wall", time, crossings);
    for (std::size_t i = 0; i < scenario.gauges.lines.size(); ++i)
        measured += std::format(
            "; {:.2f} persons/s {}",
            meanOf(trials, [=](const Trial& trial) { return trial.measures.lines[i].flow.value_or(0); }),
            scenario.gauges.lines[i].name);
    return {"all get round, and nobody crosses a wall", measured, std::isfinite(time) && crossings == 0,
            plot};
}

/// Over their whole walk, of the people of all seeds.
std::vector<double> walkedSpeeds(const Subject& subject, const char* file) {
    std::vector<double> speeds;
    for (const Trial& trial : subject.trials(scenarioOf(file))) {
        for (const Person& person : trial.record.people)
            speeds.push_back(person.distance.value_or(0) /
                             person.departure.value_or(Departure{0, HUGE_VAL}).time);
    }
    return speeds;
}

/// By Kolmogorov and Smirnov's test.
Check assignedSpeeds(std::vector<double> speeds, const std::string& distribution,
                     const std::function<double(double)>& shareBelow) {
    std::ranges::sort(speeds);
    const auto count = static_cast<double>(speeds.size());
    Series walked{"Walked", {}, Series::Look::Line};
    Series assigned{"Assigned", {}, Series::Look::Limit};
    double gap = 0;
    for (const double speed : speeds) {
        walked.points.emplace_back(speed, static_cast<double>(walked.points.size() + 1) / count);
        assigned.points.emplace_back(speed, std::clamp(shareBelow(speed), 0.0, 1.0));
        const double above = walked.points.back().y() - assigned.points.back().y();
        gap = std::max({gap, above, 1 / count - above});
    }
    const double limit = 1.63 / std::sqrt(count);
    return {std::format("speeds are {} (ours: Kolmogorov-Smirnov distance under {:.3f}, the 1 % level)",
                        distribution, limit),
            std::format("distance {:.3f}", gap), gap < limit,
            Plot{"Speed (m/s)", "Share who are slower", {walked, assigned}}};
}

Check areSpeedsOfAdults(std::vector<double> speeds) {
    return assignedSpeeds(
        std::move(speeds), "Weidmann's for adults of all ages, 1.34 ± 0.26 m/s", [](double speed) {
            return 0.5 +
                   std::erf((speed - 1.34) / 0.26 / std::numbers::sqrt2) / std::erf(std::numbers::sqrt2) / 2;
        });
}

Check adultSpeeds(const Subject& subject) {
    return areSpeedsOfAdults(walkedSpeeds(subject, "rimea-07"));
}

/// Some start near the exit, so speeds are taken once all have got going, and before anyone is out.
Check speedsInAHall(const Subject& subject) {
    std::vector<double> speeds;
    for (const Trial& trial : subject.trials(scenarioOf("iso-05"), {.until = 2.5, .keepFrames = true})) {
        const Frame& early = *std::ranges::lower_bound(trial.frames, 1.5, {}, &Frame::time);
        const Frame& late = trial.frames.back();
        std::vector<Point> before(trial.record.people.size(), Point::Zero());
        for (std::size_t i = 0; i < early.ids.size(); ++i) before[early.ids[i]] = early.positions[i];
        for (std::size_t i = 0; i < late.ids.size(); ++i)
            speeds.push_back((late.positions[i] - before[late.ids[i]]).norm() / (late.time - early.time));
    }
    return areSpeedsOfAdults(std::move(speeds));
}

Check menSpeeds(const Subject& subject) {
    return assignedSpeeds(walkedSpeeds(subject, "imo-07"), "uniform from 0.97 to 1.62 m/s",
                          [](double speed) { return (speed - 0.97) / 0.65; });
}

Check assignedExits(const Subject& subject, const char* file) {
    std::size_t people = 0;
    std::size_t right = 0;
    for (const Trial& trial : subject.trials(scenarioOf(file))) {
        for (const Person& person : trial.record.people) {
            ++people;
            right += person.departure && person.departure->exit == (person.crowd % 6 < 4 ? 0U : 1U) ? 1 : 0;
        }
    }
    return {"rooms 1-4 and 7-10 take the main exit, and the others the second",
            std::format("{} of {} people do", right, people), right == people};
}

Check closingExit(const Subject& subject) {
    const std::vector<Trial> trials = subject.trials(scenarioOf("iso-09"));
    const auto second = std::ranges::count_if(trials, [](const Trial& trial) {
        return trial.record.people[0].departure.value_or(Departure()).exit == 1;
    });
    return {"the nearer exit closes at 1 s, and the person takes the other",
            std::format("so in {} of {} runs", second, trials.size()), second == std::ssize(trials)};
}

}  // namespace

std::vector<Case> walkerCases() {
    const auto on = [](Check (*check)(const Subject&, const char*), const char* file) {
        return [=](const Subject& subject) { return check(subject, file); };
    };
    return {{"RiMEA 1", "speed in a corridor", rimeaCorridor, faults::tooSlow()},
            {"RiMEA 5", "pre-movement times", preMovement, faults::sluggish()},
            {"RiMEA 6", "round a corner", on(corner, "rimea-06"), faults::noWalls()},
            {"RiMEA 7", "assigned speeds", adultSpeeds, faults::oneSpeed()},
            {"RiMEA 10", "assigned exits", on(assignedExits, "rimea-10"), faults::nearestExitOnly()},
            {"IMO 1", "speed in a corridor", imoCorridor, faults::tooSlow()},
            {"IMO 5", "pre-movement times", preMovement, faults::sluggish()},
            {"IMO 6", "round a corner", on(corner, "imo-06"), faults::noWalls()},
            {"IMO 7", "assigned speeds", menSpeeds, faults::oneSpeed()},
            {"IMO 10", "assigned exits", on(assignedExits, "imo-10"), faults::nearestExitOnly()},
            {"ISO 1", "pre-movement times", preMovementOfEachKind, faults::sluggish()},
            {"ISO 2", "speed in a corridor", imoCorridor, faults::tooSlow()},
            {"ISO 4", "round a corner", on(corner, "iso-04"), faults::noWalls()},
            {"ISO 5", "assigned speeds", speedsInAHall, faults::oneSpeed()},
            {"ISO 8", "assigned exits", on(assignedExits, "imo-10"), faults::nearestExitOnly()},
            {"ISO 9", "an exit that closes", closingExit, faults::exitsNeverClose()}};
}

}  // namespace throng::verification
