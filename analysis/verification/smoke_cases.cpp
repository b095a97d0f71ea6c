// ISO 20414's tests of what smoke does to people.

#include <array>
#include <cmath>
#include <format>

#include "analysis/verification/check.hpp"

namespace throng::verification {
namespace {

Check speedInSmoke(const Subject& subject) {
    Series byHand{"By hand", {}, Series::Look::Line};
    Series simulated{"Simulated"};
    double worst = 0;
    for (const double speed : {1.25, 1.0, 0.75, 0.5, 0.25}) {
        for (const double extinction : {0.5, 1.0, 3.0, 7.5, 10.0}) {
            Scenario scenario = scenarioOf("iso-18");
            scenario.crowds[0].speed = speed;
            scenario.smoke[0].extinction = extinction;
            const double expected = 100 / (speed * (1 - 0.057 * extinction / 0.706));
            const double time = subject.aloneTime(scenario);
            worst = std::max(worst, std::abs(time / expected - 1));
            if (speed != 1.25) continue;
            byHand.points.emplace_back(extinction, expected);
            simulated.points.emplace_back(extinction, time);
        }
    }
    return {std::format("100 m at 1.25 m/s, with an extinction of 0.5, 1, 3, 7.5 and 10 /m, take {} s; "
                        "likewise at 0.25 to 1 m/s (ours: within 2 %)",
                        listed(byHand, 1)),
            std::format("{} s; at most {:.2f} % off at any speed", listed(simulated, 1), 100 * worst),
            worst <= 0.02, Plot{"Extinction (1/m)", "Time (s)", {byHand, simulated}}};
}

Check incapacitation(const Subject& subject) {
    struct Hazard {
        SmokeSource air;
        double byHand = 0;
    };
    const std::array<Hazard, 5> hazards{{{{.coPpm = 1000, .co2Percent = 2, .o2Percent = 15}, 981.7},
                                         {{.coPpm = 0, .co2Percent = 0, .o2Percent = 12}, 1666.3},
                                         {{.coPpm = 1000, .co2Percent = 0, .o2Percent = 21}, 1692.8},
                                         {{.coPpm = 1000, .co2Percent = 3.43, .o2Percent = 21}, 846.5},
                                         {{.temperature = 150}, 119.8}}};
    Series expected;
    Series times;
    bool agrees = true;
    for (const auto& [air, byHand] : hazards) {
        Scenario scenario = scenarioOf("iso-19");
        scenario.smoke = {air};
        const Outcome outcome =
            subject.trials(scenario, {.seeds = 1, .until = byHand}).front().record.outcome;
        const double time =
            outcome.endTime / (air.temperature ? outcome.doses.at(0).heat : outcome.doses.at(0).gases);
        expected.points.emplace_back(0, byHand);
        times.points.emplace_back(0, time);
        agrees = agrees && isWithin(0.02, time, byHand);
    }
    return {std::format("in four mixtures of CO, CO2 and O2, and at 150 °C, someone who stands has a dose of "
                        "1 after {} s (ours: within 2 %)",
                        listed(expected, 1)),
            listed(times, 1) + " s", agrees};
}

Fault thinSmoke() {
    return {"smoke is a tenth too thin", [](Scenario& scenario) {
                for (SmokeSource& source : scenario.smoke) {
                    for (std::optional<double>* value : {&source.extinction, &source.coPpm}) {
                        if (*value) **value *= 0.9;
                    }
                }
            }};
}

}  // namespace

std::vector<Case> smokeCases() {
    return {{"ISO 18", "speed in smoke", speedInSmoke, thinSmoke()},
            {"ISO 19", "incapacitation by gases and heat", incapacitation, thinSmoke()}};
}

}  // namespace throng::verification
