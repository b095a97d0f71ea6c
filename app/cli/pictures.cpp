#include "app/cli/pictures.hpp"

#include "ui/render/clearing_chart.hpp"
#include "ui/render/measure_plots.hpp"
#include "ui/render/storey_figures.hpp"
#include "ui/scene/shoot.hpp"

namespace throng::cli {

const char* whyNoPictures() {
    return nullptr;
}

void writePictures(detail::OutputFolder& folder, const Analysis& analysis, const FieldOptions& options) {
    using namespace render;
    const RunRecord& record = analysis.record;
    if (!plotsFor(analysis.measures).empty()) {
        folder.write("measures.png", [&](std::ostream& out) {
            writeMeasures(out, ImageFormat::Png, record, analysis.measures);
        });
    }
    if (!analysis.measures.storeys.empty()) {
        folder.write("levels.png", [&](std::ostream& out) {
            writeClearing(out, ImageFormat::Png, record, analysis.measures);
        });
    }
    const std::shared_ptr<const Fields> fields(std::shared_ptr<void>(), &analysis.fields);  // lent, not owned
    Figure figure = figureOf({fields, &record});
    std::vector<std::string> names;
    for (const auto& [name, option] : detail::kImages) {
        if (option == nullptr || options.*option) names.emplace_back(name);
    }
    if (!fields->aset.name.empty())
        names.insert(names.end(), detail::kSmokeImages.begin(), detail::kSmokeImages.end());
    for (const std::string& name : names) {
        showField(figure, fields, {.name = name}, styleOf(name));
        folder.write(name + ".png", [&](std::ostream& out) {
            scene::writePage(out, ImageFormat::Png, figure, textOf(figure));
        });
    }
}

}  // namespace throng::cli
