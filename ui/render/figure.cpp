#include "ui/render/figure.hpp"

#include <utility>

#include "ui/render/flow_layer.hpp"
#include "ui/render/legend.hpp"
#include "ui/render/marks.hpp"
#include "ui/render/room_labels.hpp"

namespace throng::render {

Layout compactLayout(const Point& size, const Box& extent) {
    constexpr double kAroundFloor = 60;
    const Box frame(Point(84, 104), size - Point(kLegendWidth, 36));
    return {.plan = Viewport::fitting(frame, extent, kAroundFloor),
            .key = {frame.min().x(), 26},
            .right = size.x() - 6,
            .arrowSpacing = 44};
}

void FigurePainter::paintFloor(Canvas& canvas, const Figure& figure, const Layout& layout) {
    const Viewport& view = layout.plan;
    const Box ground = view.toCanvas(figure.plan->ground).intersection(view.frame);
    if (ground.isEmpty()) return;
    canvas.clip(ground);
    if (!figure.hasHeat() || figure.faded) canvas.fillBox(ground, canvas.palette().floor);
    if (figure.hasHeat()) heat_.paint(canvas, view, figure.field);
    if (figure.hasHeat() && figure.faded) canvas.fillBox(ground, withOpacity(canvas.palette().floor, 0.7));
    const bool lines = figure.field && !figure.faded;
    if (lines) paintContours(canvas, view, figure.field->contours);
    canvas.clip(view.frame);
    maskFloor(canvas, view, *figure.plan);
    if (!lines) return;
    paintStreamlines(canvas, view.toCanvas(figure.field->streamlines));
    if (figure.hasArrows()) paintArrows(canvas, view, *figure.field, layout.arrowSpacing);
    labelContours(canvas, view, figure.field->contours);
}

void FigurePainter::paint(Canvas& canvas, const Figure& figure, const Layout& layout,
                          const Underlay& underlay) {
    const Viewport& view = layout.plan;
    paintFloor(canvas, figure, layout);
    canvas.clip(view.frame);
    paintSolids(canvas, view, *figure.plan);
    if (underlay) underlay(canvas, view);
    paintWalls(canvas, view, *figure.plan);
    paintRoomLabels(canvas, view, figure.plan->rooms);
    const std::pair keySource(figure.moment ? figure.record : nullptr, figure.spec.colouring);
    if (std::exchange(keySource_, keySource) != keySource)
        key_ = figure.moment ? keyOf(*figure.record, figure.spec.colouring) : CrowdKey();
    if (figure.moment) {
        paintCrowd(canvas, view, *figure.moment, *figure.record, figure.spec.colouring, key_);
        if (figure.chosen)
            paintChosen(canvas, view, *figure.moment, *figure.record, *figure.chosen, figure.path,
                        figure.steering);
    }
    paintMarks(canvas, view, *figure.plan, figure.gauges,
               figure.record ? figure.record->outcome.stuck : std::vector<StuckPlace>());
    canvas.clip({});
    paintAxes(canvas, view, layout.captions);
    if (layout.captions.x.empty())
        canvas.write("m", view.frame.min() - Point(62, 32), {0.5, 0.5},
                     {.size = 28, .colour = canvas.palette().faintInk});
    paintScales(canvas, figure, key_, layout);
    paintKey(canvas, figure, key_, layout);
}

}  // namespace throng::render
