#include "ui/scene/floor_layers.hpp"

#include <algorithm>
#include <cmath>

#include "core/geometry/planar.hpp"
#include "ui/render/flow_layer.hpp"

namespace throng::scene {
namespace {

/// Clear of the floor, and on a stair of its treads, which rise above its slope.
Height over(const BuildingModel::Storey& storey, const Point& point) {
    constexpr double kRiser = 0.2;
    const double elevation = storey.elevationAt(point);
    return {elevation + (elevation == storey.plan->elevation ? 0 : kRiser), 0.06};
}

void addLines(const BuildingModel::Storey& storey, const std::vector<render::Polyline>& lines,
              render::Colour colour, Solid& solid) {
    for (const render::Polyline& line : lines) {
        std::vector<Corner> corners;
        corners.reserve(line.size());
        for (const Point& point : line) corners.push_back({point, over(storey, point)});
        solid.addLine(corners, colour);
    }
}

render::FieldDrawing drawingOn(const BuildingModel::Storey& storey, const render::Figure& figure) {
    if (figure.field->whole->grid.surfaceNames.empty()) return *figure.field;
    // A plan also shows the flights that lead up, whose cells would here colour the floor round their foot.
    const render::PlanDrawing own{.floor = storey.plan->floor,
                                  .storey = {storey.plan->storey.level, storey.surfaces}};
    render::FieldSpec spec = figure.spec.field;
    spec.low = figure.field->scale.low;
    spec.high = figure.field->scale.high;
    render::FieldDrawing drawing = drawField(figure.field->whole, own, spec, figure.field->style);
    drawing.scale = figure.field->scale;
    return drawing;
}

FloorLayer layerOn(const BuildingModel::Storey& storey, const render::Figure& figure) {
    constexpr std::int64_t kWidestTexture = 2048;
    constexpr double kArrowsAcross = 18;
    const render::FieldDrawing drawing = drawingOn(storey, figure);
    FloorLayer layer;
    if (drawing.extent.isEmpty()) return layer;
    if (figure.hasHeat())
        layer.heat =
            heatImageOf(drawing, drawing.extent, 1 + drawing.extent.sizes().maxCoeff() / kWidestTexture);
    if (figure.hasArrows()) {
        const double spacing = std::max(1.0, std::sqrt(area(storey.plan->floor)) / kArrowsAcross);
        for (const Segment& shaft : arrowsOf(drawing, storey.plan->ground, spacing, HUGE_VAL))
            layer.arrows.push_back({shaft, over(storey, detail::pointAt(shaft, 0.5))});
    }
    for (const render::Contour& contour : drawing.contours)
        addLines(storey, contour.lines, render::kBlack, layer.lines);
    addLines(storey, drawing.streamlines, render::kAccent, layer.lines);
    return layer;
}

}  // namespace

std::vector<FloorLayer> layersOf(const BuildingModel& model, const render::Figure& figure) {
    std::vector<FloorLayer> layers(model.storeys.size());
    if (!figure.field || figure.faded) return layers;
    std::ranges::transform(model.storeys, layers.begin(),
                           [&](const BuildingModel::Storey& storey) { return layerOn(storey, figure); });
    return layers;
}

}  // namespace throng::scene
