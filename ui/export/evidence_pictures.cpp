#include "ui/export/evidence_pictures.hpp"

#include <format>

#include "analysis/study/building_results.hpp"
#include "core/scenario/names.hpp"
#include "ui/render/storey_figures.hpp"
#include "ui/render/study_plots.hpp"

namespace throng::exports {
namespace {

using evidence::Evidence;

/// Of all storeys, or of one.
Picture mapOf(const Evidence& evidence, const std::string& field, const std::string& topic,
              const std::string& level = {}) {
    const std::string title = level.empty() ? topic : std::format("{} of “{}”", topic, level);
    return {"", detail::capitalised(title), [=, &evidence](std::ostream& out) {
                using namespace render;
                Figure figure = figureOf(std::make_shared<RunRecord>(RunRecord{evidence.scenario()}), level);
                figure.spec.labels = figure.spec.namesAll = field == kNoField;
                if (field != kNoField)
                    showField(figure, evidence.study->maps.fields.front(), {.name = field}, styleOf(field));
                const Page page = layOutPage(figure);
                Sheet sheet(out, ImageFormat::Png, page.pixels, page.scale);
                FigurePainter painter;
                paintPage(sheet, painter, figure, page,
                          {evidence.scenario().name, title, "", false, provenanceOf(*evidence.study, 0)});
                sheet.finish();
            }};
}

/// Storeys come by themselves too, so that their names can be read: of many, the lowest and the busiest.
std::vector<Picture> plansOf(const Evidence& evidence) {
    constexpr std::size_t kMostAlone = 6;
    std::vector<Picture> plans{mapOf(evidence, render::kNoField, "plan")};
    const std::vector<std::string> storeys = storeyNamesOf(evidence.study->design);
    if (storeys.size() < 2) return plans;
    for (const std::size_t storey : featuredStoreys(*evidence.study, kMostAlone))
        plans.push_back(mapOf(evidence, render::kNoField, "plan", storeys[storey]));
    return plans;
}

}  // namespace

std::vector<Picture> picturesFor(evidence::Plate plate, const Evidence& evidence) {
    using enum evidence::Plate;
    constexpr double kHeight = 650;
    const study::Study& study = *evidence.study;
    const std::string& name = evidence.scenario().name;
    switch (plate) {
    case Plan:
        return plansOf(evidence);
    case Convergence:
        return {plot("",
                     {name, "convergence",
                      "Each run's RSET, with the mean and the 95th percentile of the runs so far.", false,
                      render::provenanceOf(study, 0)},
                     kHeight, [&study](render::Canvas& canvas, const Box& room) {
                         render::paintConvergence(canvas, room, study.ensembles.front());
                     })};
    case Curves:
        return {plot("",
                     {name, "people inside", "The mean over the runs, in a band from the least to the most.",
                      false, render::provenanceOf(study, 0)},
                     kHeight, [&study](render::Canvas& canvas, const Box& room) {
                         render::paintCurves(canvas, room, study, {0});
                     })};
    case Maps:
        return {mapOf(evidence, "density", "mean density"), mapOf(evidence, "last_occupied", "RSET")};
    case SmokeMaps:
        return {mapOf(evidence, "aset", "ASET"), mapOf(evidence, "margin", "margin of ASET over RSET")};
    }
    return {};
}

}  // namespace throng::exports
