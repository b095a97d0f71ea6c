#include <benchmark/benchmark.h>

#include <QElapsedTimer>
#include <QEventLoop>
#include <algorithm>
#include <fstream>

#include "core/scenario/scenario_file.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/towers.hpp"

namespace throng::test {
namespace {

double milliseconds(const QElapsedTimer& timer) {
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

/// Runs the event loop until `done`, and returns the longest time that it went without answering a timer.
double longestStall(const std::function<bool()>& done) {
    QEventLoop loop;
    QElapsedTimer gap;
    double longest = 0;
    QTimer pulse;
    pulse.setTimerType(Qt::PreciseTimer);
    QObject::connect(&pulse, &QTimer::timeout, [&] {
        longest = std::max(longest, milliseconds(gap));
        gap.start();
        if (done()) loop.quit();
    });
    gap.start();
    pulse.start(2);
    loop.exec();
    return longest;
}

double stallUntilSettled() {
    Lull lull;
    return longestStall([&] { return lull.hasCome(); });
}

/// From the call of `ask` until a frame for which `isAnswer` holds is on the screen.
double timeToScreen(gui::PlanView& view, const std::function<void()>& ask,
                    const std::function<bool()>& isAnswer) {
    QEventLoop loop;
    bool painted = false;
    QObject::connect(&view, &gui::PlanView::painted, &loop, [&] { painted = isAnswer(); });
    QObject::connect(&view, &gui::PlanView::frameSwapped, &loop, [&] {
        if (painted) loop.quit();
    });
    QElapsedTimer timer;
    timer.start();
    ask();
    loop.exec();
    return milliseconds(timer);
}

/// The frames a second that show a new moment, over 5 s of a replay in real time.
template <typename View>
double replayRate(Driver& user, View& view) {
    gui::Results& results = user.workspace().results;
    user.select("Replay speed", "1×");
    results.setTime(5);
    user.settle();
    int shown = 0;
    const QObject counter;
    QObject::connect(&view, &View::painted, &counter, [&, last = 0.0]() mutable {
        shown += std::exchange(last, results.moment()->time) != results.moment()->time ? 1 : 0;
    });
    QElapsedTimer timer;
    timer.start();
    user.choose("Play");
    longestStall([&] { return results.time() > 10; });
    user.choose("Play");
    return 1000 * shown / milliseconds(timer);
}

void measureReplay(benchmark::State& state, Driver& user) {
    gui::Results& results = user.workspace().results;
    std::vector<double> scrubs;
    std::vector<double> frames;
    for (int i = 1; i <= 25; ++i) {
        const double time = (i * 11 % 26) * 0.8;  // hops back and forth over the first 20 s
        scrubs.push_back(timeToScreen(
            user.view(), [&] { results.setTime(time); }, [&] { return results.moment()->time == time; }));
        frames.push_back(timeToScreen(user.view(), [&] { user.view().refresh(); }, [] { return true; }));
    }
    state.counters["frame_ms"] = median(frames);
    state.counters["scrub_ms"] = median(scrubs);

    state.counters["replay_fps"] = replayRate(user, user.view());
    user.select("Heatmap", "Live density");
    state.counters["live_replay_fps"] = replayRate(user, user.view());
    user.select("Heatmap", "Mean density");
}

/// A hall at 1 person/m² is opened, run for 30 s, analysed again, replayed over its density, and its history
/// opened.
void window(benchmark::State& state) {
    const QTemporaryDir folder;
    std::ofstream(folder.filePath("hall.json").toStdString())
        << toJson(hall(static_cast<int>(state.range(0)), 1));
    for ([[maybe_unused]] auto iteration : state) {
        Driver user;
        gui::Workspace& workspace = user.workspace();
        user.window().open(folder.filePath("hall.json"));
        const double loading = stallUntilSettled();

        user.select("Run speed", "Fastest");
        user.choose("Run");
        state.counters["run_stall_ms"] = longestStall([&] { return workspace.runner.progress().time >= 30; });
        user.choose("Cancel");
        double analysing = stallUntilSettled();
        for (const double cell : {1.0, 0.5}) {
            workspace.results.inspect({.fields = {.cell = cell}});
            analysing = std::max(analysing, stallUntilSettled());
        }
        state.counters["analyse_stall_ms"] = analysing;
        measureReplay(state, user);

        std::filesystem::copy_file(*workspace.results.recording()->file,
                                   folder.filePath("run.throng").toStdString());
        user.window().open(folder.filePath("run.throng"));
        state.counters["load_stall_ms"] = std::max(loading, stallUntilSettled());
    }
}

/// Ten storeys with 2,000 people are run for 30 s, and replayed in 3D over their density.
void windowIn3d(benchmark::State& state) {
    const QTemporaryDir folder;
    std::ofstream(folder.filePath("tower.json").toStdString()) << toJson(tower(10, 223));
    for ([[maybe_unused]] auto iteration : state) {
        Driver user(folder.filePath("tower.json"));
        gui::Workspace& workspace = user.workspace();
        user.select("Run speed", "Fastest");
        user.choose("Run");
        longestStall([&] { return workspace.runner.progress().time >= 30; });
        user.choose("Cancel");
        user.settle();
        user.choose("3D View");
        state.counters["build_stall_ms"] = stallUntilSettled();
        auto& view = user.find<gui::SpaceView>("3D view");
        state.counters["replay_fps"] = replayRate(user, view);
        state.counters["people"] = static_cast<double>(workspace.results.moment()->ids.size());
        user.select("Heatmap", "Live density");
        state.counters["live_replay_fps"] = replayRate(user, view);
    }
}

BENCHMARK(windowIn3d)->UseRealTime()->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(window)->ArgName("people")->Arg(10'000)->Arg(100'000)->UseRealTime()->Iterations(1)->Unit(
    benchmark::kSecond);

}  // namespace
}  // namespace throng::test

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    return throng::test::withApplication(argc, argv, [] {
        benchmark::RunSpecifiedBenchmarks();
        return 0;
    });
}
