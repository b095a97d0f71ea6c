#include "app/cli/pictures.hpp"

#include "ui/render/measure_plots.hpp"

namespace throng::cli {

void writePictures(detail::OutputFolder& folder, const Analysis& analysis, const FieldOptions& options) {
    using namespace render;
    const RunRecord& record = analysis.record;
    if (!plotsFor(analysis.measures).empty()) {
        folder.write("measures.png", [&](std::ostream& out) {
            writeMeasures(out, ImageFormat::Png, record, analysis.measures);
        });
    }
    const std::shared_ptr<const Fields> fields(std::shared_ptr<void>(), &analysis.fields);  // lent, not owned
    Figure figure;
    figure.plan = std::make_shared<PlanDrawing>(drawPlan(record.scenario));
    figure.record = {fields, &record};
    figure.gauges = record.scenario.gauges;
    for (const auto& image : kImages) {
        if (image.second != nullptr && !(options.*image.second)) continue;
        const std::string name = image.first;
        figure.field = std::make_shared<FieldDrawing>(drawField(fields, *figure.plan, {.name = name}));
        folder.write(name + ".png", [&](std::ostream& out) { writePage(out, ImageFormat::Png, figure); });
    }
}

}  // namespace throng::cli
