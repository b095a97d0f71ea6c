#include "ui/render/run_pair.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "analysis/fields/accumulator.hpp"
#include "analysis/fields/crowding.hpp"
#include "analysis/fields/difference.hpp"
#include "analysis/measures/curves.hpp"
#include "analysis/measures/evacuation.hpp"
#include "core/phrase.hpp"
#include "core/scenario/catalogue.hpp"
#include "ui/render/page.hpp"
#include "ui/render/pair_fields.hpp"
#include "ui/render/storey_figures.hpp"

namespace throng::render {
namespace {

using SharedFields = std::shared_ptr<const Fields>;

bool needsFields(const ViewSpec& view) {
    return view.field.name != kNoField || view.arrows || view.field.streamlines;
}

/// Puts a changed copy in the place of each of a figure's drawings.
void redraw(Figure& figure,
            const std::function<FieldDrawing(const PlanDrawing&, const FieldDrawing&)>& change) {
    for (Figure::Panel& panel : figure.panels)
        panel.field = std::make_shared<const FieldDrawing>(change(*panel.plan, *panel.field));
    figure.field = figure.panels.empty()
                       ? std::make_shared<const FieldDrawing>(change(*figure.plan, *figure.field))
                       : figure.panels.front().field;
}

/// With the ends of a scale that takes in the values of both.
FieldSpec onOneScale(FieldSpec spec, const std::array<SharedFields, 2>& fields) {
    if (spec.name == kNoField) return spec;
    const FieldSpec plain{.name = spec.name, .low = spec.low, .high = spec.high};
    const ColourScale first = drawField(fields[0], PlanDrawing(), plain).scale;
    const ColourScale second = drawField(fields[1], PlanDrawing(), plain).scale;
    // A field that is zero everywhere gets a scale up to 1, which must not flatten the other.
    const auto isBlank = [&](std::size_t side) {
        return (((*fields.at(side)).*styleOf(spec.name)->field).values == 0).all();
    };
    const ColourScale& wider = isBlank(0) || (!isBlank(1) && second.high > first.high) ? second : first;
    spec.low = wider.low;
    spec.high = wider.high;
    return spec;
}

std::size_t placeAmong(std::vector<CrowdKey::Entry>& entries, const CrowdKey::Entry& entry) {
    const std::size_t place =
        std::ranges::find(entries, entry.name, &CrowdKey::Entry::name) - entries.begin();
    if (place == entries.size()) entries.push_back(entry);
    return place;
}

/// A crowd or an exit has the colour of its number, so the second run's get the numbers of the first's.
RunRecord renumbered(RunRecord record, Colouring colouring, const std::vector<std::size_t>& places) {
    for (Person& person : record.people) {
        if (colouring == Colouring::Crowd) person.crowd = static_cast<std::uint32_t>(places[person.crowd]);
        if (colouring == Colouring::Exit && person.departure)
            person.departure->exit = static_cast<std::uint32_t>(places[person.departure->exit]);
    }
    if (colouring != Colouring::Crowd) return record;
    std::vector<CrowdSpec> crowds(std::ranges::max(places) + 1, record.scenario.crowds.front());
    for (std::size_t i = 0; i < places.size(); ++i) crowds[places[i]] = record.scenario.crowds[i];
    record.scenario.crowds = std::move(crowds);
    return record;
}

void shareKey(PairFigure& pair, Colouring colouring) {
    CrowdKey& key = pair.key = keyOf(*pair.figures[0].record, colouring);
    const CrowdKey second = keyOf(*pair.figures[1].record, colouring);
    if (key.scale && second.scale) key.scale->high = std::max(key.scale->high, second.scale->high);
    key.wheelchairs = key.wheelchairs || second.wheelchairs;
    for (const CrowdKey::Entry& entry : second.special) placeAmong(key.special, entry);
    std::vector<std::size_t> places;
    places.reserve(second.names.size());
    for (const CrowdKey::Entry& entry : second.names)
        places.push_back(placeAmong(key.names, {entry.name, categoryColour(key.names.size())}));
    if (!places.empty())
        pair.figures[1].record =
            std::make_shared<RunRecord>(renumbered(*pair.figures[1].record, colouring, places));
}

void addDifference(PairFigure& pair, const std::array<SharedFields, 2>& fields, const FieldSpec& own) {
    constexpr double kLiveReach = 3;  // persons per m²; fixed, so that a colour means the same throughout
    const FieldStyle* style = differenceStyleOf(own.name);
    if (style == nullptr) return;
    const Figure& first = pair.figures.front();
    Figure figure;
    figure.plan = first.plan;
    figure.panels = first.panels;
    FieldSpec spec{.contours = own.contours};
    if (style->live) spec = {.low = -kLiveReach, .high = kLiveReach, .contours = own.contours};
    showField(figure, std::make_shared<Fields>(detail::differenceOf(*fields[0], *fields[1])), spec, style);
    pair.figures.push_back(std::move(figure));
    pair.headings.push_back(
        {std::string("A minus B: ") + style->title, "Red is higher in A, and blue is higher in B."});
}

/// Draws the live field at a time, and gives its values. Null if it was stopped. The frames after the end of
/// a run that has emptied count as empty ones.
SharedFields showLive(Figure& figure, LiveLayers& live, const HistoryReader& history, double time,
                      ServiceScale scale, const std::stop_token& stop) {
    const RunRecord& record = history.record();
    const std::size_t reached = detail::frameAt(record, time) + 1;
    if (reached <= history.frameCount() || !isSettled(record) || summarise(record).remaining > 0)
        return live.show(figure, time, stop) ? live.fields() : nullptr;
    const double window = figure.spec.liveWindow;
    const std::size_t length = std::min(reached, detail::frameAt(record, record.startTime() + window) + 1);
    const auto kept = static_cast<double>(length - std::min(length, reached - history.frameCount()));
    figure.spec.liveWindow = std::max(0.0, kept - 1) * record.frameInterval;
    if (!live.show(figure, time, stop)) return nullptr;
    figure.spec.liveWindow = window;
    const auto fields = std::make_shared<Fields>(*live.fields());
    for (Field* field : {&fields->peakDensity, &fields->samples})
        field->values *= kept / static_cast<double>(length);
    for (Eigen::Index i = 0; i < fields->peakDensity.values.size(); ++i) {
        if (fields->levelOfService.hasData[i])
            fields->levelOfService.values[i] = detail::levelOfService(fields->peakDensity.values[i], scale);
    }
    redraw(figure, [&](const PlanDrawing& plan, const FieldDrawing& before) {
        FieldDrawing drawing = drawLiveField(fields, plan, figure.spec);
        drawing.streamlines = before.streamlines;
        return drawing;
    });
    return fields;
}

std::string makingOf(const RunRecord& record) {
    if (record.source) return "from " + record.source->file;
    return std::format("model {}, seed {}{}", detail::describeModel(record.scenario.model),
                       record.scenario.seed, record.player ? ", with a player" : "");
}

std::string originOf(const RunRecord& first, const RunRecord& second) {
    if (makingOf(first) == makingOf(second) && first.version == second.version)
        return std::format("Throng {}, {} in both.", first.version, makingOf(first));
    return std::format("A: Throng {}, {}. B: Throng {}, {}.", first.version, makingOf(first), second.version,
                       makingOf(second));
}

std::string methodOf(const std::array<SharedFields, 2>& fields, const ViewSpec& view) {
    const double cell = fields[0]->grid.cellSize;
    if (isLive(view.field.name))
        return std::format("Both runs in the last {:g} s, over {} m cells.", view.liveWindow, cell);
    return std::format(
        "Both runs from {:.6g} to {:.6g} s, over {} m cells; the time after a run has emptied counts too.",
        std::min(fields[0]->from, fields[1]->from), std::max(fields[0]->to, fields[1]->to), cell);
}

}  // namespace

RunPair::Run::Run(const std::filesystem::path& file)
    : history(file), liveHistory(file), record(std::make_shared<RunRecord>(history.record())) {}

RunPair::RunPair(const std::filesystem::path& first, const std::filesystem::path& second)
    : runs_{Run(first), Run(second)} {
    checkPair(record(0).scenario, record(1).scenario);
}

const RunRecord& RunPair::longer() const {
    return record(detail::endOf(record(1)) > detail::endOf(record(0)) ? 1 : 0);
}

void RunPair::check(const PairSpec& spec) const {
    if (isOfSmoke(spec.view.field.name))
        throw detail::errorAt(Setting::Field, "the maps of smoke are drawn for one run at a time");
    const auto has = [&](const Run& run) {
        return std::ranges::count(surfaceNamesOf(run.record->scenario), spec.level) > 0;
    };
    if (!spec.level.empty() && has(runs_[0]) != has(runs_[1]))
        throw detail::errorAt(Setting::ShownLevel,
                              std::format("only one of the runs has \"{}\"", spec.level));
    for (const Run& run : runs_) {
        storeysShown(run.record->scenario, spec.level);
        checkFieldOptions(optionsToShow(spec.view.field.name, spec.fields), floorOf(run.record->scenario));
    }
    withCommonWindow(needsFields(spec.view) ? spec.fields : FieldOptions(), runs_[0].history,
                     runs_[1].history);
}

void RunPair::drawPlans(const PairSpec& spec) {
    const bool takesLowest = spec.level.empty() && !spec.inSpace && !record(0).scenario.levels.empty();
    const std::string level =
        takesLowest ? sharedStoreys(record(0).scenario, record(1).scenario).front() : spec.level;
    if (level_ == level) return;
    level_.reset();
    still_.reset();
    for (Run& run : runs_) run.plans = render::figureOf(run.record, level);
    level_ = level;
}

bool RunPair::analyse(const PairSpec& spec, const std::stop_token& stop) {
    const FieldOptions options = optionsToShow(spec.view.field.name, spec.fields);
    if (needsFields(spec.view) && analysed_ != options) {
        analysed_.reset();
        still_.reset();
        const FieldOptions window = withCommonWindow(options, runs_[0].history, runs_[1].history);
        for (Run& run : runs_) {
            std::optional<Fields> means = fieldsOver(run.history, window, stop);
            if (!means) return false;
            run.means = std::make_shared<const Fields>(std::move(*means));
            run.live.reset();
        }
        analysed_ = options;
    }
    for (Run& run : runs_) {
        if (!run.live) run.live.emplace(run.liveHistory, run.means, options.serviceScale);
    }
    return true;
}

PairFigure RunPair::stillOf(const PairSpec& spec) const {
    const FieldSpec& field = spec.view.field;
    const FieldStyle* style = styleOf(field.name);
    PairFigure pair{.topic = (style != nullptr ? style->title : "layouts") + storeyInTitle(runs_[0].plans),
                    .origin = originOf(record(0), record(1))};
    for (const Run& run : runs_) {
        pair.headings.push_back({(pair.figures.empty() ? "A: " : "B: ") + run.record->scenario.name,
                                 describeOutcome(*run.record),
                                 run.record->outcome.status != Status::Complete});
        pair.figures.push_back(run.plans);
    }
    shareKey(pair, spec.view.colouring);
    if (!needsFields(spec.view) || isLive(field.name)) return pair;
    const std::array means{runs_[0].means, runs_[1].means};
    const FieldSpec common = onOneScale(field, means);
    for (std::size_t side = 0; side < 2; ++side) showField(pair.figures[side], means.at(side), common, style);
    addDifference(pair, means, field);
    return pair;
}

bool RunPair::moveTo(const PairSpec& spec, double time, PairFigure& pair, const std::stop_token& stop) {
    const bool live = isLive(spec.view.field.name);
    const char* where = storeyInTitle(pair.figures.front()).empty() ? "inside" : "in the building";
    std::array<SharedFields, 2> fields;
    for (std::size_t side = 0; side < 2; ++side) {
        Run& run = runs_.at(side);
        Figure& figure = pair.figures[side];
        const bool isOver = !isSettled(*run.record) && time > run.record->outcome.endTime + 0.1;
        figure.moment = std::make_shared<detail::Moment>(run.replay.at(time, spec.view.trails));
        pair.headings[side].count =
            std::format("{} {}", figure.moment->ids.size(), isOver ? "at its end" : where);
        if (!run.live) return false;
        if (live)
            fields.at(side) =
                showLive(figure, *run.live, run.liveHistory, time, spec.fields.serviceScale, stop);
        if (live ? !fields.at(side) : !run.live->show(figure, time, stop)) return false;
    }
    if (live) addDifference(pair, fields, spec.view.field);
    return true;
}

std::optional<PairFigure> RunPair::figureOf(const PairSpec& spec, const std::stop_token& stop) {
    drawPlans(spec);
    if (!analyse(spec, stop)) return {};
    const decltype(stillFor_) wanted{spec.view.field, {spec.view.colouring, spec.view.arrows}};
    if (!still_ || stillFor_ != wanted) still_ = stillOf(spec);
    stillFor_ = wanted;
    PairFigure pair = *still_;
    for (std::size_t side = 0; side < 2; ++side) pair.figures[side].spec = spec.view;
    if (needsFields(spec.view)) pair.method = methodOf({runs_[0].means, runs_[1].means}, spec.view);
    if (!spec.time) pair.key = {};
    if (spec.time && !moveTo(spec, *spec.time, pair, stop)) return {};
    if (pair.figures.size() > 2) pair.figures.back().spec.labels = spec.view.labels;
    return pair;
}

}  // namespace throng::render
