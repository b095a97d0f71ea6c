// One timed run for tests/peers/speed.py, as: throng-stepper SCENARIO SECONDS THREADS [HISTORY]
// With a history to write, it also records the frames and computes the fields. With THRONG_AVX2 set, it
// leaves AVX-512 unused.

#include <sys/resource.h>
#include <tbb/task_arena.h>

#include <hwy/targets.h>
#include <chrono>
#include <format>
#include <iostream>

#include "analysis/fields/recorder.hpp"
#include "core/scenario/scenario_file.hpp"
#include "core/simulation/run.hpp"

namespace {

using namespace throng;

/// Seconds since the last call.
double lap() {
    static auto last = std::chrono::steady_clock::now();
    const auto before = std::exchange(last, std::chrono::steady_clock::now());
    return std::chrono::duration<double>(last - before).count();
}

void print(const char* name, auto value) {
    std::cout << std::format("{} {}\n", name, value);
}

void record(Simulation& simulation, double until, const std::filesystem::path& file) {
    Recorder recorder(file, simulation.record(), {});
    const double stepping = run(simulation, {.until = until, .frames = &recorder});
    const Fields fields = recorder.finishFields();
    print("step_s", stepping);
    print("recording_s", lap() - stepping);
    print("bytes_per_sample", static_cast<double>(file_size(file)) / fields.samples.values.sum());
}

}  // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    if (std::getenv("THRONG_AVX2") != nullptr) hwy::DisableTargets(HWY_AVX2 - 1);  // NOLINT(*-mt-unsafe)
    const double until = std::stod(arguments.at(1));
    tbb::task_arena(std::stoi(arguments.at(2))).execute([&] {
        lap();
        Simulation simulation{World(loadScenario(arguments.at(0)))};
        print("set_up_s", lap());
        if (arguments.size() > 3) {
            record(simulation, until, arguments[3]);
        } else {
            print("step_s", run(simulation, {.until = until}));
        }
        print("simulated_s", simulation.time());
        print("person_steps", simulation.record().outcome.agentSteps);
    });
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    print("peak_bytes", 1024 * usage.ru_maxrss);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
