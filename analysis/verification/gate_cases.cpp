// Crowds that queue at a gate.

#include <cmath>
#include <format>

#include "analysis/verification/check.hpp"
#include "analysis/verification/faults.hpp"
#include "analysis/verification/gate_runs.hpp"
#include "core/scenario/names.hpp"

namespace throng::verification {
namespace {

Check gateSeries(const Subject& subject, const std::vector<GateRun>& runs, const GateFigures& limits) {
    constexpr int kSeeds = 10;
    const auto figures = [](const GateRun& run, const GateFigures& of) {
        return std::format("{} {:.2f} at {:.2f}", run.name, of.flow, of.density);
    };
    Series real{"Measured"};
    Series simulated{"Throng"};
    std::vector<std::string> wanted;
    std::vector<std::string> found;
    Eigen::Array2d errors = Eigen::Array2d::Zero();
    for (const GateRun& run : runs) {
        const GateFigures own = rerun(subject.adapted(run.scenario), kSeeds);
        errors += (Eigen::Array2d(own.flow / run.real.flow, own.density / run.real.density) - 1).abs() /
                  runs.size();
        wanted.push_back(figures(run, run.real));
        found.push_back(figures(run, own));
        real.points.emplace_back(run.real.density, run.real.flow);
        simulated.points.emplace_back(own.density, own.flow);
    }
    return {std::format("persons/s at persons/m²: {} (ours: mean errors up to {:.0f} % in flow and {:.0f} % "
                        "in density; {} seeds)",
                        detail::joined(wanted, ", "), 100 * limits.flow, 100 * limits.density, kSeeds),
            std::format("{:.1f} % and {:.1f} %: {}", 100 * errors[0], 100 * errors[1],
                        detail::joined(found, ", ")),
            errors[0] <= limits.flow && errors[1] <= limits.density,
            Plot{"Density (1/m²)", "Flow (1/s)", {simulated, real}}};
}

}  // namespace

std::vector<Case> gateCases() {
    return {{"Wide gates", std::format("2.4, 3.6 and 5 m, with an urgency of {}; fitted", kWideGateUrgency),
             [](const Subject& subject) { return gateSeries(subject, wideGateRuns(), {0.1, 0.15}); },
             faults::noUrgency()},
            {"Urgency", "urged and calm queues in corridors of 1.2, 4.5 and 5.6 m; fitted",
             [](const Subject& subject) { return gateSeries(subject, queueRuns(), {0.08, 0.15}); },
             faults::noUrgency()}};
}

}  // namespace throng::verification
