#include "analysis/verification/gate_runs.hpp"

#include <tbb/parallel_for.h>

#include <cmath>
#include <format>
#include <numbers>

#include "analysis/verification/passage_runs.hpp"
#include "analysis/verification/trial.hpp"

// The real figures of both series are those of PedestrianDynamics/jupedsim-dakota-calibration at aa5f8c7.

namespace throng::verification {
namespace {

Region halfDisc(double radius) {
    constexpr int kSides = 32;
    Ring ring;
    for (int k = 0; k <= kSides; ++k)
        ring.emplace_back(radius * std::cos(std::numbers::pi * k / kSides),
                          radius * std::sin(std::numbers::pi * k / kSides));
    return {{ring}};
}

GateRun wideGate(double width, GateFigures real) {
    const std::string name = std::format("gate-{:.0f}", 100 * width);
    return {name,
            {.name = name,
             .walkable = rectangle({Point(-10, -9), Point(10, 10)}),
             .obstacles = {rectangle({Point(-10, -1), Point(-width / 2, 0)}),
                           rectangle({Point(width / 2, -1), Point(10, 0)})},
             .exits = {{"end", Segment{{-10, -9}, {10, -9}}}},
             .crowds = {{.name = "crowd",
                         .count = 350,
                         .area = halfDisc(8.618),
                         .speed = kParticipantsSpeed,
                         .urgency = kWideGateUrgency}},
             .gauges = {.areas = {{"before", rectangle({Point(-1.4, 0.1), Point(1.4, 2.1)})}}}},
            real};
}

/// The gate of gate.json behind a corridor of another width, in which people start at up to 3 persons/m².
GateRun queue(double width, int people, bool urged, GateFigures real) {
    const double half = width / 2;
    const double length = std::max(5.9, people / (3 * width));
    Scenario scenario = scenarioOf("gate");
    scenario.name = std::format("{}-{:.0f}", urged ? "urged" : "calm", 100 * width);
    for (Point& corner : scenario.walkable[0].outline) {
        if (corner.y() >= 0 && std::abs(corner.x()) > 0.5)
            corner = {std::copysign(half, corner.x()), corner.y() > 0 ? length + 1 : 0};
    }
    scenario.crowds = {{.name = "queue",
                        .count = people,
                        .area = rectangle({Point(-half, 0), Point(half, length)}),
                        .urgency = urged ? 1 : 0}};
    scenario.gauges = {.areas = {{"before", rectangle({Point(0.05 - half, 0.5), Point(half - 0.05, 2.5)})}}};
    return {scenario.name, scenario, real};
}

}  // namespace

std::vector<GateRun> wideGateRuns() {
    return {wideGate(2.4, {6.07, 5.57}), wideGate(3.6, {8.96, 4.83}), wideGate(5, {13.82, 4.09})};
}

std::vector<GateRun> queueRuns() {
    return {queue(1.2, 63, true, {1.26, 5.55}),  queue(4.5, 42, true, {1.12, 1.55}),
            queue(5.6, 75, true, {1.21, 2.10}),  queue(1.2, 63, false, {1.00, 2.61}),
            queue(4.5, 42, false, {1.07, 1.59}), queue(5.6, 75, false, {1.16, 2.34})};
}

GateRun packedQueueRun() {
    return {"packed", scenarioOf("gate"), {1.16, 7.33}};
}

GateFigures rerun(const Scenario& scenario, int seeds) {
    std::vector<GateFigures> runs(seeds);
    tbb::parallel_for(0, seeds, [&](int i) {
        Scenario seeded = scenario;
        seeded.seed += i;
        const Paths paths = pathsOf(seeded);
        const std::vector<double> crossings = crossingTimes(paths, 1);
        runs[i] = {flowOf(crossings), densityIn(bounds(scenario.gauges.areas.at(0).area), paths, crossings)};
    });
    GateFigures mean;
    for (const auto& [flow, density] : runs)
        mean = {mean.flow + flow / seeds, mean.density + density / seeds};
    return mean;
}

}  // namespace throng::verification
