#include "ui/scene/plan_props.hpp"

#include <vtkCoordinate.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkRegularPolygonSource.h>

#include <algorithm>

#include "core/geometry/planar.hpp"
#include "ui/scene/lookup.hpp"

namespace throng::scene {
namespace {

/// Flat, and in the order of drawing even where it is translucent.
void makeFlat(vtkActor& actor, vtkMapper* mapper) {
    actor.SetMapper(mapper);
    actor.GetProperty()->LightingOff();
    actor.ForceOpaqueOn();
}

void draw(vtkRenderer& renderer, vtkActor& actor, const GlyphPoints& points) {
    actor.GetMapper()->SetInputDataObject(points.data());
    actor.RenderOpaqueGeometry(&renderer);
}

/// An oval is a row of discs, whose dents are too small to see.
void addDisc(const render::Disc& disc, double radius, render::Colour colour, GlyphPoints& points) {
    const int half = disc.arm.isZero() ? 0 : 3;
    for (int i = -half; i <= half; ++i) {
        const Point centre = disc.centre.cast<double>() + disc.arm.cast<double>() * i / std::max(half, 1);
        points.add({centre.x(), centre.y(), 0}, Eigen::Vector3d::Constant(radius), colour);
    }
}

/// In pixels. The canvas sets the ticks and captions, as it does in a vector file.
vtkSmartPointer<vtkScalarBarActor> scalarBarOf(vtkRenderer& renderer, const Point& corner, const Point& size,
                                               const std::vector<render::Colour>& colours) {
    auto bar = vtkSmartPointer<vtkScalarBarActor>::New();
    bar->SetLookupTable(lookupTableOf(colours, 0, 1));
    bar->SetMaximumNumberOfColors(static_cast<int>(colours.size()));
    bar->SetNumberOfLabels(0);
    bar->DrawTickLabelsOff();
    bar->DrawAnnotationsOff();
    bar->SetBarRatio(1);
    bar->SetTextPad(0);
    bar->SetVerticalTitleSeparation(0);
    vtkCoordinate& from = *bar->GetPositionCoordinate();
    vtkCoordinate& across = *bar->GetPosition2Coordinate();
    from.SetCoordinateSystemToDisplay();
    across.SetCoordinateSystemToDisplay();
    from.SetValue(corner.x(), corner.y());
    across.SetValue(size.x(), size.y());
    bar->RenderOpaqueGeometry(&renderer);
    // VTK keeps a few pixels of its frame free, and the ticks need the bar to fill it.
    std::array<int, 4> taken{};
    bar->GetScalarBarRect(taken.data(), &renderer);
    from.SetValue(2 * corner.x() - taken[0], 2 * corner.y() - taken[1]);
    across.SetValue(2 * size.x() - taken[2], 2 * size.y() - taken[3]);
    bar->Modified();
    return bar;
}

}  // namespace

PlanProps::PlanProps() {
    const vtkNew<vtkPolyDataMapper> planeMapper;
    planeMapper->SetInputConnection(plane_->GetOutputPort());
    makeFlat(*heat_, planeMapper);
    heat_->SetTexture(texture_);

    makeFlat(*arrows_, glyphMapperOf(arrowShape(true)));
    makeFlat(*arrowRims_, glyphMapperOf(arrowShape(false)));
    arrowRims_->GetMapper()->ScalarVisibilityOff();
    arrowRims_->GetProperty()->SetColor(sharesOf(render::kBlack).data());

    const vtkNew<vtkRegularPolygonSource> circle;
    circle->SetNumberOfSides(24);
    circle->SetRadius(1);
    circle->GeneratePolylineOff();
    circle->Update();
    makeFlat(*discs_, glyphMapperOf(circle->GetOutput()));
    makeFlat(*sprites_, spriteMapper());
    const auto plainPoints = spriteMapper();
    plainPoints->SetScaleFactor(0);
    makeFlat(*dots_, plainPoints);
}

void PlanProps::drawHeat(vtkRenderer& renderer, const std::shared_ptr<const render::HeatImage>& image,
                         const Box& place, const render::Palette& palette) {
    const std::pair wanted(image, palette.unvisited);
    if (std::exchange(inTexture_, wanted) != wanted) setHeat(*texture_, *image, palette);
    heat_->SetPosition(place.center().x(), place.center().y(), 0);
    heat_->SetScale(place.sizes().x(), place.sizes().y(), 1);
    heat_->RenderOpaqueGeometry(&renderer);
}

void PlanProps::drawArrows(vtkRenderer& renderer, const std::vector<Segment>& shafts, double scale) {
    if (shafts.empty()) return;
    GlyphPoints points;
    for (const Segment& shaft : shafts)
        points.addArrow(shaft, render::arrowWidthFor(detail::length(shaft)), 0);
    arrowRims_->GetProperty()->SetLineWidth(static_cast<float>(std::max(1.0, render::kArrowRim * scale)));
    draw(renderer, *arrows_, points);
    draw(renderer, *arrowRims_, points);
}

void PlanProps::drawDiscs(vtkRenderer& renderer, const std::vector<render::Disc>& discs, double rimWidth,
                          render::Colour rim, double scale) {
    constexpr std::size_t kMostGlyphs = 1500;
    constexpr double kLargestDot = 2.5;  // pixels across, which show no shape
    if (discs.empty()) return;
    GlyphPoints points;
    for (const render::Disc& disc : discs) {
        if (rimWidth > 0) addDisc(disc, disc.radius, rim, points);
    }
    for (const render::Disc& disc : discs) addDisc(disc, disc.radius - rimWidth, disc.colour, points);
    const double widest = 2 * scale * std::ranges::max(discs, {}, &render::Disc::radius).radius;
    dots_->GetProperty()->SetPointSize(static_cast<float>(widest));
    vtkActor& many = widest > kLargestDot ? *sprites_ : *dots_;
    draw(renderer, discs.size() <= kMostGlyphs ? *discs_ : many, points);
}

void PlanProps::drawBar(vtkRenderer& renderer, const Box& bar, const std::vector<render::Colour>& colours,
                        double scale) {
    constexpr std::size_t kMostKept = 8;  // laying one out takes milliseconds
    const Point corner = (bar.min() * scale).array().round();
    const Point size = (bar.max() * scale).array().round() - corner.array();
    if (bars_.size() > kMostKept) {
        for (const auto& [look, actor] : bars_) actor->ReleaseGraphicsResources(renderer.GetVTKWindow());
        bars_.clear();
    }
    auto& actor = bars_[{{corner.x(), corner.y(), size.x(), size.y()}, colours}];
    if (actor == nullptr) actor = scalarBarOf(renderer, corner, size, colours);
    actor->RenderOpaqueGeometry(&renderer);
    actor->RenderOverlay(&renderer);
}

void PlanProps::releaseGraphics(vtkWindow* window) {
    for (vtkActor* actor :
         std::initializer_list<vtkActor*>{heat_, arrows_, arrowRims_, discs_, sprites_, dots_})
        actor->ReleaseGraphicsResources(window);
    for (const auto& [look, actor] : bars_) actor->ReleaseGraphicsResources(window);
}

}  // namespace throng::scene
