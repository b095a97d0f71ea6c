#include "ui/scene/shoot.hpp"

#include "ui/scene/stage_labels.hpp"

namespace throng::scene {

Shoot::Shoot(const render::Figure& figure, const std::optional<Perspective>& perspective,
             const std::optional<Eigen::Vector2i>& pixels)
    : page_(perspective ? render::layOutPerspective(pixels) : layOutPage(figure, pixels)),
      stage_(perspective ? std::make_unique<Stage>() : nullptr),
      film_(page_.pixels, page_.scale,
            stage_ ? std::vector{stage_->renderer()} : std::vector<vtkRenderer*>()) {
    if (perspective)
        scene_ =
            std::make_unique<Scene>(figure, *perspective, std::make_shared<BuildingModel>(modelOf(figure)));
}

Shoot::~Shoot() = default;

void Shoot::orbit(double degrees) {
    scene_->perspective.azimuth += degrees;
}

Painting Shoot::paintingOf(const render::Figure& figure, const render::PageText& text) {
    if (!scene_) return [&](render::Canvas& canvas) { paintPage(canvas, painter_, figure, page_, text); };
    if (!scene_->layers || scene_->figure.field != figure.field)
        scene_->layers = std::make_shared<std::vector<FloorLayer>>(layersOf(*scene_->model, figure));
    scene_->figure = figure;
    stage_->arrange(*scene_, page_.layout.plan.frame, page_.size(), {.scale = page_.scale});
    return [&](render::Canvas& canvas) {
        paintLabels(canvas, *stage_, page_.layout);
        paintCaptions(canvas, figure, page_, text);
    };
}

std::vector<unsigned char> Shoot::frameOf(const render::Figure& figure, const render::PageText& text) {
    return film_.frameOf(paintingOf(figure, text));
}

void Shoot::write(std::ostream& out, render::ImageFormat format, const render::Figure& figure,
                  const render::PageText& text) {
    film_.write(out, format, paintingOf(figure, text));
}

void writePage(std::ostream& out, render::ImageFormat format, const render::Figure& figure,
               const render::PageText& text, const std::optional<Eigen::Vector2i>& pixels) {
    Shoot(figure, {}, pixels).write(out, format, figure, text);
}

}  // namespace throng::scene
