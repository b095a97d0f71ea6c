#include "ui/render/study_maps.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <map>
#include <utility>

#include "analysis/grid/surfaces.hpp"
#include "core/scenario/catalogue.hpp"
#include "core/scenario/names.hpp"

namespace throng::render {
namespace {

constexpr Colour kNoise = 0xb9bfc7;
constexpr const char* kWithinNoise = "Within seed noise";

constexpr auto kChangeStyles = std::to_array<FieldStyle>({
    {"density", &Fields::density, "change in mean density", "Change in density", ColourMap::BlueRed,
     kWithinNoise, kNoise},
    {"speed", &Fields::speed, "change in mean speed", "Change in speed", ColourMap::BlueRed, kWithinNoise,
     kNoise},
    {"time_to_exit", &Fields::timeToExit, "change in time to exit", "Change in time to exit",
     ColourMap::BlueRed, kWithinNoise, kNoise},
    {"last_occupied", &Fields::lastOccupied, "change in last occupied", "Change in last occupied",
     ColourMap::BlueRed, kWithinNoise, kNoise},
});

std::string outcomeOf(const study::Ensemble& ensemble) {
    const std::size_t runs = ensemble.runs.size();
    if (!ensemble.times)
        return std::format("{} of {} runs left people inside.", runs - ensemble.complete, runs);
    const bool anySheltered =
        std::ranges::any_of(ensemble.runs, [](const study::RunResult& run) { return run.sheltered > 0; });
    const std::size_t people = ensemble.runs[0].people;
    return std::format("{} out{} after {:.1f} s{}.",
                       people == 1 ? "The one person is" : std::format("All {} people are", people),
                       anySheltered ? " or in a refuge" : "", ensemble.times->mean.mean,
                       runs > 1 ? std::format(", as the mean of {} runs", runs) : "");
}

}  // namespace

StudyMaps::StudyMaps(std::shared_ptr<const study::Study> study)
    : study_(std::move(study)), storeys_(storeyNamesOf(study_->design)) {
    std::vector<std::shared_ptr<PlanDrawing>> all;
    for (const study::Layout& layout : study_->design.layouts) {
        auto& own = plans_.emplace_back(storeys_.size());
        const auto add = [&](PlanDrawing plan) {
            const auto storey = std::ranges::find(storeys_, plan.level) - storeys_.begin();
            own.at(storey) = all.emplace_back(std::make_shared<PlanDrawing>(std::move(plan)));
        };
        if (layout.scenario.levels.empty()) {
            add(drawPlan(layout.scenario));
            continue;
        }
        for (const detail::Storey& storey : detail::storeysOf(layout.scenario))
            add(drawPlan(layout.scenario, storey));
    }
    std::map<std::string, Box> extents;
    for (const auto& plan : all) extents[plan->level].extend(plan->extent);
    for (const auto& plan : all) plan->extent = extents.at(plan->level);
}

std::shared_ptr<const Fields> StudyMaps::partOf(std::shared_ptr<const Fields> fields, std::size_t layout,
                                                const PlanDrawing& plan) const {
    const std::vector<std::string>& all = fields->grid.surfaceNames;
    if (all.empty()) return fields;
    if (plan.level.empty()) return std::make_shared<Fields>(detail::fieldsOn(*fields, plan.level));
    const std::vector<std::string> own = study::floorNamesOf(study_->design.layouts[layout].scenario);
    std::vector<std::uint32_t> surfaces = plan.storey.surfaces;
    for (std::uint32_t& surface : surfaces)
        surface = static_cast<std::uint32_t>(std::ranges::find(all, own.at(surface)) - all.begin());
    return std::make_shared<Fields>(detail::fieldsOn(*fields, surfaces));
}

Figure StudyMaps::map(std::size_t layout, const std::string& field, std::size_t storey) const {
    const FieldStyle& style = *styleOf(field);
    double greatest = 0;
    for (const auto& fields : study_->maps.fields)
        greatest = std::max(greatest, ((*fields).*style.field).values.maxCoeff());
    const FieldSpec spec{.name = field, .high = topOfScale(greatest)};
    const auto& plan = plans_[layout][storey];
    return {.plan = plan,
            .field = std::make_shared<FieldDrawing>(
                drawField(partOf(study_->maps.fields[layout], layout, *plan), *plan, spec))};
}

Figure StudyMaps::map(std::size_t layout, std::size_t reference, const study::Difference& difference,
                      double greatest, std::size_t storey) const {
    const FieldStyle& style = *std::ranges::find(kChangeStyles, difference.mean.name, &FieldStyle::name);
    const Fields& own = *study_->maps.fields[layout];
    auto change = std::make_shared<Fields>(Fields{.grid = own.grid,
                                                  .from = own.from,
                                                  .to = own.to,
                                                  .samples = own.samples,
                                                  .walkableFraction = own.walkableFraction});
    change->samples.values += study_->maps.fields[reference]->samples.values;
    Field& shown = (*change).*style.field = difference.mean;
    shown.hasData = difference.significant;
    const double top = topOfScale(greatest);
    const auto& plan = plans_[layout][storey];
    return {.plan = plan,
            .field = std::make_shared<FieldDrawing>(
                drawField(partOf(change, layout, *plan), *plan, {.low = -top, .high = top}, &style))};
}

PageText StudyMaps::textOf(const Figure& figure, std::size_t layout,
                           std::optional<std::size_t> reference) const {
    const std::vector<study::Layout>& layouts = study_->design.layouts;
    const study::Ensemble& ensemble = study_->ensembles[layout];
    const FieldStyle& style = *figure.field->style;
    const Fields& fields = *figure.field->fields;
    const std::string& level = figure.plan->level;
    const bool partial = !reference && !ensemble.times && style.field == &Fields::timeToExit;
    return {layouts[layout].name + (level.empty() ? "" : ", " + level),
            std::string(style.title) + (partial ? " of those who left" : ""),
            reference && ensemble.times
                ? std::format("Red is more, and blue less, than in “{}”.", layouts[*reference].name)
                : outcomeOf(ensemble),
            !ensemble.times,
            std::format("From 0 to {:.6g} s over {} m cells. {}", fields.to, fields.grid.cellSize,
                        provenanceOf(*study_, layout))};
}

double greatestChange(const study::Difference& difference) {
    return difference.significant.select(difference.mean.values.abs(), 0).maxCoeff();
}

std::string provenanceOf(const study::Study& study, std::size_t layout) {
    const study::Design& design = study.design;
    return std::format("Throng {}, model {}, seeds {} to {}.", design.version,
                       detail::describeModel(design.layouts[layout].scenario.model), design.seedOf(0),
                       design.seedOf(design.settings.runs - 1));
}

void writePanel(std::ostream& out, const Figure& figure) {
    constexpr double kWidth = 1150;
    const Point sides = figure.plan->extent.sizes();
    const Point size(kWidth, std::round(std::clamp(700 * sides.y() / sides.x() + 260, 560.0, 1200.0)));
    Sheet sheet(out, ImageFormat::Png, size.cast<int>(), 1);
    FigurePainter().paint(sheet, figure, compactLayout(size, figure.plan->extent));
    sheet.finish();
}

}  // namespace throng::render
