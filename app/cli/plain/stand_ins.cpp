// What takes the place of the drawing in a build without pictures. CMakeLists.txt says how.

#include <stdexcept>

#include "app/cli/module.hpp"
#include "ui/export/evidence_pictures.hpp"
#include "ui/export/html.hpp"
#include "ui/export/pair_export.hpp"
#include "ui/export/pdf.hpp"
#include "ui/export/vti.hpp"
#include "ui/render/check_plot.hpp"
#include "ui/render/clearing_chart.hpp"
#include "ui/render/import_preview.hpp"
#include "ui/render/measure_plots.hpp"
#include "ui/render/occupancy_maps.hpp"
#include "ui/render/storey_figures.hpp"
#include "ui/scene/shoot.hpp"

// NOLINTBEGIN(readability-named-parameter, readability-convert-member-functions-to-static,
// performance-unnecessary-value-param)
namespace throng {
namespace {

[[noreturn]] void refuse() {
    throw std::runtime_error(cli::whyNoPictures());
}

}  // namespace

const char* cli::whyNoPictures() {
    return "this throng came with the Python package, and has neither VTK nor Qt.\n"
           "For pictures, videos and VTI files, install the whole program: run `./dev install ~/.local` in "
           "Throng's source, and use ~/.local/bin/throng.\n"
           "Python can draw the maps too, after `pip install matplotlib`.";
}

const cli::Module& cli::loadModule() {
    return kThrongModule;
}

void cli::writePictures(detail::OutputFolder&, const Analysis&, const FieldOptions&) {
    refuse();
}

namespace exports {

nlohmann::json embedded(const std::vector<Picture>&) {
    return nlohmann::json::array();
}

std::vector<Picture> overviewPictures(const study::Study&) {
    refuse();
}

std::vector<Picture> layoutPictures(const render::StudyMaps&, const Differences&, std::size_t) {
    refuse();
}

std::vector<Gallery> galleriesOf(const render::StudyMaps&, const Differences&) {
    refuse();
}

std::vector<Picture> picturesFor(evidence::Plate, const evidence::Evidence&) {
    refuse();
}

void startTypesetter() {}

bool hasTypesetter() {
    return false;
}

void writePdf(std::ostream&, const std::string&, const std::string&, const std::string&) {
    refuse();
}

double speedToFit(double, const FieldOptions&) {
    refuse();
}

void checkVideoOptions(const VideoOptions&, const RunRecord&) {
    refuse();
}

bool writeVideo(const std::filesystem::path&, render::Figure, HistoryReader&, render::LiveLayers&,
                const VideoOptions&, const Watcher&) {
    refuse();
}

void writeVti(std::ostream&, const Fields&, const Scenario&, const std::vector<detail::Storey>&) {
    refuse();
}

bool writePair(const std::filesystem::path&, const Request&, const Watcher&) {
    refuse();
}

}  // namespace exports

namespace render {

StudyMaps::StudyMaps(std::shared_ptr<const study::Study>) {}

LiveLayers::LiveLayers(HistoryReader& history, std::shared_ptr<const Fields>, ServiceScale scale)
    : history_(&history), scale_(scale) {}

bool LiveLayers::show(Figure&, double, const std::stop_token&) {
    refuse();
}

Figure figureOf(std::shared_ptr<const RunRecord>, const std::string&) {
    refuse();
}

void showField(Figure&, const std::shared_ptr<const Fields>&, const FieldSpec&, const FieldStyle*) {
    refuse();
}

PageText textOf(const Figure&) {
    refuse();
}

void checkPreviewName(const std::filesystem::path&) {
    refuse();
}

void writeImportPreview(const std::filesystem::path&, const imports::ImportedPlan&) {
    refuse();
}

void writeCharts(std::ostream&, ImageFormat, const RunRecord&, const std::optional<Eigen::Vector2i>&) {
    refuse();
}

void writeClearing(std::ostream&, ImageFormat, const RunRecord&, const Measures&,
                   const std::optional<Eigen::Vector2i>&) {
    refuse();
}

void writeMeasures(std::ostream&, ImageFormat, const RunRecord&, const Measures&) {
    refuse();
}

void writeMaps(std::ostream&, const verification::MapPair&) {
    refuse();
}

void writePlot(std::ostream&, const verification::Plot&) {
    refuse();
}

}  // namespace render

namespace scene {

class Stage {};
struct Scene {};

bool hasLackedOpenGl() {
    return false;
}

void requireOpenGl() {
    refuse();
}

Film::Film(Eigen::Vector2i, double scale, std::vector<vtkRenderer*>) : scale_(scale) {
    refuse();
}

Film::~Film() = default;

Shoot::Shoot(const render::Figure&, const std::optional<Perspective>&, const std::optional<Eigen::Vector2i>&)
    : film_(Eigen::Vector2i::Zero(), 1) {}

Shoot::~Shoot() = default;

void Shoot::write(std::ostream&, render::ImageFormat, const render::Figure&, const render::PageText&) {
    refuse();
}

}  // namespace scene
}  // namespace throng
// NOLINTEND(readability-named-parameter, readability-convert-member-functions-to-static,
// performance-unnecessary-value-param)
