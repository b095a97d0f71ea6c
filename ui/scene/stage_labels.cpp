#include "ui/scene/stage_labels.hpp"

#include <algorithm>
#include <format>

#include "core/geometry/planar.hpp"
#include "ui/render/legend.hpp"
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

/// Beside the leftmost corner of a storey's own floor.
std::optional<Point> besideStorey(const Stage& stage, const BuildingModel::Storey& storey) {
    std::optional<Point> leftmost;
    for (const Corner& corner : storey.hull) {
        const auto at = stage.toCanvas({corner.at, {storey.plan->elevation}});
        if (at && (!leftmost || at->x() - 20 < leftmost->x())) leftmost = *at - Point(20, 0);
    }
    return leftmost;
}

/// Only the longest, since all storeys share one picture.
void paintLongestQueues(Canvas& canvas, const Stage& stage) {
    constexpr std::size_t kMostQueues = 8;
    const Box& frame = stage.lens().frame();
    std::vector<detail::Queue> queues;
    for (detail::Queue queue : stage.scene().figure.queues) {
        const BuildingModel::Surface& surface = stage.scene().model->surfaces[queue.surface];
        const Corner heads{queue.place, {surface.elevationAt(queue.place), kBodyHeight}};
        const auto at = stage.toCanvas(heads);
        if (!surface.storey || stage.opacities()[*surface.storey] < 1 || !at || !frame.contains(*at) ||
            stage.isHidden(heads))
            continue;
        queue.place = *at;
        queue.side = Point::UnitY();
        queues.push_back(queue);
    }
    std::ranges::stable_sort(queues, std::greater(), &detail::Queue::count);
    queues.resize(std::min(queues.size(), kMostQueues));
    paintQueues(canvas, {frame, frame.center(), 1, true}, queues);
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

render::Colour veilOf(const Canvas& canvas) {
    return render::withOpacity(canvas.palette().paper, 0.8);
}

void paintOver(Canvas& canvas, const Stage& stage, Tags& tags) {
    const Scene& scene = stage.scene();
    const Box& frame = stage.lens().frame();
    const render::Colour veil = veilOf(canvas);
    for (std::size_t i = 0; i < scene.model->storeys.size(); ++i) {
        const BuildingModel::Storey& storey = scene.model->storeys[i];
        const double opacity = stage.opacities()[i];
        if (opacity == 0 || storey.plan->level.empty() || storey.isSlight) continue;
        tags.add(storey.plan->level, besideStorey(stage, storey), {1, 0.5},
                 {.size = 28,
                  .colour = opacity == 1 ? canvas.palette().ink : canvas.palette().faintInk,
                  .bold = opacity == 1},
                 veil);
    }
    for (std::size_t i = 0; i < scene.model->storeys.size(); ++i) {
        const render::PlanDrawing& plan = *scene.model->storeys[i].plan;
        if (stage.opacities()[i] < 1 || !scene.figure.spec.labels) continue;
        for (const auto& [exit, outward, mouth] : plan.doors) {
            const auto* line = std::get_if<Segment>(&exit.shape);
            const Point middle = line != nullptr ? detail::pointAt(mouth.value_or(*line), 0.5)
                                                 : bounds(std::get<Region>(exit.shape)).center();
            const Point away = stage.lens().turned(outward.normalized()).normalized();
            const Height height{plan.elevation, away.y() > 0 ? 2.3 : 0};
            const Corner place{middle + 0.6 * outward.normalized(), height};
            if (stage.isHidden(place)) continue;  // it would seem to be on the storey in front
            tags.add(exit.name, stage.toCanvas(place), Point(0.5, 0.5) - 0.6 * away,
                     {.size = 22, .colour = render::kWhite, .bold = true}, render::kExitGreen);
        }
    }
    if (const auto chosen = stage.chosenPlace()) {
        const auto head = stage.toCanvas({chosen->at, {chosen->height.elevation, kBodyHeight + 0.2}});
        if (head && frame.contains(*head)) paintPointer(canvas, *head);
    }
    paintLongestQueues(canvas, stage);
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
    paintScales(canvas, scene.figure, stage.key(), layout);
    paintKey(canvas, scene.figure, stage.key(), layout);
}

}  // namespace throng::scene
