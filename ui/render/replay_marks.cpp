#include "ui/render/replay_marks.hpp"

#include <algorithm>

#include "core/geometry/planar.hpp"

namespace throng::render {
namespace {

/// A number in white on a dark lozenge, which stands out from all colour maps.
struct QueueBadge {
    QueueBadge(Canvas& canvas, std::string number, bool small)
        : text(std::move(number)), style{.size = small ? 20 : 26, .colour = kWhite, .bold = true} {
        const double radius = 0.5 * style.size + 7;
        half = {std::max(radius, canvas.sizeOf(text, style).x() / 2 + 11), radius};
    }

    [[nodiscard]] Disc discAt(const Point& centre) const {
        return {centre.cast<float>(), static_cast<float>(half.y()), kBlack,
                Point(half.x() - half.y(), 0).cast<float>()};
    }

    std::string text;
    TextStyle style;
    Point half;
};

void paintBadges(Canvas& canvas, const std::vector<std::pair<QueueBadge, Box>>& badges) {
    std::vector<Disc> discs;
    discs.reserve(badges.size());
    for (const auto& [badge, place] : badges) discs.push_back(badge.discAt(place.center()));
    canvas.fillDiscs(discs, 2.5, kWhite);
    for (const auto& [badge, place] : badges)
        canvas.write(badge.text, place.center(), {0.5, 0.5}, badge.style);
}

bool showsSurface(const PlanDrawing& plan, std::uint32_t surface) {
    return plan.level.empty() || std::ranges::count(plan.storey.surfaces, surface) > 0;
}

void paintProbedCell(Canvas& canvas, const Viewport& view, const Box& cell) {
    constexpr double kLeastSide = 16;
    const Box exact = view.toCanvas(cell);
    const Box mark =
        detail::bounds({exact.min(), exact.max()}, 2 + std::max(0.0, kLeastSide - exact.sizes().x()) / 2);
    for (const auto& [width, colour] : {std::pair(9.0, kWhite), std::pair(4.0, kAccent)}) {
        Mesh frame;
        frame.addFrame(mark, width);
        canvas.fill(frame, colour);
    }
}

}  // namespace

void paintQueues(Canvas& canvas, const Viewport& view, std::vector<detail::Queue> queues) {
    constexpr int kMostTries = 3;
    std::ranges::stable_sort(queues, std::greater(), &detail::Queue::count);
    std::vector<std::pair<QueueBadge, Box>> badges;
    std::vector<Polyline> stalks;
    for (const detail::Queue& queue : queues) {
        const Point foot = view.toCanvas(queue.place);
        const QueueBadge badge(canvas, std::to_string(queue.count), view.miniature);
        const double radius = badge.half.dot(queue.side.cwiseAbs());
        Box place;
        const auto isTaken = [&](const auto& other) { return other.second.intersects(place); };
        for (int i = 0; i < kMostTries && (i == 0 || std::ranges::any_of(badges, isTaken)); ++i) {
            const Point centre = foot + queue.side * (12 + radius + i * (2 * radius + 2));
            place = Box(centre - badge.half, centre + badge.half);
        }
        if (std::ranges::any_of(badges, isTaken)) continue;
        badges.emplace_back(badge, place);
        stalks.push_back({foot, place.center()});
    }
    canvas.stroke(stalks, 7, kWhite);
    canvas.stroke(stalks, 3, kBlack);
    paintBadges(canvas, badges);
}

void paintReplayMarks(Canvas& canvas, const Viewport& view, const Figure& figure) {
    if (figure.probed && showsSurface(*figure.plan, figure.probed->surface))
        paintProbedCell(canvas, view, figure.probed->box);
    std::vector<detail::Queue> queues;
    std::ranges::copy_if(figure.queues, std::back_inserter(queues), [&](const detail::Queue& queue) {
        return showsSurface(*figure.plan, queue.surface) && view.metres().contains(queue.place);
    });
    if (!queues.empty()) paintQueues(canvas, view, std::move(queues));
}

void paintQueueSymbol(Canvas& canvas, const Point& centre) {
    paintBadges(canvas, {{QueueBadge(canvas, "n", true), Box(centre)}});
}

}  // namespace throng::render
