#include "ui/view/ghost_layer.hpp"

#include <algorithm>

namespace throng::gui {
namespace {

/// A hollow diamond, so that it hides nobody and is not taken for someone in this run.
void paintDiamond(render::Canvas& canvas, const Point& at, double radius) {
    const Point east(radius, 0);
    const Point north(0, radius);
    const std::vector<render::Polyline> outline{{at + east, at + north, at - east, at - north, at + east}};
    canvas.stroke(outline, 11, render::kWhite);
    canvas.stroke(outline, 7, kGhostMagenta);
}

/// Above the ghost, and inside the frame.
void paintGhostTag(render::Canvas& canvas, const Box& frame, const Point& at, double clearance,
                   const std::string& text) {
    if (!frame.contains(at)) return;
    const render::TextStyle style{.size = 24, .colour = render::kWhite, .bold = true};
    const Point half = canvas.sizeOf(text, style) / 2 + Point(8, 4);
    const Point centre =
        (at + Point(0, clearance + half.y())).cwiseMax(frame.min() + half).cwiseMin(frame.max() - half);
    canvas.fillBox({centre - half, centre + half}, render::withOpacity(kGhostMagenta, 0.85));
    canvas.write(text, centre, {0.5, 0.5}, style);
}

}  // namespace

void paintGhost(render::Canvas& canvas, const render::Viewport& view, const render::PlanDrawing& plan,
                const Workspace& workspace) {
    const std::shared_ptr<const commute::Race>& race = workspace.racer.race();
    if (!race || !workspace.hasResults() || !workspace.results.moment()) return;
    const RunRecord& record = *workspace.results.recording()->record;
    const double time = workspace.results.moment()->time;
    const auto isShown = [&](const commute::Footstep& step) {
        return record.scenario.levels.empty() || std::ranges::count(plan.storey.surfaces, step.surface) > 0;
    };

    constexpr double kLeastLeg = 0.02;
    const auto ghost = race->ghostAt(time);
    std::vector<render::Polyline> trail(1);
    for (const commute::Footstep& step : race->steps) {
        if (step.time > time) break;
        if (!isShown(step) && !trail.back().empty()) trail.emplace_back();
        if (isShown(step) &&
            (trail.back().empty() || (trail.back().back() - step.position).norm() > kLeastLeg))
            trail.back().push_back(step.position);
    }
    std::erase_if(trail, [](const render::Polyline& stretch) { return stretch.size() < 2; });
    trail = view.toCanvas(trail);
    canvas.stroke(trail, 7, render::withOpacity(render::kWhite, 0.7));
    canvas.stroke(trail, 3.5, kGhostMagenta);

    const double radius =
        std::max(24.0, 1.8 * view.scale * record.people[record.player.value_or(Player()).id].radius);
    if (ghost && isShown(*ghost)) {
        const Point at = view.toCanvas(ghost->position);
        paintDiamond(canvas, at, radius);
        paintGhostTag(canvas, view.frame, at, radius + 12, "Learned commuter");
    } else if (!ghost && race->learned && isShown(race->steps.back())) {
        paintGhostTag(canvas, view.frame, view.toCanvas(race->steps.back().position), radius + 12,
                      "Learned commuter is out");
    }
}

}  // namespace throng::gui
