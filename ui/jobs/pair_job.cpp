#include "ui/jobs/pair_job.hpp"

#include <utility>

#include "analysis/measures/curves.hpp"
#include "ui/jobs/live_run.hpp"
#include "ui/render/pair_fields.hpp"

namespace throng::gui {
namespace {

using PairProgress = std::function<void(const QString&, double)>;

/// Of the sides that are yet to be run. Throws InputError if either cannot be run, or the two cannot be
/// compared.
std::array<std::optional<World>, 2> worldsOf(const std::array<PairSide, 2>& sides) {
    std::array<std::optional<World>, 2> worlds;
    std::array<Scenario, 2> scenarios;
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const PairSide& side = sides.at(i);
        scenarios.at(i) = side.scenario ? *side.scenario : HistoryReader(*side.history).record().scenario;
        try {
            if (!side.isRecorded) worlds.at(i).emplace(scenarios.at(i));
        } catch (const InputError& error) {
            throw error.within(scenarios.at(i).name);
        }
    }
    render::checkPair(scenarios[0], scenarios[1]);
    return worlds;
}

void runUnseen(const World& world, const TemporaryFile& file, const std::stop_token& stop,
               const PairProgress& report) {
    RunControl control;
    control.change([](RunControl::Wishes& wishes) { wishes.watched = false; });
    const std::stop_callback follow(stop, [&] { control.stop.request_stop(); });
    const QString name = "“" + QString::fromStdString(world.scenario().name) + "”";
    const auto progress = [&](const RunProgress& now) {
        const std::size_t out = now.people - now.remaining;
        if (now.routes) {
            report("Finding the routes of " + name + "…", *now.routes);
        } else {
            report("Running " + name +
                       QString(": %1 of %2 out after %3 s").arg(out).arg(now.people).arg(now.time, 0, 'f', 0),
                   static_cast<double>(out) / std::max(1.0, static_cast<double>(now.people)));
        }
    };
    runLive(world, file, control, {.progress = progress});
}

PairJob::Facts factsOf(const render::RunPair& runs) {
    const Scenario& first = runs.record(0).scenario;
    const Scenario& second = runs.record(1).scenario;
    return {{first.name, second.name},
            render::sharedStoreys(first, second),
            runs.longer().startTime(),
            detail::endOf(runs.longer())};
}

}  // namespace

PairJob::PairJob(std::array<PairSide, 2> sides) : sides_(std::move(sides)) {
    for (const Worker* worker : {&runner_, &maker_}) connect(worker, &Worker::failed, this, &PairJob::failed);
}

void PairJob::start() {
    runner_.start([this, sides = sides_](const Worker::Context& context) {
        const auto worlds = worldsOf(sides);
        for (std::size_t i = 0; i < sides.size() && !context.stop.stop_requested(); ++i) {
            const std::optional<World>& world = worlds.at(i);
            if (!world) continue;
            runUnseen(*world, sides.at(i).history, context.stop, [&](const QString& text, double share) {
                context.post([=, this] { Q_EMIT progressed(text, share); });
            });
            context.post([this, i] { sides_.at(i).isRecorded = true; });
        }
        if (context.stop.stop_requested()) return;
        const auto reel = std::make_shared<scene::PairReel>(*sides[0].history, *sides[1].history);
        context.post([this, reel, facts = factsOf(reel->runs())] {
            reel_ = reel;
            facts_ = facts;
            Q_EMIT opened();
        });
    });
}

void PairJob::cancel() {
    maker_.cancel();
}

void PairJob::swap() {
    maker_.cancel();
    reel_.reset();
    std::swap(sides_[0], sides_[1]);
    start();
}

void PairJob::show(const render::PairSpec& spec, bool supersede) {
    if (!reel_) return;
    if (supersede) maker_.cancel();
    // The sides keep the files.
    maker_.queue([this, spec, reel = reel_, sides = sides_](const Worker::Context& context) {
        if (auto scene = reel->sceneOf(spec, context.stop))
            context.post([this, spec, scene = std::move(*scene)] { Q_EMIT made(scene, spec); });
    });
}

}  // namespace throng::gui
