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

Check preMovement(const Subject& subject) {
    Series starts{"People"};
    double worst = 0;
    int aside = 0;
    for (const Trial& trial : subject.trials(scenarioOf("rimea-05"), {.keepFrames = true})) {
        for (std::uint32_t id = 0; id < trial.record.people.size(); ++id) {
            const double delay = trial.record.people[id].delay;
            double start = firstMove(trial, id, 0);
            if (start < delay && isByAWalker(trial, id, start)) {
                ++aside;
                start = firstMove(trial, id, delay - 1);
            }
            starts.points.emplace_back(delay, start);
            worst = std::max(worst, std::abs(start - delay));
        }
    }
    return {
        "each person starts at their own time (ours: within 0.5 s; to step aside for a walker and stand "
        "again is no start)",
        std::format("at most {:.2f} s apart; {} of {} step aside before", worst, aside, starts.points.size()),
        worst <= 0.5, Plot{"Assigned time (s)", "Start (s)", {starts}}};
}

Check corner(const Subject& subject) {
    const Scenario scenario = scenarioOf("rimea-06");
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
    return {"all get round, and nobody crosses a wall",
            std::format("all are out after {:.1f} s; {} cross a wall", time, crossings),
            std::isfinite(time) && crossings == 0, plot};
}

/// By Kolmogorov and Smirnov's test, over the people of all seeds.
Check assignedSpeeds(const Subject& subject, const char* file, const std::string& distribution,
                     const std::function<double(double)>& shareBelow) {
    std::vector<double> speeds;
    for (const Trial& trial : subject.trials(scenarioOf(file))) {
        for (const Person& person : trial.record.people)
            speeds.push_back(person.distance.value_or(0) /
                             person.departure.value_or(Departure{0, HUGE_VAL}).time);
    }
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

Check adultSpeeds(const Subject& subject) {
    return assignedSpeeds(
        subject, "rimea-07", "Weidmann's for adults of all ages, 1.34 ± 0.26 m/s", [](double speed) {
            return 0.5 +
                   std::erf((speed - 1.34) / 0.26 / std::numbers::sqrt2) / std::erf(std::numbers::sqrt2) / 2;
        });
}

Check menSpeeds(const Subject& subject) {
    return assignedSpeeds(subject, "imo-07", "uniform from 0.97 to 1.62 m/s",
                          [](double speed) { return (speed - 0.97) / 0.65; });
}

Check assignedExits(const Subject& subject) {
    std::size_t people = 0;
    std::size_t right = 0;
    for (const Trial& trial : subject.trials(scenarioOf("rimea-10"))) {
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
    return {{"RiMEA 1", "speed in a corridor", rimeaCorridor, faults::tooSlow()},
            {"RiMEA 5", "pre-movement times", preMovement, faults::sluggish()},
            {"RiMEA 6", "round a corner", corner, faults::noWalls()},
            {"RiMEA 7", "assigned speeds", adultSpeeds, faults::oneSpeed()},
            {"RiMEA 10", "assigned exits", assignedExits, faults::nearestExitOnly()},
            {"IMO 1", "speed in a corridor", imoCorridor, faults::tooSlow()},
            {"IMO 7", "assigned speeds", menSpeeds, faults::oneSpeed()},
            {"ISO 9", "an exit that closes", closingExit, faults::exitsNeverClose()}};
}

}  // namespace throng::verification
