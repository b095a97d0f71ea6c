#include "ui/view/editor_layer.hpp"

#include "analysis/measures/curves.hpp"
#include "ui/render/axes.hpp"

namespace throng::gui {

using namespace render;

namespace {

constexpr double kLineGlow = 26;
constexpr double kOutlineGlow = 9;

std::vector<Polyline> linesOf(const Outline& outline) {
    if (outline.form == Outline::Form::Line) return {outline.region.front().outline};
    return outline.form == Outline::Form::Polygons ? outlinesOf(outline.region) : std::vector<Polyline>();
}

std::vector<Spot> spotsOf(const Workspace& workspace) {
    constexpr std::size_t kMostMarked = 50;
    const Checker::Findings& findings = workspace.checker.findings();
    std::vector<Spot> spots;
    for (std::size_t i = 0; i < findings.errors.size() && spots.size() < kMostMarked; ++i) {
        const Spot spot = spotOf(*findings.scenario, findings.errors[i]);
        if (!spot.level || shows(workspace.document.storey(), *spot.level)) spots.push_back(spot);
    }
    return spots;
}

}  // namespace

void paintGrid(Canvas& canvas, const Viewport& view, double spacing) {
    constexpr double kClosest = 36;
    const double step = spacing * view.scale >= kClosest
                            ? spacing
                            : detail::roundStep(std::max(2 * spacing, kClosest / view.scale));
    const Box shown = view.metres();
    Mesh lines;
    for (const int axis : {0, 1}) {
        for (const Tick& tick : ticksBetween(shown.min()[axis], shown.max()[axis], step)) {
            Segment line{shown.min(), shown.max()};
            line.from[axis] = line.to[axis] = tick.value;
            lines.addLine(view.toCanvas(line), 2);
        }
    }
    canvas.fill(lines, withOpacity(canvas.palette().faintInk, 0.11));
}

void paintLevelBelow(Canvas& canvas, const Viewport& view, const Document& document) {
    const auto below = storeyBelow(document.scenario(), document.level());
    if (!below) return;
    const Level& level = document.scenario().levels[*below];
    std::vector<Polyline> lines = outlinesOf(level.walkable);
    for (const Region& obstacle : level.obstacles)
        std::ranges::move(outlinesOf(obstacle), std::back_inserter(lines));
    canvas.stroke(view.toCanvas(lines), 3, withOpacity(canvas.palette().faintInk, 0.35));
}

void paintHighlights(Canvas& canvas, const Viewport& view, const Workspace& workspace) {
    const Scenario& scenario = workspace.document.scenario();
    for (std::size_t i = 0; !workspace.hasResults() && i < scenario.crowds.size(); ++i) {
        if (!scenario.crowds[i].area.empty() &&
            isOnShow(scenario, workspace.document.storey(), {Kind::Crowd, i}))
            canvas.stroke(view.toCanvas(outlinesOf(scenario.crowds[i].area)), 3, categoryColour(i));
    }
    for (std::size_t i = 0; i < scenario.smoke.size(); ++i) {
        if (isOnShow(scenario, workspace.document.storey(), {Kind::Smoke, i}))
            canvas.stroke(view.toCanvas(outlinesOf(scenario.smoke[i].area)), 7,
                          withOpacity(canvas.palette().faintInk, 0.6));
    }
    const auto glow = [&](const Outline& outline, Colour colour) {
        canvas.stroke(view.toCanvas(linesOf(outline)),
                      outline.form == Outline::Form::Line ? kLineGlow : kOutlineGlow, colour);
    };
    // In two strokes, since there may be thousands.
    std::vector<Polyline> openings;
    std::vector<Polyline> outlines;
    for (const Item item : workspace.document.selectedItems().items()) {
        if (!isOnShow(scenario, workspace.document.storey(), item)) continue;
        const Outline place = placeOf(scenario, item);
        std::ranges::move(linesOf(place),
                          std::back_inserter(place.form == Outline::Form::Line ? openings : outlines));
    }
    canvas.stroke(view.toCanvas(openings), kLineGlow, kAccent);
    canvas.stroke(view.toCanvas(outlines), kOutlineGlow, kAccent);
    for (const Outline& outline : workspace.checker.flawed()) glow(outline, kAlarm);
    const Checker::Findings& findings = workspace.checker.findings();
    for (const Spot& spot : spotsOf(workspace)) glow(placeOf(*findings.scenario, spot.item), kAlarm);
}

void paintProblemSpots(Canvas& canvas, const Viewport& view, const Workspace& workspace) {
    for (const Spot& spot : spotsOf(workspace)) {
        if (!spot.point || !view.metres().contains(*spot.point)) continue;
        canvas.fillDiscs({{view.toCanvas(*spot.point).cast<float>(), 20, kAlarm}}, 3, kWhite);
        canvas.write("!", view.toCanvas(*spot.point), {0.5, 0.5},
                     {.size = 28, .colour = kWhite, .bold = true});
    }
}

}  // namespace throng::gui
