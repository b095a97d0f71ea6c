#include <benchmark/benchmark.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <format>
#include <fstream>

#include "core/scenario/scenario_file.hpp"
#include "tests/analysis/fds_writing.hpp"
#include "tests/support/scenes.hpp"

namespace throng::test {
namespace {

namespace fs = std::filesystem;

fs::path makeFolder() {
    fs::path folder = fs::temp_directory_path() / std::format("throng-bench-{}", getpid());
    fs::create_directories(folder);
    return folder;
}

/// Times a command of `throng` from start to exit, and reports the peak memory of its process. That peak
/// includes what this process holds at the fork, which is why these benchmarks run before those of the step.
/// The input's folder takes the results, and is deleted.
void timeOnFile(benchmark::State& state, const fs::path& input, const std::string& flags,
                const std::string& verb) {
    const fs::path folder = input.parent_path();
    const std::string command =
        std::format(R"(exec "$0" {} "$2" --out "$1" --quiet 2>/dev/null {})", verb, flags);
    rusage usage{};
    int status = 0;
    for ([[maybe_unused]] auto iteration : state) {
        const pid_t child = fork();
        if (child == 0) {
            execl("/bin/sh", "sh", "-c", command.c_str(), THRONG_PROGRAM, folder.c_str(), input.c_str(),
                  nullptr);
            _exit(1);
        }
        wait4(child, &status, 0, &usage);
    }
    if (WEXITSTATUS(status) == 0 || WEXITSTATUS(status) == 3) {
        state.counters["peak_MB"] = static_cast<double>(usage.ru_maxrss) / 1000;
        if (verb == "run")
            state.counters["history_MB"] =
                static_cast<double>(fs::file_size(folder / "history.throng")) / 1e6;
    } else {
        state.SkipWithError("throng failed");
    }
    fs::remove_all(folder);
}

void timeProgram(benchmark::State& state, const Scenario& scenario, const std::string& flags,
                 const std::string& verb = "run") {
    const fs::path file = makeFolder() / "scenario.json";
    std::ofstream(file) << toJson(scenario);
    timeOnFile(state, file, flags, verb);
}

/// 10,000 people, each followed along a corridor for 1,000 frames.
void analyzeTenMillionRows(benchmark::State& state) {
    const fs::path file = makeFolder() / "tracks.txt";
    std::ofstream out(file);
    for (int person = 0; person < 10'000; ++person) {
        for (int step = 0; step < 1000; ++step)
            out << std::format("{} {} {} {}\n", person, person + step, 5 * step, person * 137 % 2000);
    }
    out.close();
    timeOnFile(state, file, "--unit cm --fps 25 --line 25,0,25,20 --area 20,5,30,15", "analyze");
}

/// An upper bound on the time until it is ready to step: it also writes the results of the first step.
void setUpLongSite(benchmark::State& state) {
    if (const auto scenario = realPlan("aknz_evac")) {
        timeProgram(state, *scenario, "--no-images --until 0.1");
    } else {
        state.SkipWithMessage("the third-party plans are absent");
    }
}

void memoryOfRun(benchmark::State& state) {
    timeProgram(state, hall(100'000, 1), std::format("--no-images --until {}", state.range(0)));
}

/// 500 frames of a million values, over the 200 s of a run and again for its map of ASET.
void runInTwoGigabytesOfSlices(benchmark::State& state) {
    const fs::path index = makeFolder() / "fire.smv";
    FdsCase fire(index);
    fire.addMesh(evenNodes(0, 100, 1000), evenNodes(0, 100, 1000));
    fire.addSlice(
        {[](double x, double, double, double time) { return x * time / 20'000; }, evenNodes(0, 200, 499)});
    Scenario scenario{
        .room = Room{100, 100}, .crowds = {crowdIn("visitors", 500)}, .smoke = {{.fds = index}}};
    scenario.crowds[0].delay = Uniform{0, 200};
    timeProgram(state, scenario, "--no-images --until 200");
}

void studyOfFiftyRuns(benchmark::State& state) {
    timeProgram(state, fourDoorRoom(), "--runs 50", "compare");
}

/// The command of docs/report.md.
void reportOfTowerInSmoke(benchmark::State& state) {
    const std::string smoke =
        R"(smoke=[{"level": "level 3", "extinction": 0.5, "co_ppm": 300, "from_s": 150}])";
    timeProgram(state,
                loadScenario("data/scenarios/tower.json", {"model.set=design", "detection_s=60", smoke}),
                "--runs 100", "report");
}

/// With the fresh seeds of its finalists.
void studyOfExitPositions(benchmark::State& state) {
    timeProgram(state, loadScenario("data/scenarios/room.json", {"crowds.visitors.count=300"}),
                std::format("--positions 24 --runs 20 {}", state.range(0) != 0 ? "" : "--no-images"),
                "sweep");
}

void once(benchmark::Benchmark* entry) {
    entry->UseRealTime()->Iterations(1)->Unit(benchmark::kMillisecond);
}

BENCHMARK(studyOfFiftyRuns)->Apply(once)->Repetitions(3)->ReportAggregatesOnly();
BENCHMARK(studyOfExitPositions)
    ->ArgName("images")
    ->Arg(1)
    ->Arg(0)
    ->Apply(once)
    ->Repetitions(3)
    ->ReportAggregatesOnly();
BENCHMARK(analyzeTenMillionRows)->Apply(once);
BENCHMARK(runInTwoGigabytesOfSlices)->Apply(once);
BENCHMARK(reportOfTowerInSmoke)->Apply(once);
BENCHMARK(setUpLongSite)->Apply(once);
BENCHMARK(memoryOfRun)->ArgName("seconds")->Arg(20)->Arg(200)->Apply(once);

}  // namespace
}  // namespace throng::test
