#include "analysis/verification/trial.hpp"

#include <tbb/parallel_for.h>

#include <cmath>

#include "analysis/measures/evacuation.hpp"
#include "analysis/measures/gauge_readers.hpp"
#include "core/scenario/scenario_file.hpp"
#include "core/simulation/run.hpp"

namespace throng::verification {
namespace {

/// Lines and areas alone, which cost far less than the fields.
class Gauging {
public:
    explicit Gauging(const RunRecord& record)
        : kinematics_(std::max(1L, std::lround(0.2 / record.frameInterval))),
          lines_(record),
          areas_(record.scenario.gauges.areas) {}

    void add(const Frame& frame) {
        lines_.add(frame);
        kinematics_.add(frame, count_);
    }

    Measures finish() {
        kinematics_.finish(count_);
        return {times_, lines_.measures(-HUGE_VAL, HUGE_VAL), areas_.measures()};
    }

private:
    detail::Kinematics kinematics_;
    detail::LineCounter lines_;
    detail::AreaWatcher areas_;

    std::vector<double> times_;
    detail::Kinematics::Take count_ = [this](const Frame& frame, detail::Velocities velocities) {
        times_.push_back(frame.time);
        areas_.add(frame, velocities, nullptr);
    };
};

struct Film final : FrameSink {
    std::vector<Frame> frames;
    void add(const Frame& frame) override { frames.push_back(frame); }
};

}  // namespace

const std::map<std::string, std::string>& scenarioFiles() {
    static const std::map<std::string, std::string> files{
#include "scenario_files.inc"
    };
    return files;
}

Scenario scenarioOf(const std::string& name, const std::vector<std::string>& overrides) {
    return parseScenario(scenarioFiles().at(name), {}, overrides);
}

double Trial::time() const {
    return summarise(record).time.value_or(HUGE_VAL);
}

std::vector<Trial> runTrials(const Scenario& scenario, const TrialPlan& plan) {
    const World world(scenario);
    const bool watched = plan.keepFrames || scenario.gauges != Gauges();
    std::vector<Trial> trials(plan.seeds);
    tbb::parallel_for(0, plan.seeds, [&](int i) {
        Simulation simulation(world, plan.firstSeed + i);
        Film film;
        run(simulation, {.until = plan.until, .frames = watched ? &film : nullptr});
        trials[i].record = simulation.record();
        Gauging gauging(trials[i].record);  // afterwards, since a line near an exit needs the departures
        for (const Frame& frame : film.frames) gauging.add(frame);
        trials[i].measures = gauging.finish();
        if (plan.keepFrames) trials[i].frames = std::move(film.frames);
    });
    return trials;
}

Measures measuresOf(HistoryReader& history) {
    Gauging gauging(history.record());
    history.seek(0);
    for (Frame frame; history.next(frame);) gauging.add(frame);
    return gauging.finish();
}

AreaState stateBetween(const Measures& measures, double from, double to) {
    Point density = Point::Zero();  // sum and count
    Point speed = Point::Zero();
    for (std::size_t i = 0; i < measures.times.size(); ++i) {
        if (measures.times[i] < from || measures.times[i] > to) continue;
        const AreaState& state = measures.areas.at(0).states[i];
        density += Point(state.density, 1);
        if (state.speed) speed += Point(*state.speed, 1);
    }
    return {density.x() / density.y(), speed.x() / speed.y()};
}

AreaState steadyState(const Measures& measures) {
    const auto& crossings = measures.lines.at(0).crossings;
    return stateBetween(measures, crossings.at(crossings.size() / 5).time,
                        crossings.at(9 * crossings.size() / 10).time);
}

double speedFrom(const std::vector<Trial>& trials, double from) {
    return meanOf(trials, [=](const Trial& trial) {
        return stateBetween(trial.measures, from, HUGE_VAL).speed.value_or(0);
    });
}

}  // namespace throng::verification
