#include "ui/scene/pair_scene.hpp"

#include <algorithm>

#include "ui/scene/stage_labels.hpp"

namespace throng::scene {
namespace {

/// As the usual camera sees both buildings, so that the panels keep their places during an orbit.
render::Subject subjectInSpace(const Scene& scene, const Perspective& perspective) {
    const Placement placement{scene.model->origin,
                              perspective.heightFactor.value_or(scene.model->heightFactor)};
    std::vector<Eigen::Vector3d> hull;
    for (const auto& model : {scene.model, scene.companion}) {
        for (const BuildingModel::Storey& storey : model->storeys) {
            if (perspective.hidden.contains(storey.plan->level)) continue;
            for (const Corner& corner : storey.hull) hull.push_back(placement.of(corner));
        }
    }
    const Lens lens(Perspective(), hull, Box(Point::Zero(), Point(1000, 1000)));
    Box seen(lens.frame().center());
    for (const Eigen::Vector3d& corner : hull) seen.extend(lens.toCanvas(corner).value_or(seen.center()));
    return {seen.sizes().cwiseMax(1), {110, 60}};
}

}  // namespace

bool PairReel::build(const render::PairFigure& pair, const std::stop_token& stop) {
    if (builtFor_ == pair.figures[0].plan) return true;
    BuildingModel first = modelOf(pair.figures[0], stop);
    BuildingModel second = modelOf(pair.figures[1], stop);
    if (stop.stop_requested()) return false;
    second.origin = first.origin;
    second.heightFactor = first.heightFactor = std::max(first.heightFactor, second.heightFactor);
    models_ = {std::make_shared<const BuildingModel>(std::move(first)),
               std::make_shared<const BuildingModel>(std::move(second))};
    builtFor_ = pair.figures[0].plan;
    return true;
}

std::optional<PairScene> PairReel::sceneOf(const render::PairSpec& spec, const std::stop_token& stop) {
    std::optional<render::PairFigure> pair = runs_.figureOf(spec, stop);
    if (!pair || (spec.inSpace && !build(*pair, stop))) return {};
    PairScene made{std::move(*pair)};
    for (std::size_t i = 0; spec.inSpace && i < made.pair.figures.size(); ++i) {
        Scene scene{.figure = made.pair.figures[i],
                    .model = models_.at(i % 2),
                    .companion = models_.at(1 - i % 2),
                    .key = made.pair.key};
        scene.figure.record = made.pair.figures[i % 2].record;
        const Scene& last = last_.at(i);
        scene.layers =
            last.model == scene.model && last.figure.field == scene.figure.field
                ? last.layers
                : std::make_shared<const std::vector<FloorLayer>>(layersOf(*scene.model, scene.figure));
        made.scenes.push_back(last_.at(i) = std::move(scene));
    }
    return made;
}

std::vector<vtkRenderer*> PairPainter::renderers() const {
    std::vector<vtkRenderer*> all(stages_.size());
    std::ranges::transform(stages_, all.begin(), &Stage::renderer);
    return all;
}

void PairPainter::arrange(const PairScene& scene, const PairCamera& camera, const std::optional<Point>& size,
                          const Paper& paper) {
    constexpr double kForExitLabels = 56;
    scene_ = scene;
    const std::vector<render::Figure>& figures = scene.pair.figures;
    shown_ = camera.shown.value_or(figures[0].plan->extent.merged(figures[1].plan->extent));
    padding_ = camera.shown ? 0 : kForExitLabels;
    layout_ = layOutPair(scene.pair,
                         scene.scenes.empty()
                             ? render::Subject{shown_.sizes().cwiseMax(0.1), Point::Constant(padding_)}
                             : subjectInSpace(scene.scenes.front(), camera.perspective),
                         size);
    for (std::size_t i = 0; i < scene_.scenes.size(); ++i) {
        scene_.scenes[i].perspective = camera.perspective;
        stages_.at(i).arrange(scene_.scenes[i], layout_.frames[i], layout_.size, paper);
    }
}

render::Viewport PairPainter::viewOf(std::size_t panel) const {
    constexpr double kLargestSmallPlan = 420;  // points along its longer side
    render::Viewport view = render::Viewport::fitting(layout_.frames.at(panel), shown_, padding_);
    view.miniature = view.scale * shown_.sizes().maxCoeff() < kLargestSmallPlan;
    return view;
}

void PairPainter::paint(render::Canvas& canvas) {
    const bool inSpace = !scene_.scenes.empty();
    for (std::size_t i = 0; i < layout_.frames.size(); ++i) {
        if (inSpace) {
            paintNames(canvas, stages_.at(i));
        } else {
            painters_.at(i).paintBare(canvas, scene_.pair.figures[i], viewOf(i), scene_.pair.key);
            paintScaleBar(canvas, viewOf(i));
        }
    }
    paintPairPage(canvas, scene_.pair, layout_, inSpace ? heightNoteOf(stages_.front()) : "");
}

}  // namespace throng::scene
