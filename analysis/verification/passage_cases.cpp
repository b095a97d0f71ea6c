// The Hermes runs through corridors and round corners, one by one and as means.

#include <cmath>
#include <format>

#include "analysis/verification/check.hpp"
#include "analysis/verification/faults.hpp"
#include "analysis/verification/passage_runs.hpp"

namespace throng::verification {
namespace {

constexpr int kPassageSeeds = 3;

struct Comparison {
    const PassageRun* run;
    Rerun simulated;
};

Rerun rerunOf(const Subject& subject, const PassageRun& run) {
    return rerun(subject.adapted(run.scenario()), run.passage(), kPassageSeeds);
}

std::vector<Comparison> comparisonsOf(const Subject& subject, Use use) {
    std::vector<Comparison> comparisons;
    for (const PassageRun& run : passageRuns()) {
        if (run.use == use) comparisons.push_back({&run, rerunOf(subject, run)});
    }
    return comparisons;
}

double meanOver(const std::vector<Comparison>& comparisons,
                const std::function<double(const Comparison&)>& valueOf) {
    double sum = 0;
    for (const Comparison& comparison : comparisons) sum += valueOf(comparison);
    return sum / static_cast<double>(comparisons.size());
}

/// Near its capacity, simulated counterflow runs too freely and then breaks down too far.
bool isDenseCounterflow(const PassageRun& run) {
    return run.streams.size() > 1 && run.real.density > 1.5;
}

Check oneRun(const Subject& subject, const PassageRun& run) {
    const PassageFigures own = rerunOf(subject, run).figures;
    const auto figures = [](const PassageFigures& of) {
        return std::format("{:.2f} persons/s; {:.2f} m/s at {:.2f} persons/m²", of.flow, of.speed,
                           of.density);
    };
    const double error = (Eigen::Array3d(own.flow / run.real.flow, own.density / run.real.density,
                                         own.speed / run.real.speed) -
                          1)
                             .abs()
                             .maxCoeff() /
                         0.2;
    Check check{figures(run.real) + " (ours: each within 20 %, since the real run is a single one; 3 seeds)",
                figures(own), error <= 1};
    if (isDenseCounterflow(run)) judgeShortfall(check, error, 2.5);
    return check;
}

Check densityAndSpeed(const Subject& subject, Use use) {
    const std::vector<Comparison> comparisons = comparisonsOf(subject, use);
    const auto errorIn = [&](double PassageFigures::* figure) {
        return 100 * meanOver(comparisons, [=](const Comparison& one) {
                   return std::abs(one.simulated.figures.*figure / one.run->real.*figure - 1);
               });
    };
    Plot plot{"Density (1/m²)", "Speed (m/s)", {{"Throng"}, {"Measured"}}};
    for (const auto& [run, simulated] : comparisons) {
        plot.series[0].points.emplace_back(simulated.figures.density, simulated.figures.speed);
        plot.series[1].points.emplace_back(run->real.density, run->real.speed);
    }
    const Eigen::Array3d errors(errorIn(&PassageFigures::flow), errorIn(&PassageFigures::density),
                                errorIn(&PassageFigures::speed));
    Check check{std::format("the flow, density and speed of {} runs (ours: mean errors up to 7 %)",
                            comparisons.size()),
                std::format("{:.1f}, {:.1f} and {:.1f} %", errors[0], errors[1], errors[2]),
                errors.maxCoeff() <= 7, plot};
    if (use == Use::SetAside) judgeShortfall(check, errors.maxCoeff() / 7, 2);
    return check;
}

Check wallsAndTurning(const Subject& subject, Use use) {
    const std::vector<Comparison> comparisons = comparisonsOf(subject, use);
    const double atWall =
        meanOver(comparisons, [](const Comparison& one) { return one.simulated.figures.atWall; });
    const double turning =
        meanOver(comparisons, [](const Comparison& one) { return one.simulated.figures.turning; });
    const double realTurning =
        meanOver(comparisons, [](const Comparison& one) { return one.run->real.turning; });
    const auto figures = [](double share, double degrees) {
        return std::format("{:.1f} % of the time at walls; turning {:.1f}°/s", 100 * share, degrees);
    };
    return {figures(meanOver(comparisons, [](const Comparison& one) { return one.run->real.atWall; }),
                    realTurning) +
                " (ours: under 5 %, and within a quarter)",
            figures(atWall, turning), atWall < 0.05 && isWithin(0.25, turning, realTurning)};
}

Check maps(const Subject& subject, Use use) {
    Check check{
        "people are where the real ones were (ours: on average up to 15 % of the person-time is misplaced)",
        "the tracks of the runs are not at hand"};
    double sum = 0;
    for (const PassageRun& run : passageRuns()) {
        if (run.use != use || subject.tracks == nullptr || !subject.tracks->contains(run.name)) continue;
        Occupancy real;
        addOccupancy(subject.tracks->at(run.name), run.passage(), real);
        const MapPair& pair = check.maps.emplace_back(run.name, run.passage(), sharesOf(real),
                                                      sharesOf(rerunOf(subject, run).occupancy));
        sum += misplaced(pair.real, pair.simulated);
    }
    if (check.maps.empty()) return check;
    const double mean = sum / static_cast<double>(check.maps.size());
    check.measured = std::format("{:.1f} % over {} of the {} runs", 100 * mean, check.maps.size(),
                                 std::ranges::count(passageRuns(), use, &PassageRun::use));
    check.passed = mean <= 0.15;
    if (use == Use::SetAside) judgeShortfall(check, mean / 0.15, 1.1);
    return check;
}

const char* nameOf(Use use) {
    return use == Use::Fitted ? "fitted" : "set aside";
}

const char* kindOf(const PassageRun& run) {
    if (run.passage().bends) return "a corner";
    return run.streams.size() > 1 ? "counterflow" : "a corridor";
}

}  // namespace

std::vector<Case> passageCases() {
    std::vector<Case> cases;
    for (const Use use : {Use::Fitted, Use::SetAside}) {
        const auto add = [&](const char* name, Check (*check)(const Subject&, Use), const Fault& fault) {
            cases.push_back({std::format("{}, {}", name, nameOf(use)), "corridors, counterflow and corners",
                             [=](const Subject& subject) { return check(subject, use); }, fault});
        };
        add("Density and speed", densityAndSpeed, faults::tooSlow());
        add("Walls and turning", wallsAndTurning, faults::scrapingWalls());
        add("Maps", maps, faults::scrapingWalls());
    }
    for (const PassageRun& run : passageRuns()) {
        cases.push_back({"Experiment " + run.name, std::format("{}; {}", kindOf(run), nameOf(run.use)),
                         [&run](const Subject& subject) { return oneRun(subject, run); },
                         run.real.density > 1.4 ? faults::noBodies() : faults::oneSpeed()});
    }
    return cases;
}

}  // namespace throng::verification
