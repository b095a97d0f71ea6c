// Makes the table and the row of pictures in docs/other-models.md.

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <format>
#include <fstream>
#include <iostream>

#include "analysis/fields/accumulator.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/support/audit.hpp"
#include "ui/render/axes.hpp"
#include "ui/render/crowd_layer.hpp"
#include "ui/render/plan_drawing.hpp"
#include "ui/render/sheet.hpp"

namespace throng::test {
namespace {

constexpr const char* kRoom = "data/scenarios/room.json";
constexpr int kSeeds = 10;
constexpr double kSnapshotTime = 30;

struct Case {
    std::string name;
    std::vector<std::string> overrides;
    std::string caption;  ///< empty: no picture
};

/// All have the same mean body area, to 2 %.
std::vector<Case> bodyCases(const std::string& priority) {
    const std::string radius = "crowds.visitors.radius=";
    const std::string oval = "crowds.visitors.shape=oval";
    const bool pictured = priority == "destination";
    std::vector<Case> cases{
        {"equal discs", {radius + "0.175"}, "pressed: equal"},
        {"varied discs", {radius + R"({"uniform": {"min": 0.12, "max": 0.225}})"}, "pressed: varied"},
        {"equal ovals", {radius + "0.215", oval}, "pressed: ovals"}};
    for (Case& entry : cases) {
        entry.name = std::format("{}{}", pictured ? "destination first, " : "", entry.name);
        entry.overrides.insert(entry.overrides.end(), {"model.name=reynolds", "model.priority=" + priority});
        if (!pictured) entry.caption.clear();
    }
    return cases;
}

std::vector<Case> allCases() {
    const std::string reynolds = "model.name=reynolds";
    std::vector<Case> cases{{"`headway`", {"model.name=headway"}, "headway"},
                            {"`naive`", {"model.name=naive"}, "naive"},
                            {"`reynolds`, `neighbours`", {reynolds}, "neighbours"},
                            {"`reynolds`, `rays`", {reynolds, "model.separation=rays"}, "rays"},
                            {"`reynolds`, `rvo`", {reynolds, "model.separation=rvo"}, "rvo"},
                            {"inverse cohesion", {reynolds, "model.cohesion=inverse"}}};
    for (const char* priority : {"separation", "destination"})
        std::ranges::move(bodyCases(priority), std::back_inserter(cases));
    return cases;
}

struct Trial {
    RunRecord record;
    double order = 0;
    double nanoseconds = 0;
    detail::Moment snapshot;
};

/// Weighted by samples, over the cells within 4 m of the door's middle.
double orderAtDoor(const Fields& fields) {
    Eigen::ArrayXd weights = fields.latticeOrder.hasData.select(fields.samples.values, 0);
    for (Eigen::Index i = 0; i < weights.size(); ++i) {
        if ((fields.grid.centre(i) - Point(30, 10)).norm() > 4) weights[i] = 0;
    }
    return (weights * fields.latticeOrder.values).sum() / weights.sum();
}

Trial runTrial(const World& world, int seed) {
    Simulation simulation(world, seed);
    FieldAccumulator fields(simulation.record(), {.from = 20, .to = 40, .diagnostics = true});
    std::deque<Frame> frames;
    const auto afterStep = [&](const Simulation& stepped) {
        if (std::abs(stepped.time() - kSnapshotTime) < 0.21) stepped.capture(frames.emplace_back());
    };
    const double seconds = run(simulation, {.frames = &fields, .afterStep = afterStep});
    const RunRecord& record = simulation.record();
    return {record, orderAtDoor(fields.finish()),
            1e9 * seconds / static_cast<double>(record.outcome.agentSteps),
            detail::momentAt(kSnapshotTime, frames, record, false)};
}

std::ptrdiff_t stallsAtNarrowDoor(std::vector<std::string> overrides) {
    overrides.insert(overrides.end(),
                     {"room.width=10", "room.height=10", "room.exit_width=0.8", "crowds.visitors.count=150"});
    return std::ranges::count(simulateSeeds(loadScenario(kRoom, overrides), kSeeds), Status::Stalled,
                              [](const RunRecord& record) { return record.outcome.status; });
}

std::string rowOf(const Case& entry, const std::vector<Trial>& trials) {
    const auto column = [&](const auto& valueOf) {
        std::vector<double> values(trials.size());
        std::ranges::transform(trials, values.begin(), valueOf);
        return values;
    };
    std::vector<double> times = column([](const Trial& t) { return evacuationTime(t.record); });
    const std::size_t stalls = std::erase_if(times, [](double time) { return std::isinf(time); });
    const std::vector<double> orders = column([](const Trial& t) { return t.order; });
    return std::format(
        "| {} | {} | {} %, {} % | {:.1f} | {:.1f} | {:.2f} ({:.2f} to {:.2f}) | {:.0f} |", entry.name,
        times.empty() ? "none" : std::format("{:.0f}", median(times)), 100 * stalls / kSeeds,
        100 * stallsAtNarrowDoor(entry.overrides) / kSeeds,
        median(column([](const Trial& t) { return summarise(t.record).exits[0].flow.value_or(0) / 2; })),
        1000 * std::ranges::max(column([](const Trial& t) { return t.record.outcome.maxOverlap; })),
        median(orders), std::ranges::min(orders), std::ranges::max(orders),
        median(column([](const Trial& t) { return t.nanoseconds; })));
}

void writePictures(const std::string& file, const std::vector<std::pair<std::string, Trial>>& panels) {
    using namespace render;
    const Point size(330, 440);
    const double right = 20 + static_cast<double>(panels.size()) * (size.x() + 20);
    std::ofstream out(file, std::ios::binary);
    Sheet sheet(out, ImageFormat::Png, {static_cast<int>(right) + 170, 530}, 1);
    const CrowdKey key = keyOf(panels.front().second.record, Colouring::Speed);
    Box frame(Point(20, 24), Point(20, 24) + size);
    for (const auto& [caption, trial] : panels) {
        const Viewport view = Viewport::fitting(frame, {Point(24.2, 6), Point(30.2, 14)}, 0);
        const PlanDrawing plan = drawPlan(trial.record.scenario);
        RunRecord record = trial.record;
        record.outcome.status =
            Status::Interrupted;  // so that the colours show speed, and not who ends stuck
        sheet.clip(frame);
        sheet.fillBox(view.toCanvas(plan.extent), sheet.palette().floor);
        paintWalls(sheet, view, plan);
        const Segment door = view.toCanvas(std::get<Segment>(plan.doors.front().exit.shape));
        sheet.stroke({{door.from, door.to}}, 8, kExitGreen);
        paintCrowd(sheet, view, trial.snapshot, record, Colouring::Speed, key);
        sheet.clip({});
        sheet.write(caption, {frame.center().x(), frame.max().y() + 32}, {0.5, 0.5},
                    {.size = 34, .bold = true});
        frame.translate(Point(size.x() + 20, 0));
    }
    paintColourBar(sheet, {Point(right, 24), Point(right + 30, 24 + size.y())},
                   key.scale.value_or(ColourScale()));
    sheet.finish();
}

void survey(const std::string& pictureFile) {
    std::cout << "| Model and bodies | Time (s) | Stalls at 2 m, 0.8 m | Flow (1/(m·s)) | Overlap (mm) | ψ₆ "
                 "| Cost (ns) |\n"
                 "| --- | --- | --- | --- | --- | --- | --- |\n";
    std::vector<std::pair<std::string, Trial>> panels;
    for (const Case& entry : allCases()) {
        const World world(loadScenario(kRoom, entry.overrides));
        std::vector<Trial> trials(kSeeds);
        tbb::parallel_for(0, kSeeds, [&](int i) {
            tbb::task_arena(1).execute([&] { trials[i] = runTrial(world, i + 1); });
        });
        std::cout << rowOf(entry, trials) << '\n' << std::flush;
        if (!entry.caption.empty()) panels.emplace_back(entry.caption, trials.front());
    }
    writePictures(pictureFile, panels);
}

}  // namespace
}  // namespace throng::test

int main(int argc, char** argv) {
    try {
        if (argc != 2) throw std::invalid_argument("usage: throng-survey PICTURE.png");
        throng::test::survey(argv[1]);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
