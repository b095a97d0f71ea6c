#include "ui/render/labeller.hpp"

#include <algorithm>
#include <cmath>

#include "core/geometry/planar.hpp"
#include "ui/render/room_labels.hpp"

namespace throng::render {
namespace {

using Rank = Label::Rank;

constexpr int kLargeLabel = 25;
constexpr int kSmallLabel = 20;

/// Points across, below which a mark is too small to tell which one a label means.
constexpr double kSmallestNamedMark = 16;

// What a place costs. Lying wholly on the floor costs 1.
constexpr double kCostOfWall = 4;
constexpr double kCostOfShrinking = 0.5;
constexpr double kCostOfTurning = 0.12;
constexpr double kCostOfSide = 0.15;
constexpr double kCostOfSliding = 0.05;
constexpr double kCostPerPointAway = 0.004;

/// A place for a label's middle: `way` leads from the mark to it, and `slide` shifts it along that side.
struct Stance {
    Point way;
    double gap = 0;
    double slide = 0;
    double cost = 0;
};

std::vector<Stance> stancesFor(const Point& away, bool upright) {
    const Point first =
        (away.isZero() ? Point(0, 1) : Point(away / away.cwiseAbs().maxCoeff())).array().round();
    std::vector<Point> ways{first, -first};
    for (const Point& way : {Point(0, 1), Point(0, -1), Point(1, 0), Point(-1, 0)}) {
        if (std::ranges::count(ways, way) == 0) ways.push_back(way);
    }
    std::vector<Stance> stances;
    for (std::size_t i = 0; i < ways.size(); ++i) {
        // Text lies closest to its mark if it runs along the side that it is on.
        const double cost = kCostOfSide * static_cast<double>(std::min<std::size_t>(i, 2)) +
                            (upright == (ways[i].y() == 0) ? 0 : kCostOfTurning);
        for (const double gap : {0.0, 10.0, 24.0}) {
            for (const double slide : {0.0, 0.8, -0.8})
                stances.push_back(
                    {ways[i], gap, slide, cost + kCostPerPointAway * gap + kCostOfSliding * std::abs(slide)});
        }
    }
    return stances;
}

/// A label beyond a wall would seem to name something in the next room.
Segment gapBetween(const Box& mark, const Box& label) {
    const Point end = mark.center().cwiseMax(label.min()).cwiseMin(label.max());
    return {end.cwiseMax(mark.min()).cwiseMin(mark.max()), end};
}

/// The marks' colours are too dark for text on dark paper.
Colour legibleOn(Colour paper, Colour colour) {
    return channelsOf(paper)[1] < 128 ? ((colour >> 1U) & 0x7f7f7fU) + 0x808080 : colour;
}

}  // namespace

void Labeller::keepClear(const std::vector<Polyline>& lines, double width) {
    marks_.emplace_back(lines, width);
}

void Labeller::add(Label label) {
    if (label.mark.isEmpty() || !label.mark.intersects(view_.frame)) return;
    if (label.rank != Rank::Alarm && !showsNames(view_)) return;
    if (label.rank == Rank::Minor && label.mark.sizes().maxCoeff() < kSmallestNamedMark) return;
    label.mark = label.mark.intersection(view_.frame);
    labels_.push_back(std::move(label));
}

Clutter Labeller::clutterOf(const PlanDrawing& plan) const {
    using enum Clutter::Layer;
    Clutter clutter(view_.frame);
    const std::vector<Polyline> solids = view_.toCanvas(plan.solidOutlines);
    clutter.addArea(view_.toCanvas(outlinesOf(plan.floor)), Floor);
    clutter.addArea(solids, Wall);
    clutter.addLines(solids, 3, Wall);
    clutter.addLines(view_.toCanvas(plan.walls), 3, Wall);
    for (const auto& [lines, width] : marks_) clutter.addLines(lines, width, Reserved);
    for (const RoomName& name : placeRoomLabels(canvas_, view_, plan.rooms))
        clutter.addBox(name.box, Reserved);
    return clutter;
}

/// With its box round the origin.
Labeller::Place Labeller::unplaced(const Label& label, int size, bool upright) const {
    constexpr double kLongestName = 13;  // times its height
    const bool alarm = label.rank == Rank::Alarm;
    const TextStyle style{.size = size,
                          .colour = alarm ? kWhite : legibleOn(canvas_.palette().paper, label.colour),
                          .bold = label.rank != Rank::Minor,
                          .upright = upright};
    const std::string text = canvas_.shortened(label.name, kLongestName * size, style) + label.note;
    const Point rim = alarm ? Point(9, 5) : Point(5, 2);
    const Point half = canvas_.sizeOf(text, style) / 2 + (upright ? Point(rim.reverse()) : rim);
    return {{-half, half}, text, style};
}

Box Labeller::inFrame(const Point& centre, const Point& half) const {
    const Point reach = half + Point(2, 2);
    const Point at = centre.cwiseMax(view_.frame.min() + reach).cwiseMin(view_.frame.max() - reach);
    return {at - half, at + half};
}

void Labeller::tryBeside(const Label& label, Place place, const Clutter& clutter,
                         std::optional<Place>& best) const {
    const bool mayHideWalls =
        label.rank == Rank::Alarm ||
        (label.rank == Rank::Major && label.mark.sizes().maxCoeff() > 3 * kSmallestNamedMark);
    const Point half = place.box.max();
    const double ownCost = place.cost;
    for (const Stance& stance : stancesFor(label.away, place.style.upright)) {
        place.cost = ownCost + stance.cost;
        if (best && place.cost >= best->cost) continue;
        // The box of a slanted line has room in its corners.
        const bool slanted = stance.way.x() != 0 && stance.way.y() != 0;
        const Point rim = slanted ? Point(6, 6) : Point(label.mark.sizes() / 2);
        const Point reach = rim + half + Point::Constant(clutter.cell() + 1 + stance.gap);
        const Point along = stance.slide * detail::leftNormal(stance.way).cwiseProduct(half);
        place.box = inFrame(label.mark.center() + stance.way.cwiseProduct(reach) + along, half);
        const auto hidden = view_.frame.contains(place.box) ? clutter.under(place.box) : std::nullopt;
        if (!hidden || (hidden->wall > 0 && !mayHideWalls)) continue;
        if (label.rank == Rank::Minor && clutter.hasWallOn(gapBetween(label.mark, place.box))) continue;
        place.cost += hidden->floor + (hidden->wall > 0 ? kCostOfWall * (1 + hidden->wall) : 0);
        if (!best || place.cost < best->cost) best = place;
    }
}

std::optional<Labeller::Place> Labeller::placeBeside(const Label& label, const Clutter& clutter) const {
    constexpr double kScaleForLargeLabels = 25;
    const bool large =
        showsNames(view_) &&
        (label.rank == Rank::Alarm || (label.rank == Rank::Major && view_.scale >= kScaleForLargeLabels));
    std::optional<Place> best;
    for (const int size : {kLargeLabel, kSmallLabel}) {
        if (size == kLargeLabel && !large) continue;
        for (const bool upright : {false, true}) {
            if (upright && label.rank == Rank::Alarm) continue;
            Place place = unplaced(label, size, upright);
            place.cost = size == kSmallLabel ? kCostOfShrinking : 0;
            tryBeside(label, std::move(place), clutter, best);
        }
    }
    return best;
}

/// The nearest free place in all the frame, or else on its mark.
Labeller::Place Labeller::placeAnywhere(const Label& label, const Clutter& clutter) const {
    Place place = unplaced(label, kSmallLabel, false);
    const Point half = place.box.max();
    const Point step = Point::Constant(half.y());
    const Eigen::Array2i steps = (view_.frame.sizes().array() / step.array()).cast<int>();
    place.box = inFrame(label.mark.center(), half);
    place.cost = view_.frame.diagonal().norm();
    for (int x = 0; x <= steps.x(); ++x) {
        for (int y = 0; y <= steps.y(); ++y) {
            const Box box = inFrame(view_.frame.min() + step.cwiseProduct(Point(x, y)), half);
            const double distance = box.exteriorDistance(label.mark.center());
            if (distance >= place.cost || !clutter.under(box)) continue;
            place.box = box;
            place.cost = distance;
        }
    }
    return place;
}

void Labeller::write(const Label& label, const Place& place) const {
    canvas_.fillBox(place.box,
                    label.rank == Rank::Alarm ? label.colour : withOpacity(canvas_.palette().paper, 0.78));
    canvas_.write(place.text, place.box.center(), {0.5, 0.5}, place.style);
}

void Labeller::paint(const PlanDrawing& plan) {
    if (labels_.empty()) return;
    std::ranges::stable_sort(labels_, {}, &Label::rank);
    Clutter clutter = clutterOf(plan);
    std::vector<std::pair<const Label*, Place>> placed;
    for (const Label& label : labels_) {
        std::optional<Place> place = placeBeside(label, clutter);
        if (!place && label.rank == Rank::Alarm) {
            place = placeAnywhere(label, clutter);
            const Point spot = label.mark.center();
            canvas_.stroke({{spot, spot.cwiseMax(place->box.min()).cwiseMin(place->box.max())}}, 2,
                           label.colour);
        }
        if (!place) continue;
        clutter.addBox(place->box, Clutter::Layer::Reserved);
        placed.emplace_back(&label, std::move(*place));
    }
    for (const auto& [label, place] : placed) write(*label, place);
}

}  // namespace throng::render
