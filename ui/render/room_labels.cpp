#include "ui/render/room_labels.hpp"

#include <algorithm>
#include <limits>

#include "ui/render/labeller.hpp"
#include "ui/render/rays.hpp"

namespace throng::render {
namespace {

/// Zero outside.
double clearanceIn(const std::vector<Segment>& edges, const Point& point) {
    if (!detail::encloses(edges, point)) return 0;
    double least = std::numeric_limits<double>::infinity();
    for (const Segment& edge : edges) least = std::min(least, detail::distance(edge, point));
    return least;
}

std::optional<RoomName> placeRoomLabel(Canvas& canvas, const Point& at, const Point& free,
                                       const std::string& name, const std::vector<RoomName>& others) {
    constexpr double kLongestName = 420;
    for (const auto& [size, upright] : {std::pair(24, false), std::pair(20, false), std::pair(20, true)}) {
        const TextStyle style{.size = size, .upright = upright};
        if (free.minCoeff() < size + 10) continue;
        const std::string text = canvas.shortened(name, kLongestName, style);
        const Point taken = canvas.sizeOf(text, style) + (upright ? Point(4, 10) : Point(10, 4));
        if (((taken + Point(6, 6)).array() > free.array()).any() || taken.prod() > free.prod() / 3) continue;
        const Box box(at - taken / 2, at + taken / 2);
        if (std::ranges::none_of(others, [&](const RoomName& other) { return other.box.intersects(box); }))
            return RoomName{box, text, style};
    }
    return {};
}

}  // namespace

PlanDrawing::RoomLabel labelFor(const Space& room) {
    constexpr int kSteps = 16;
    const std::vector<Segment> edges = detail::edges(room.area);
    if (edges.empty()) return {room.name, Point::Zero(), Point::Zero()};
    const Box box = bounds(room.area);
    PlanDrawing::RoomLabel label{room.name, box.center(), Point::Zero()};
    double best = 0;
    for (int x = 1; x < kSteps; ++x) {
        for (int y = 1; y < kSteps; ++y) {
            const Point share = Point(x, y) / kSteps;
            const Point at = box.min() + box.sizes().cwiseProduct(share);
            const double merit = clearanceIn(edges, at) * (1 - (share - Point(0.5, 0.5)).norm() / 2);
            if (merit <= best) continue;
            best = merit;
            label.at = at;
        }
    }
    for (int axis = 0; best > 0 && axis < 2; ++axis) {
        const auto reach = [&](double sign) {
            return firstHit(edges, label.at, sign * Point::Unit(axis), box.sizes()[axis])
                .value_or(RayHit())
                .distance;
        };
        label.free[axis] = 2 * std::min(reach(1), reach(-1));
    }
    return label;
}

std::vector<RoomName> placeRoomLabels(Canvas& canvas, const Viewport& view,
                                      const std::vector<PlanDrawing::RoomLabel>& labels) {
    std::vector<RoomName> names;
    for (const PlanDrawing::RoomLabel& label : labels) {
        if (!showsNames(view) || !view.metres().contains(label.at)) continue;
        if (auto name =
                placeRoomLabel(canvas, view.toCanvas(label.at), label.free * view.scale, label.name, names))
            names.push_back(std::move(*name));
    }
    return names;
}

void paintRoomLabels(Canvas& canvas, const Viewport& view, const std::vector<PlanDrawing::RoomLabel>& labels,
                     std::optional<Colour> colour) {
    for (RoomName& name : placeRoomLabels(canvas, view, labels)) {
        name.style.colour = colour;
        canvas.fillBox(name.box, withOpacity(canvas.palette().paper, 0.75));
        canvas.write(name.text, name.box.center(), {0.5, 0.5}, name.style);
    }
}

}  // namespace throng::render
