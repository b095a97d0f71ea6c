#include "ui/jobs/runner.hpp"

#include <utility>

namespace throng::gui {

using Wishes = RunControl::Wishes;

Runner::Runner(const Document& document, const Checker& checker, Results& results, WorkFolder& folder)
    : document_(document), checker_(checker), results_(results), folder_(folder) {
    connect(&document, &Document::replaced, this, &Runner::abandon);
    connect(&document, &Document::committed, this, &Runner::followEdit, Qt::QueuedConnection);
    for (const auto signal : {&Results::inspectionChanged, &Results::chosenChanged})
        connect(&results, signal, this, &Runner::passWishes);
}

Runner::State Runner::state() const {
    if (!control_) return State::Idle;
    if (progress_.people == 0) return State::Preparing;
    return control_->wishes().paused ? State::Paused : State::Running;
}

void Runner::run() {
    if (!control_ || !runsAlike(*scenario_, *document_.settled())) {
        start({});
        return;
    }
    control_->change([](Wishes& wishes) {
        wishes.paused = false;
        wishes.steps = 0;
    });
    Q_EMIT changed();
}

void Runner::pause() {
    if (!control_) return;
    control_->change([](Wishes& wishes) { wishes.paused = wishes.watched = true; });
    passWishes();
    Q_EMIT changed();
}

void Runner::play() {
    if (isPlaying() && runsAlike(*scenario_, *document_.settled())) {
        Q_EMIT changed();
        return;
    }
    start({.paused = true, .chosen = results_.isStale() ? std::nullopt : results_.chosen(), .play = true});
}

void Runner::steer(const Reins& reins) {
    if (!isPlaying()) return;
    control_->change([&](Wishes& wishes) { wishes.reins = reins; });
    if (reins != Reins() && state() == State::Paused) run();
}

void Runner::step() {
    if (!control_) {
        start({.paused = true});
    } else if (state() == State::Paused) {
        control_->change([](Wishes& wishes) { ++wishes.steps; });
    } else {
        pause();
    }
}

void Runner::cancel() {
    if (state() == State::Preparing) abandon();
    if (control_) control_->stop.request_stop();
}

void Runner::setSpeed(double speed) {
    speed_ = speed;
    passWishes();
}

void Runner::setRunOnChange(bool enabled) {
    runOnChange_ = enabled;
    followEdit();
}

void Runner::followEdit() {
    if (!runOnChange_ || (control_ && runsAlike(*scenario_, *document_.settled()))) return;
    if (results_.isFinished() && runsAlike(results_.recording()->record->scenario, *document_.settled())) {
        abandon();
    } else {
        start({.watched = false});
    }
}

void Runner::passWishes() {
    if (!control_) return;
    const Inspection& inspection = results_.inspection();
    const render::FieldStyle* style = render::styleOf(inspection.view.field.name);
    control_->change([&](Wishes& wishes) {
        wishes.speed = wishes.watched ? speed_ : 0;
        wishes.fields = inspection.options();
        if (progress_.people > 0) wishes.chosen = results_.chosen();
        wishes.departures = style != nullptr &&
                            (style->field == &Fields::timeToExit || style->field == &Fields::censoredSamples);
        wishes.trails = inspection.view.trails;
    });
}

/// A worker is never reused, so a new run does not wait for an old one that is still finding its routes.
void Runner::abandon() {
    if (!control_) return;
    worker_->cancel();
    std::exchange(worker_, nullptr)->deleteLater();
    control_.reset();
    if (results_.recording() && !results_.isFinished()) results_.clear();
    Q_EMIT changed();
}

RunObserver Runner::observerIn(const Worker::Context& context) {
    const auto progress = [this, context](const RunProgress& now) {
        context.post([=, this] {
            const RunProgress before = std::exchange(progress_, now);
            if (before.people == 0) passWishes();
            if (before.people == 0 || before.playing != now.playing) Q_EMIT changed();
            Q_EMIT progressed();
        });
    };
    return {progress,
            [this, context](const auto& moment, const auto& steering) {
                context.post([=, this] { results_.showLive(moment, steering); });
            },
            [this, context](const auto& recording, const auto& fields, const QString& problem) {
                context.post([=, this] { results_.showLive(recording, fields, problem); });
            }};
}

void Runner::start(const Wishes& first) {
    abandon();
    scenario_ = document_.settled();
    progress_ = {};
    control_ = std::make_shared<RunControl>();
    control_->change([&](Wishes& wishes) { wishes = first; });
    passWishes();
    worker_ = new Worker;
    worker_->setParent(this);
    connect(worker_, &Worker::failed, this, [this, watched = first.watched](const QString& message) {
        const bool wasUnderWay = state() != State::Preparing;
        abandon();
        if (watched || wasUnderWay) Q_EMIT failed(message);
    });

    const Checker::Findings& findings = checker_.findings();
    const auto world = findings.scenario && runsAlike(*findings.scenario, *scenario_) &&
                               findings.scenario->gauges == scenario_->gauges
                           ? findings.world
                           : std::nullopt;
    worker_->start([this, world, scenario = scenario_, control = control_,
                    file = folder_.newHistory()](const Worker::Context& context) {
        const std::stop_callback follow(context.stop, [&] { control->stop.request_stop(); });
        const auto recording =
            runLive(world ? *world : World(*scenario), file, *control, observerIn(context));
        context.post([this, recording] {
            results_.show(recording);
            abandon();
        });
    });
    Q_EMIT changed();
}

}  // namespace throng::gui
