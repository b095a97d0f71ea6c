#include <benchmark/benchmark.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "core/scenario/random.hpp"
#include "core/simulation/run.hpp"
#include "tests/support/scenes.hpp"

namespace throng::test {
namespace {

/// Whole steps, with sorting, routing, walls and exits. Set-up is not timed.
void timeSteps(benchmark::State& state, const Scenario& scenario, std::optional<double> until, int threads) {
    const World world(scenario);
    double seconds = 0;
    double steps = 0;
    for ([[maybe_unused]] auto iteration : state) {
        Simulation simulation(world);
        const double elapsed =
            tbb::task_arena(threads).execute([&] { return run(simulation, {.until = until}); });
        state.SetIterationTime(elapsed);
        seconds += elapsed;
        steps += static_cast<double>(simulation.record().outcome.agentSteps);
    }
    state.counters["ns_per_person_step"] = 1e9 * seconds / steps;
    if (until) state.counters["times_real_time"] = *until / seconds;
}

void stepReynolds(benchmark::State& state) {
    Scenario scenario = hall(10'000, static_cast<double>(state.range(0)));
    scenario.model = {"reynolds"};
    timeSteps(state, scenario, 30, static_cast<int>(state.range(1)));
}

void stepBuilding(benchmark::State& state) {
    if (const auto scenario = realPlan("BUW")) {
        timeSteps(state, *scenario, {}, 1);
    } else {
        state.SkipWithMessage("the third-party plans are absent");
    }
}

/// 10,000 people among pillars.
Scenario pillaredHall(int pillarsEachWay) {
    const double side = 4.0 * pillarsEachWay;
    Scenario scenario = hall(10'000, 10'000 / (side * side));
    detail::Random random(1);
    for (int x = 0; x < pillarsEachWay; ++x) {
        for (int y = 0; y < pillarsEachWay; ++y) {
            const Point centre = 4 * Point(x, y) + Point(2, 2) + 0.5 * random.inDisc();
            scenario.obstacles.push_back(rectangle({centre - Point(0.3, 0.3), centre + Point(0.3, 0.3)}));
        }
    }
    return scenario;
}

void setUpPillaredHall(benchmark::State& state) {
    const Scenario scenario = pillaredHall(static_cast<int>(state.range(0)));
    for ([[maybe_unused]] auto iteration : state)
        benchmark::DoNotOptimize(Simulation(World(scenario)).remaining());
    state.counters["vertices"] = 4.0 * static_cast<double>(scenario.obstacles.size());
}

/// Other programs on the machine only ever add time, so the fastest repeat is shown beside the median.
void repeated(benchmark::Benchmark* entry) {
    entry->UseManualTime()->Iterations(1)->Repetitions(9)->ReportAggregatesOnly()->Unit(
        benchmark::kMillisecond);
    entry->ComputeStatistics("min",
                             [](const std::vector<double>& values) { return std::ranges::min(values); });
}

BENCHMARK(stepReynolds)
    ->ArgNames({"per_m2", "threads"})
    ->Args({1, 1})
    ->Args({1, 2})
    ->Args({3, 2})
    ->Apply(repeated);
BENCHMARK(stepBuilding)->Apply(repeated);
BENCHMARK(setUpPillaredHall)
    ->Arg(50)
    ->Arg(158)
    ->Arg(353)
    ->Iterations(1)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace throng::test
