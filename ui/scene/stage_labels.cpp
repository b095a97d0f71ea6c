#include "ui/scene/stage_labels.hpp"

#include <algorithm>
#include <format>

#include "core/geometry/planar.hpp"
#include "ui/render/legend.hpp"
#include "ui/render/pair_page.hpp"
#include "ui/render/replay_marks.hpp"

namespace throng::scene {
namespace {

using render::Canvas;

/// Leaves out what would cover another, or lie outside the frame.
class Tags {
public:
    Tags(Canvas& canvas, const Box& frame) : canvas_(&canvas), frame_(frame) {}

    /// `align` is as for Canvas::write.
    void add(const std::string& name, const std::optional<Point>& at, const Point& align,
             const render::TextStyle& style, render::Colour ground) {
        if (!at || !frame_.contains(*at)) return;
        const std::string text = canvas_->shortened(name, 320, style);
        const Point size = canvas_->sizeOf(text, style) + Point(14, 8);
        const Point corner =
            (*at - size.cwiseProduct(align)).cwiseMax(frame_.min()).cwiseMin(frame_.max() - size);
        const Box place(corner, corner + size);
        if (std::ranges::any_of(taken_, [&](const Box& other) { return other.intersects(place); })) return;
        taken_.push_back(place);
        canvas_->fillBox(place, ground);
        canvas_->write(text, place.center(), {0.5, 0.5}, style);
    }

private:
    Canvas* canvas_;
    Box frame_;
    std::vector<Box> taken_;
};

render::Colour veilOf(const Canvas& canvas) {
    return render::withOpacity(canvas.palette().paper, 0.8);
}

/// Of a storey's own floor.
std::optional<Point> leftmostOf(const Stage& stage, const BuildingModel::Storey& storey) {
    std::optional<Point> leftmost;
    for (const Corner& corner : storey.hull) {
        const auto at = stage.toCanvas({corner.at, {storey.plan->elevation}});
        if (at && (!leftmost || at->x() < leftmost->x())) leftmost = at;
    }
    return leftmost;
}

/// In one column with lines to their floors, since a small storey's corner may lie before a larger one.
void nameStoreys(Canvas& canvas, const Stage& stage, Tags& tags) {
    const auto& storeys = stage.scene().model->storeys;
    const Box& frame = stage.lens().frame();
    std::vector<std::pair<std::size_t, Point>> corners;
    double column = HUGE_VAL;
    for (std::size_t i = 0; i < storeys.size(); ++i) {
        const auto corner = leftmostOf(stage, storeys[i]);
        if (stage.opacities()[i] == 0 || storeys[i].plan->level.empty() || storeys[i].isSlight ||
            stage.isCutAway(storeys[i].plan->elevation) || !corner || !frame.contains(*corner))
            continue;
        corners.emplace_back(i, *corner);
        column = std::max(frame.min().x(), std::min(column, corner->x() - 30));
    }
    // Where two names collide, the larger storey keeps its own.
    std::ranges::stable_sort(corners, std::greater(),
                             [&](const auto& entry) { return area(storeys[entry.first].plan->closedFloor); });
    for (const auto& [i, corner] : corners) {
        const bool full = stage.opacities()[i] == 1;
        const Point at(column, corner.y());
        canvas.stroke({{at, corner}}, 1.5, render::withOpacity(canvas.palette().faintInk, 0.6));
        tags.add(
            storeys[i].plan->level, at, {1, 0.5},
            {.size = 28, .colour = full ? canvas.palette().ink : canvas.palette().faintInk, .bold = full},
            veilOf(canvas));
    }
}

void nameExits(const Stage& stage, const render::PlanDrawing& plan, Tags& tags) {
    const Scenario& scenario = stage.scene().figure.record->scenario;
    for (const auto& [exit, outward, mouth] : plan.doors) {
        const auto* line = std::get_if<Segment>(&exit.shape);
        const Point middle = line != nullptr ? detail::pointAt(mouth.value_or(*line), 0.5)
                                             : bounds(std::get<Region>(exit.shape)).center();
        const Point away = stage.lens().turned(outward.normalized()).normalized();
        const bool behind = away.y() > 0;
        const double elevation =
            stage.scene().model->surfaces[detail::levelIndex(scenario, exit.level)].elevation;
        const Corner place{middle + 0.6 * outward.normalized(), {elevation, behind ? 2.3 : 0}};
        // At the back of a building, it could seem to be on the storey above.
        if (stage.isHidden(place)) continue;
        tags.add(behind && !plan.level.empty() ? std::format("{} ({})", exit.name, plan.level) : exit.name,
                 stage.toCanvas(place), Point(0.5, 0.5) - 0.6 * away,
                 {.size = 22, .colour = render::kWhite, .bold = true}, render::kExitGreen);
    }
}

/// Only the longest, since all storeys share one picture. One that a floor hides says where it is.
void paintLongestQueues(Canvas& canvas, const Stage& stage, Tags& tags) {
    constexpr int kMostQueues = 8;
    const BuildingModel& model = *stage.scene().model;
    const Box& frame = stage.lens().frame();
    std::vector<detail::Queue> all = stage.scene().figure.queues;
    std::ranges::stable_sort(all, std::greater(), &detail::Queue::count);
    std::vector<detail::Queue> inSight;
    int shown = 0;
    for (detail::Queue queue : all) {
        const BuildingModel::Surface& surface = model.surfaces[queue.surface];
        const Corner heads{queue.place, {surface.elevationAt(queue.place), kBodyHeight}};
        const auto at = stage.toCanvas(heads);
        if (!surface.storey || stage.opacities()[*surface.storey] < 1 || !at || !frame.contains(*at))
            continue;
        if (++shown > kMostQueues) break;
        if (stage.isHidden(heads)) {
            tags.add(std::format("{} on {}", queue.count, model.storeys[*surface.storey].plan->level), at,
                     {0.5, 0}, {.size = 20, .colour = render::kWhite, .bold = true},
                     render::withOpacity(render::kBlack, 0.7));
            continue;
        }
        queue.place = *at;
        queue.side = Point::UnitY();
        inSight.push_back(queue);
    }
    paintQueues(canvas, {frame, frame.center(), 1, true}, inSight);
}

void paintCompass(Canvas& canvas, const Stage& stage) {
    const Point centre = stage.lens().frame().corner(Box::BottomRight) + Point(-70, 70);
    const Point north = stage.lens().turned(Point::UnitY()).normalized();
    canvas.fillArrows({{centre - 26 * north, centre + 26 * north}});
    canvas.write("N", centre + 46 * north, {0.5, 0.5}, {.size = 26, .colour = canvas.palette().faintInk});
}

void paintPointer(Canvas& canvas, const Point& tip) {
    render::Mesh pointer;
    pointer.addTriangle(tip, tip + Point(13, 26), tip + Point(-13, 26));
    canvas.fill(pointer, render::kAccent);
    canvas.stroke({{tip, tip + Point(13, 26), tip + Point(-13, 26), tip}}, 2.5, render::kWhite);
}

void paintOver(Canvas& canvas, const Stage& stage, Tags& tags) {
    const Scene& scene = stage.scene();
    const Box& frame = stage.lens().frame();
    nameStoreys(canvas, stage, tags);
    paintLongestQueues(canvas, stage, tags);
    for (std::size_t i = 0; i < scene.model->storeys.size(); ++i) {
        if (stage.opacities()[i] == 1 && scene.figure.spec.labels)
            nameExits(stage, *scene.model->storeys[i].plan, tags);
    }
    // It holds across the picture, at the distance of its middle.
    if (scene.model->surfaces.size() == 1)
        paintScaleBar(canvas, {frame, frame.center(), stage.lens().scale()});
    if (const auto chosen = stage.chosenPlace()) {
        const auto head = stage.toCanvas({chosen->at, {chosen->height.elevation, kBodyHeight + 0.2}});
        if (head && frame.contains(*head)) paintPointer(canvas, *head);
    }
    paintCompass(canvas, stage);
}

}  // namespace

std::string heightNoteOf(const Stage& stage) {
    const double factor = stage.placement().heightFactor;
    return factor != 1 && stage.scene().model->surfaces.size() > 1
               ? std::format("Elevations × {:.3g}", factor)
               : "";
}

void paintNames(Canvas& canvas, const Stage& stage) {
    Tags tags(canvas, stage.lens().frame());
    paintOver(canvas, stage, tags);
}

void paintLabels(Canvas& canvas, const Stage& stage, const render::Layout& layout) {
    const Scene& scene = stage.scene();
    const Box& frame = stage.lens().frame();
    Tags tags(canvas, frame);
    if (const std::string note = heightNoteOf(stage); !note.empty())
        tags.add(note, Point(layout.key.x() - 7, frame.min().y()), {0, 0},
                 {.size = 26, .colour = canvas.palette().faintInk}, veilOf(canvas));
    paintOver(canvas, stage, tags);
    if (scene.figure.smoke)
        paintSmokeNote(canvas, Box(frame.min() + Point(0, 40), frame.max()), *scene.figure.smoke);
    paintScales(canvas, scene.figure, stage.key(), layout);
    paintKey(canvas, scene.figure, stage.key(), layout);
}

}  // namespace throng::scene
