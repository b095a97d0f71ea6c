#include "ui/render/figure.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

#include "ui/render/building_marks.hpp"
#include "ui/render/flow_layer.hpp"
#include "ui/render/legend.hpp"
#include "ui/render/marks.hpp"
#include "ui/render/panel_grid.hpp"
#include "ui/render/replay_marks.hpp"
#include "ui/render/room_labels.hpp"

namespace throng::render {
namespace {

void paintFloor(Canvas& canvas, const Figure& figure, const Layout& layout, HeatPainter& heat) {
    const Viewport& view = layout.plan;
    const Box ground = view.toCanvas(figure.plan->ground).intersection(view.frame);
    if (ground.isEmpty()) return;
    canvas.clip(ground);
    if (!figure.hasHeat() || figure.faded) canvas.fillBox(ground, canvas.palette().floor);
    if (figure.hasHeat()) heat.paint(canvas, view, figure.field);
    if (figure.hasHeat() && figure.faded) canvas.fillBox(ground, withOpacity(canvas.palette().floor, 0.7));
    if (figure.smoke) paintVeil(canvas, view, *figure.plan, *figure.smoke);
    const bool lines = figure.field && !figure.faded;
    if (lines) paintContours(canvas, view, figure.field->contours);
    canvas.clip(view.frame);
    maskFloor(canvas, view, *figure.plan);
    if (!lines) return;
    paintStreamlines(canvas, view.toCanvas(figure.field->streamlines));
    if (figure.hasArrows()) paintArrows(canvas, view, *figure.field, layout.arrowSpacing);
    labelContours(canvas, view, figure.field->contours);
}

/// The stretches of the chosen person's path that lie on the plan's storey.
std::vector<Polyline> pathOn(const Figure& figure) {
    if (figure.pathSurfaces.size() != figure.path.size()) return {figure.path};
    std::vector<Polyline> stretches(1);
    for (std::size_t i = 0; i < figure.path.size(); ++i) {
        if (std::ranges::count(figure.plan->storey.surfaces, figure.pathSurfaces[i]) > 0) {
            stretches.back().push_back(figure.path[i]);
        } else if (!stretches.back().empty()) {
            stretches.emplace_back();
        }
    }
    return stretches;
}

void paintPeople(Canvas& canvas, const Figure& figure, const Viewport& view, const CrowdKey& key) {
    std::optional<detail::Moment> part;
    if (!figure.moment->surfaces.empty())
        part = detail::momentOn(*figure.moment, figure.record->scenario, figure.plan->storey);
    const detail::Moment& moment = part ? *part : *figure.moment;
    paintCrowd(canvas, view, moment, *figure.record, figure.spec.colouring, key);
    if (figure.chosen)
        paintChosen(canvas, view, moment, *figure.record, *figure.chosen, pathOn(figure), figure.steering);
}

void paintOnFloor(Canvas& canvas, const Figure& figure, Viewport view, const CrowdKey& key,
                  const Underlay& underlay) {
    view.labelled = figure.spec.labels;
    view.namesAll = figure.spec.namesAll;
    canvas.clip(view.frame);
    paintSolids(canvas, view, *figure.plan);
    if (underlay) underlay(canvas, view);
    paintWalls(canvas, view, *figure.plan);
    const bool showsFlow = figure.hasArrows() || (figure.field && !figure.field->streamlines.empty());
    if (!showsFlow) paintFlightArrows(canvas, view, *figure.plan);
    if (!view.miniature) paintRoomLabels(canvas, view, figure.plan->rooms);
    if (figure.moment) paintPeople(canvas, figure, view, key);
    paintMarks(canvas, view, *figure.plan, figure.gauges,
               figure.record ? figure.record->outcome.stuck : std::vector<StuckPlace>());
    paintReplayMarks(canvas, view, figure);
    canvas.clip({});
}

/// The storey's name above a panel, and its elevation if there is room.
void paintHeading(Canvas& canvas, const Viewport& view, const PlanDrawing& plan) {
    const Box& frame = view.frame;
    const TextStyle bold{.size = headingSizeFor(frame.sizes().x()), .bold = true};
    const TextStyle faint{.size = bold.size, .colour = canvas.palette().faintInk};
    const std::string name = canvas.shortened(plan.level, frame.sizes().x(), bold);
    const std::string height = std::format("{:g} m", std::round(plan.elevation * 100) / 100 + 0.0);
    canvas.write(name, frame.corner(Box::TopLeft) + Point(0, 4), {0, 0}, bold);
    if (canvas.sizeOf(name, bold).x() + canvas.sizeOf(height, faint).x() + 12 <= frame.sizes().x())
        canvas.write(height, frame.max() + Point(0, 4), {1, 0}, faint);
    Mesh rim;
    rim.addFrame(frame, 1);
    canvas.fill(rim, canvas.palette().unvisited);
}

}  // namespace

Layout compactLayout(const Point& size, const Box& extent) {
    constexpr double kAroundFloor = 60;
    const Box frame(Point(84, 104), size - Point(kLegendWidth, 36));
    return {.plan = Viewport::fitting(frame, extent, kAroundFloor),
            .key = {frame.min().x(), 26},
            .right = size.x() - 6,
            .arrowSpacing = 44};
}

void FigurePainter::paintPanels(Canvas& canvas, const Figure& figure, const Layout& layout) {
    Figure one = figure;
    Layout own{.arrowSpacing = layout.panels.front().miniature ? 20 : layout.arrowSpacing};
    for (std::size_t i = 0; i < layout.panels.size(); ++i) {
        one.plan = figure.panels.at(i).plan;
        one.field = figure.panels.at(i).field;
        own.plan = layout.panels[i];
        paintFloor(canvas, one, own, heat_[i]);
        paintOnFloor(canvas, one, own.plan, key_, {});
        paintHeading(canvas, own.plan, *one.plan);
    }
    paintAxes(canvas, layout.panels.front(), layout.captions);
}

void FigurePainter::paintBare(Canvas& canvas, const Figure& figure, const Viewport& view,
                              const CrowdKey& key) {
    heat_.resize(1);
    paintFloor(canvas, figure, {.plan = view, .arrowSpacing = view.miniature ? 20.0 : 30.0}, heat_.front());
    paintOnFloor(canvas, figure, view, key, {});
    if (figure.smoke) paintSmokeNote(canvas, view.frame, *figure.smoke);
}

void FigurePainter::paint(Canvas& canvas, const Figure& figure, const Layout& layout,
                          const Underlay& underlay) {
    const Viewport& view = layout.plan;
    const std::pair keySource(figure.moment ? figure.record : nullptr, figure.spec.colouring);
    if (std::exchange(keySource_, keySource) != keySource)
        key_ = figure.moment ? keyOf(*figure.record, figure.spec.colouring) : CrowdKey();
    heat_.resize(std::max<std::size_t>(1, layout.panels.size()));
    if (layout.panels.empty()) {
        paintFloor(canvas, figure, layout, heat_.front());
        paintOnFloor(canvas, figure, view, key_, underlay);
        paintAxes(canvas, view, layout.captions);
    } else {
        paintPanels(canvas, figure, layout);
    }
    if (layout.captions.x.empty())
        canvas.write("m", view.frame.min() - Point(62, 32), {0.5, 0.5},
                     {.size = 28, .colour = canvas.palette().faintInk});
    if (figure.smoke) paintSmokeNote(canvas, view.frame, *figure.smoke);
    paintScales(canvas, figure, key_, layout);
    paintKey(canvas, figure, key_, layout);
}

}  // namespace throng::render
