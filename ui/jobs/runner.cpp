#include "ui/jobs/runner.hpp"

#include <utility>

namespace throng::gui {

using Wishes = RunControl::Wishes;

Runner::Runner(const Document& document, const Checker& checker, Results& results, WorkFolder& folder)
    : document_(document), checker_(checker), results_(results), folder_(folder) {
    connect(&document, &Document::replaced, this, &Runner::abandon);
    connect(&document, &Document::committed, this, &Runner::followEdit, Qt::QueuedConnection);
    connect(&results, &Results::inspectionChanged, this, &Runner::passWishes);
}

Runner::State Runner::state() const {
    if (!control_) return State::Idle;
    if (progress_.people == 0) return State::Preparing;
    return control_->wishes().paused ? State::Paused : State::Running;
}

void Runner::run() {
    if (!control_ || !runsAlike(*scenario_, *document_.settled())) {
        start(true, false);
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

void Runner::step() {
    if (!control_) {
        start(true, true);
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
        start(false, false);
    }
}

void Runner::passWishes() {
    if (!control_) return;
    const Inspection& inspection = results_.inspection();
    const render::FieldStyle* style = render::styleOf(inspection.view.field.name);
    control_->change([&](Wishes& wishes) {
        wishes.speed = wishes.watched ? speed_ : 0;
        wishes.fields = inspection.fields;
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
    const auto progress = [this, context](double time, std::size_t remaining, std::size_t people) {
        context.post([=, this] {
            if (std::exchange(progress_, {time, remaining, people}).people == 0) Q_EMIT changed();
            Q_EMIT progressed();
        });
    };
    return {progress,
            [this, context](const auto& moment) { context.post([=, this] { results_.showLive(moment); }); },
            [this, context](const auto& recording, const auto& fields, const QString& problem) {
                context.post([=, this] { results_.showLive(recording, fields, problem); });
            }};
}

void Runner::start(bool watched, bool paused) {
    abandon();
    scenario_ = document_.settled();
    progress_ = {};
    control_ = std::make_shared<RunControl>();
    control_->change([&](Wishes& wishes) { wishes = {.paused = paused, .watched = watched}; });
    passWishes();
    worker_ = new Worker;
    worker_->setParent(this);
    connect(worker_, &Worker::failed, this, [this, watched](const QString& message) {
        const bool wasUnderWay = state() != State::Preparing;
        abandon();
        if (watched || wasUnderWay) Q_EMIT failed(message);
    });

    const Checker::Findings& findings = checker_.findings();
    const auto world =
        findings.scenario && runsAlike(*findings.scenario, *scenario_) ? findings.world : std::nullopt;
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
