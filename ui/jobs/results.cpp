#include "ui/jobs/results.hpp"

#include <algorithm>
#include <utility>

#include "analysis/fields/accumulator.hpp"
#include "analysis/replay/replay.hpp"
#include "analysis/replay/wish_trace.hpp"
#include "ui/render/live_layers.hpp"

namespace throng::gui {

namespace {

/// The level on show, if a run that may be out of date had it.
std::optional<std::size_t> levelInRun(const Scenario& run, const Document& document) {
    if (run.levels.empty()) return document.level() == 0 ? std::optional<std::size_t>(0) : std::nullopt;
    return detail::findLevel(run, detail::levelName(document.scenario(), document.level()));
}

}  // namespace

/// Stays open between the jobs of `reader_`, which come one at a time.
struct Results::Reel {
    detail::Moment at(double time, bool trails) {
        if (!replay) replay.emplace(history.emplace(*file));
        return replay->at(time, trails);
    }

    TemporaryFile file;
    std::optional<HistoryReader> history;
    std::optional<detail::Replay> replay;
};

/// The same for `follower_`.
struct Results::LiveReel {
    render::LiveLayers& open() {
        return layers ? *layers : layers.emplace(history.emplace(*file), means, scale);
    }

    TemporaryFile file;
    std::shared_ptr<const Fields> means;
    ServiceScale scale = ServiceScale::Walkway;
    std::optional<HistoryReader> history;
    std::optional<render::LiveLayers> layers;
};

/// The same for `veiler_`.
struct Results::SmokeReel {
    std::optional<render::VeilMaker> maker;
};

Results::Results(const Document& document) : document_(document) {
    connect(&document, &Document::replaced, this, &Results::clear);
    connect(&document, &Document::changed, this, [this] {
        const bool stale = recording_ && !runsAlike(recording_->record->scenario, document_.scenario());
        if (std::exchange(stale_, stale) == stale) return;
        if (!plan_) redraw();
        Q_EMIT changed();
    });
    connect(&document, &Document::committed, this, [this] {
        if (gauges_ != document_.settled()->gauges) analyse();
        if (!recording_) Q_EMIT fieldChanged();  // which are on offer depends on the smoke
    });
    connect(&document, &Document::levelShown, this, &Results::redraw);
    connect(&analyser_, &Worker::failed, this, &Results::dropFields);
    for (const Worker* worker : {&analyser_, &drawer_})
        connect(worker, &Worker::busyChanged, this, &Results::analysingChanged);
    for (const Worker* worker : {&drawer_, &reader_, &tracker_, &counter_, &veiler_})
        connect(worker, &Worker::failed, this, &Results::setProblem);
    connect(&follower_, &Worker::failed, this, [this](const QString& problem) {
        showLiveField({});
        setProblem("No field to show: " + problem);
    });
}

bool Results::hasSmoke() const {
    return !(recording_ ? recording_->record->scenario : document_.scenario()).smoke.empty();
}

void Results::adopt(std::shared_ptr<const Recording> recording) {
    const bool sameRun = recording && recording_ && !recording_->file && recording->plan == recording_->plan;
    if (!sameRun) {
        for (Worker* worker : {&analyser_, &drawer_, &reader_, &tracker_, &counter_, &veiler_})
            worker->cancel();
        smokeReel_ = std::make_shared<SmokeReel>();
        smoke_.reset();
        dropLiveField();
        doors_.reset();
        fields_.reset();
        measures_.reset();
        drawingIsOld_ = true;
        plan_.reset();
        moment_.reset();
        chosen_.reset();
        if (recording && recording->record->player) chosen_ = recording->record->player->id;
        path_ = {};
        trace_.clear();
    }
    recording_ = std::move(recording);
    reel_ = isFinished() ? std::make_shared<Reel>(recording_->file) : nullptr;
    stale_ = recording_ && !runsAlike(recording_->record->scenario, document_.scenario());
    problem_.clear();
    Q_EMIT changed();
    Q_EMIT chosenChanged();
}

void Results::show(std::shared_ptr<const Recording> recording) {
    adopt(std::move(recording));
    analyse();
    if (!plan_) redraw();
    setTime(recording_->end);
    choose(chosen_);
    countQueues();
}

void Results::showLive(std::shared_ptr<const Recording> recording, std::shared_ptr<const Fields> fields,
                       const QString& problem) {
    adopt(std::move(recording));
    fields_ = std::move(fields);
    if (fields_) {
        redraw();
    } else {
        dropFields(problem);
    }
}

void Results::showLive(std::shared_ptr<const detail::Moment> moment, std::optional<Steering> steering) {
    trace_.clear();
    if (steering) trace_.push_back(std::move(*steering));
    moment_ = std::move(moment);
    time_ = moment_->time;
    readSmoke();
    Q_EMIT timeChanged();
    Q_EMIT momentChanged();
}

void Results::clear() {
    drawing_.reset();
    time_ = 0;
    adopt({});
    Q_EMIT timeChanged();
}

void Results::inspect(const Inspection& inspection) {
    const Inspection old = std::exchange(inspection_, inspection);
    const auto lacks = [&](bool FieldOptions::* option) {
        return inspection.options().*option && !(analysed_.*option);
    };
    if (old.fields != inspection.fields || lacks(&FieldOptions::diagnostics) ||
        lacks(&FieldOptions::voronoi) || lacks(&FieldOptions::crowding) ||
        (!fields_ && analysed_ != inspection.options()))
        analyse();
    if (!render::isLive(inspection.view.field.name)) dropLiveField();
    if (old.view.field != inspection.view.field) redraw();
    if (old.view.liveWindow != inspection.view.liveWindow) readLiveField();
    if (old.view.queues != inspection.view.queues) countQueues();
    if (old.view.trails != inspection.view.trails) readMoment();
    if (old.view.smoke != inspection.view.smoke || old.view.field.name != inspection.view.field.name)
        readSmoke();
    Q_EMIT inspectionChanged();
}

void Results::setTime(double time) {
    if (!isFinished()) return;
    const RunRecord& record = *recording_->record;
    const double before = std::exchange(time_, std::clamp(time, record.startTime(), recording_->end));
    readMoment();
    readSmoke();
    if (detail::frameAt(record, before) != detail::frameAt(record, time_)) readLiveField();
    Q_EMIT timeChanged();
}

void Results::analyse() {
    if (!isFinished()) return;
    analysed_ = inspection_.options();
    gauges_ = document_.settled()->gauges;
    analyser_.start([this, recording = recording_, options = analysed_,
                     gauges = gauges_](const Worker::Context& context) {
        HistoryReader history(*recording->file);
        auto analysis = throng::analyse(history, options, gauges, context.stop);
        if (!analysis) return;
        if (!analysis->fields.aset.name.empty())
            analysis->fields =
                render::withCellsNeverLost(std::move(analysis->fields), analysis->record.scenario);
        // When imported people exit depends on the first line, and an analysis may have warnings of its own.
        const auto updated = analysis->record.source ||
                                     analysis->record.outcome.warnings != recording->record->outcome.warnings
                                 ? std::make_shared<const Recording>(std::move(analysis->record),
                                                                     recording->plan, recording->file)
                                 : recording;
        context.post([this, updated, fields = std::make_shared<const Fields>(std::move(analysis->fields)),
                      measures = std::make_shared<const Measures>(std::move(analysis->measures))] {
            fields_ = fields;
            measures_ = measures;
            liveReel_.reset();
            if (std::exchange(recording_, updated) != updated) Q_EMIT changed();
            redraw();
        });
    });
}

void Results::redraw() {
    if (!recording_) return;
    const Scenario& run = recording_->record->scenario;
    const auto level = levelInRun(run, document_);
    if (!level) {
        drawer_.cancel();
        plan_.reset();
        drawing_.reset();
        Q_EMIT fieldChanged();
        return;
    }
    if (run.levels.empty()) plan_ = recording_->plan;
    const auto known = plan_ && plan_->storey.level == *level ? plan_ : nullptr;

    // Until a live field is known, there are only the arrows and streamlines.
    render::FieldSpec spec = inspection_.view.field;
    if (render::isLive(spec.name)) spec.name = render::kNoField;

    // A field that has not been computed is on its way.
    const render::FieldStyle* style = render::styleOf(spec.name);
    const auto fields =
        fields_ && (style == nullptr || !((*fields_).*style->field).name.empty()) ? fields_ : nullptr;
    if (fields_ && !fields && render::isOfSmoke(spec.name)) explainMissingSmokeField();
    if (!fields && known) return;
    drawer_.queue([=, this, record = recording_->record](const Worker::Context& context) {
        const auto plan = known ? known
                                : std::make_shared<const render::PlanDrawing>(
                                      render::drawPlan(record->scenario, storeyOf(record->scenario, *level)));
        context.post(
            [this, plan,
             drawing = fields ? std::make_shared<const render::FieldDrawing>(drawField(fields, *plan, spec))
                              : nullptr] { showDrawn(plan, drawing); });
    });
}

void Results::explainMissingSmokeField() {
    drawer_.cancel();
    drawing_.reset();
    const char* why = measures_ ? "the slices cannot be read." : "it comes once the run has ended.";
    setProblem(QString("No field to show: ") + (hasSmoke() ? why : "this run has no smoke."));
    Q_EMIT fieldChanged();
}

/// The field of the run before stays until there is a new one, but not that of another level.
void Results::showDrawn(const std::shared_ptr<const render::PlanDrawing>& plan,
                        const std::shared_ptr<const render::FieldDrawing>& drawing) {
    if (drawing || plan_) drawing_ = drawing;
    plan_ = plan;
    if (drawing) {
        drawingIsOld_ = false;
        setProblem({});
    }
    readLiveField();
    Q_EMIT fieldChanged();
}

void Results::readMoment() {
    if (!isFinished()) return;
    reader_.queue(
        [this, reel = reel_, time = time_, trails = inspection_.view.trails](const Worker::Context& context) {
            context.post([this, moment = std::make_shared<const detail::Moment>(reel->at(time, trails))] {
                moment_ = moment;
                Q_EMIT momentChanged();
            });
        });
}

void Results::readSmoke() {
    if (!recording_ || !render::showsSmoke(inspection_.view, recording_->record->scenario)) {
        veiler_.cancel();
        smoke_.reset();
        return;
    }
    veiler_.queue(
        [this, reel = smokeReel_, record = recording_->record, time = time_](const Worker::Context& context) {
            render::VeilMaker& maker = reel->maker ? *reel->maker : reel->maker.emplace(record->scenario);
            context.post([this, veil = std::make_shared<const render::SmokeVeil>(maker.at(time))] {
                smoke_ = veil;
                Q_EMIT momentChanged();
            });
        });
}

void Results::readLiveField() {
    if (!isFinished() || !fields_ || !plan_ || !render::isLive(inspection_.view.field.name)) return;
    if (!liveReel_)
        liveReel_ = std::make_shared<LiveReel>(recording_->file, fields_, inspection_.fields.serviceScale);
    render::Figure wanted{.spec = inspection_.view, .plan = plan_};
    wanted.spec.queues = false;  // `counter_` finds them, so that neither waits for the other
    wanted.spec.smoke = false;   // likewise `veiler_`
    follower_.queue([this, reel = liveReel_, wanted, time = time_](const Worker::Context& context) {
        render::Figure shown = wanted;
        if (!reel->open().show(shown, time, context.stop)) return;
        context.post([this, live = LiveField{shown.plan, shown.field, reel->open().fields()}] {
            showLiveField(live);
        });
    });
}

/// The panels need to hear only of another scale, and not of each frame.
void Results::showLiveField(const LiveField& live) {
    const LiveField old = std::exchange(live_, live);
    const auto rangeOf = [](const LiveField& one) {
        return one.drawing ? std::pair(one.drawing->scale.low, one.drawing->scale.high) : std::pair(0.0, 0.0);
    };
    if (old.plan != live.plan || rangeOf(old) != rangeOf(live)) Q_EMIT fieldChanged();
    Q_EMIT momentChanged();
}

void Results::dropLiveField() {
    follower_.cancel();
    liveReel_.reset();
    live_ = {};
}

void Results::countQueues() {
    counter_.cancel();
    if (!isFinished() || !inspection_.view.queues || doors_ || recording_->record->source) return;
    counter_.start([this, file = recording_->file](const Worker::Context& context) {
        HistoryReader history(*file);
        auto log = detail::DoorLog::of(history, context.stop);
        if (!log) return;
        context.post([this, doors = std::make_shared<const detail::DoorLog>(std::move(*log))] {
            doors_ = doors;
            Q_EMIT momentChanged();
        });
    });
}

void Results::choose(std::optional<std::uint32_t> person) {
    chosen_ = person;
    path_ = {};
    trace_.clear();
    tracker_.cancel();
    if (person && isFinished()) track(*person);
    Q_EMIT chosenChanged();
}

void Results::track(std::uint32_t person) {
    tracker_.start([this, file = recording_->file, person](const Worker::Context& context) {
        HistoryReader history(*file);
        const detail::Track path = detail::trackOf(history, person, context.stop);
        context.post([this, path] {
            path_ = path;
            Q_EMIT chosenChanged();
        });
        if (context.stop.stop_requested() || history.record().source) return;
        detail::traceWishes(history.record(), person, path.positions, [&](const Steering& next) {
            context.post([this, next] {
                const bool known = steering().has_value();
                trace_.push_back(next);
                if (!known && steering()) Q_EMIT chosenChanged();
            });
            return !context.stop.stop_requested();
        });
    });
}

std::optional<Steering> Results::steering() const {
    if (!chosen_ || !moment_ || trace_.empty() || !std::ranges::binary_search(moment_->ids, *chosen_))
        return {};
    const auto frame = static_cast<std::size_t>(
        isFinished() ? (moment_->time + 1e-6) / recording_->record->frameInterval : 0);
    return frame < trace_.size() ? std::optional(trace_[frame]) : std::nullopt;
}

render::Figure Results::figure() const {
    const bool people = inspection_.people && moment_ && (!moment_->ids.empty() || chosen_ || smoke_);
    const bool queues = inspection_.view.queues && doors_ && moment_;
    return {.spec = inspection_.view,
            .plan = plan_ ? plan_ : recording_->plan,
            .record = recording_->record,
            .field = live_.drawing && live_.plan == plan_ ? live_.drawing : drawing_,
            .moment = people ? moment_ : nullptr,
            .chosen = chosen_,
            .path = path_.positions,
            .steering = steering(),
            .faded = stale_ || drawingIsOld_,
            .gauges = document_.scenario().gauges,
            .pathSurfaces = path_.surfaces,
            .queues = queues ? doors_->queuesAt(moment_->time) : std::vector<detail::Queue>(),
            .smoke = people ? smoke_ : nullptr};
}

void Results::setProblem(const QString& problem) {
    if (std::exchange(problem_, problem) != problem) Q_EMIT changed();
}

void Results::dropFields(const QString& problem) {
    drawer_.cancel();
    dropLiveField();
    fields_.reset();
    measures_.reset();
    drawing_.reset();
    redraw();
    setProblem("No field to show: " + problem);
    Q_EMIT fieldChanged();
}

}  // namespace throng::gui
