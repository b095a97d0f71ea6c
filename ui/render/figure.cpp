#include "ui/render/figure.hpp"

#include "ui/render/flow_layer.hpp"
#include "ui/render/legend.hpp"
#include "ui/render/marks.hpp"

namespace throng::render {
namespace {

void paintFloor(Canvas& canvas, const Figure& figure, const Layout& layout) {
    const Viewport& view = layout.plan;
    const Box ground = view.toCanvas(figure.plan->ground).intersection(view.frame);
    if (ground.isEmpty()) return;
    canvas.clip(ground);
    if (!figure.hasHeat() || figure.faded) canvas.fillBox(ground, canvas.palette().floor);
    if (figure.hasHeat()) paintHeat(canvas, view, *figure.field);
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

}  // namespace

void paintFigure(Canvas& canvas, const Figure& figure, const Layout& layout, const Underlay& underlay) {
    const Viewport& view = layout.plan;
    paintFloor(canvas, figure, layout);
    canvas.clip(view.frame);
    if (underlay) underlay(canvas, view);
    paintWalls(canvas, view, *figure.plan);
    CrowdKey crowdKey;
    if (figure.moment) {
        crowdKey = keyOf(*figure.record, figure.spec.colouring);
        paintCrowd(canvas, view, *figure.moment, *figure.record, figure.spec.colouring, crowdKey);
        if (figure.chosen)
            paintChosen(canvas, view, *figure.moment, *figure.record, *figure.chosen, figure.path);
    }
    paintMarks(canvas, view, *figure.plan,
               figure.record ? figure.record->outcome.stuck : std::vector<StuckPlace>());
    canvas.clip({});
    paintAxes(canvas, view, layout.captions);
    paintScales(canvas, figure, crowdKey, layout);
    paintKey(canvas, figure, crowdKey, layout);
}

}  // namespace throng::render
