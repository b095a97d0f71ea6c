#include "ui/render/exit_map.hpp"

#include <algorithm>
#include <format>

#include "analysis/measures/curves.hpp"
#include "analysis/study/findings.hpp"
#include "core/geometry/planar.hpp"
#include "core/scenario/limits.hpp"
#include "ui/render/axes.hpp"
#include "ui/render/rays.hpp"

namespace throng::render {
namespace {

constexpr double kBand = 26;  // points across a coloured wall

/// At least a twentieth of the times wide, so that noise alone does not fill it.
ColourScale scaleOfTimes(const study::Study& study) {
    Eigen::AlignedBox1d span;
    for (const study::Ensemble& ensemble : study.ensembles) {
        if (ensemble.times) span.extend(Eigen::Vector<double, 1>(ensemble.times->mean.mean));
    }
    const double low = span.isEmpty() ? 0 : span.min()[0];
    const double high = std::max({span.max()[0], 1.05 * low, low + 1});
    const double step = detail::roundStep((high - low) / 10);
    return {ColourMap::PlasmaReversed, std::floor(low / step) * step, std::ceil(high / step) * step,
            "Mean evacuation time (s)"};
}

std::size_t levelOf(const Scenario& scenario, const std::string& opening) {
    if (const auto exit = std::ranges::find(scenario.exits, opening, &Exit::name);
        exit != scenario.exits.end())
        return detail::levelIndex(scenario, exit->level);
    const auto door = std::ranges::find(scenario.doors, opening, &Door::name);
    return door != scenario.doors.end() ? detail::levelIndex(scenario, door->level) : 0;
}

PlanDrawing planWith(const Scenario& scenario, std::size_t level) {
    if (scenario.levels.empty()) return drawPlan(scenario);
    const std::vector<detail::Storey> storeys = detail::storeysOf(scenario);
    const auto own = std::ranges::find(storeys, level, &detail::Storey::level);
    return drawPlan(scenario,
                    own != storeys.end() ? *own : detail::Storey{level, {static_cast<std::uint32_t>(level)}});
}

ExitMap emptyMap(const study::Study& study, const study::Layout& layout) {
    // Without the opening that moves. A room's exit is not listed, and opens no wall.
    const auto moves = [&](const auto& passage) { return passage.name == study.design.exitName; };
    Scenario rest = layout.scenario;
    std::erase_if(rest.exits, moves);
    std::erase_if(rest.doors, moves);
    const std::size_t level = levelOf(layout.scenario, study.design.exitName);
    PlanDrawing plan = planWith(rest, level);
    std::erase_if(plan.doors, [&](const PlanDrawing::ExitDoor& door) { return moves(door.exit); });
    plan.extent = detail::bounds({plan.extent.min(), plan.extent.max()},
                                 plan.extent.sizes().maxCoeff() / 14);  // for the labels
    ExitMap map{.series = layout.series,
                .figure = {.plan = std::make_shared<PlanDrawing>(std::move(plan))},
                .scale = scaleOfTimes(study),
                .ofDoor = rest.doors.size() < layout.scenario.doors.size()};
    for (const CrowdSpec& crowd : layout.scenario.crowds) {
        if (detail::levelIndex(rest, crowd) == level)
            std::ranges::move(outlinesOf(areaOf(rest, crowd)), std::back_inserter(map.crowds));
    }
    return map;
}

/// Beside the wall on the canvas, outside the floor.
Segment bandOf(const Segment& line, const ExitMap::Place& place, const Viewport& view) {
    const Segment onWall = view.toCanvas(line);
    return {onWall.from + kBand / 2 * place.outward, onWall.to + kBand / 2 * place.outward};
}

/// Unless it would cover one that ranks higher.
void paintLabel(Canvas& canvas, const ExitMap::Place& place, const Viewport& view, int decimals,
                std::vector<Box>& taken) {
    const bool best = place.standing == "best";
    const bool tie = place.standing == "tie";
    const std::string text =
        place.time ? std::format("{:.{}f}{}", *place.time, decimals, best ? " best" : "") : "not all out";
    const Colour ink = tie ? kExitGreen : canvas.palette().ink;
    const TextStyle style{.size = 28, .colour = best ? kWhite : ink, .bold = best || tie};
    const Point half = canvas.sizeOf(text, style) / 2 + Point(7, 4);
    const Point centre = (view.toCanvas(detail::pointAt(place.line, 0.5)) +
                          place.outward * (kBand + 6 + half.dot(place.outward.cwiseAbs())))
                             .cwiseMax(view.frame.min() + half)
                             .cwiseMin(view.frame.max() - half);
    const Box box(centre - half, centre + half);
    if (std::ranges::any_of(taken, [&](const Box& other) { return box.intersects(other); })) return;
    taken.push_back(box);
    canvas.fillBox(box, best ? kExitGreen : canvas.palette().paper);
    Mesh frame;
    if (tie) frame.addFrame(box, 2.5);
    canvas.fill(frame, kExitGreen);
    canvas.write(text, centre, {0.5, 0.5}, style);
}

/// Between two floors it picks the same side for all lines of one wall.
bool hasFloorOnLeft(const PlanDrawing& plan, const Segment& line) {
    const Point middle = detail::pointAt(line, 0.5);
    const Point left = detail::leftNormal(detail::direction(line));
    const auto hasFloor = [&](const Point& way) {
        const auto face = firstHit(plan.faces, middle + detail::kOnWall * way, way, detail::kThickestWall);
        return detail::encloses(plan.faces, middle + 0.1 * way) ||
               (face && detail::side(face->edge, middle) < 0);
    };
    return hasFloor(left) == hasFloor(-left) ? left.dot(Point(1, 2)) < 0 : hasFloor(left);
}

}  // namespace

void ExitMap::paint(Canvas& canvas, const Layout& layout) const {
    const Viewport& view = layout.plan;
    FigurePainter().paint(canvas, figure, layout, [&](Canvas&, const Viewport&) {
        canvas.stroke(view.toCanvas(crowds), 3, categoryColour(0));
        for (const Place& place : places) {
            Mesh band;
            band.addLine(bandOf(place.wall, place, view), kBand);
            canvas.fill(band, place.time ? coloursOf(scale.map)[scale.shadeOf(*place.time)] : kNoValue);
        }
    });
    canvas.clip(view.frame);
    Mesh doors;
    for (const Place& place : places) doors.addLine(view.toCanvas(place.line), 9);
    canvas.fill(doors, kExitGreen);
    std::vector<Box> taken;
    for (const Place& place : places)
        paintLabel(canvas, place, view, scale.high - scale.low < 20 ? 1 : 0, taken);
    canvas.clip({});
    const Point corner = view.frame.corner(Box::BottomRight) + Point(36, 0);
    paintColourBar(canvas, {corner, Point(corner.x() + 36, view.frame.max().y())}, scale);
}

std::optional<std::size_t> ExitMap::layoutAt(const Point& point, const Viewport& view) const {
    constexpr double kReach = 90;
    const auto distanceTo = [&](const Place& place) {
        return detail::distance(bandOf(place.wall, place, view), point);
    };
    const auto nearest = std::ranges::min_element(places, {}, distanceTo);
    return distanceTo(*nearest) < kReach ? std::optional(nearest->layout) : std::nullopt;
}

std::vector<ExitMap> exitMapsOf(const study::Study& study) {
    std::vector<std::size_t> order = study.ranking;
    std::ranges::stable_partition(order, [&](std::size_t i) { return i == study.verdict.best; });
    std::vector<ExitMap> maps;
    for (const std::size_t i : order) {
        const study::Layout& layout = study.design.layouts[i];
        if (!layout.exit || !layout.exit->wall) continue;
        const auto found = std::ranges::find(maps, layout.series, &ExitMap::series);
        ExitMap& map = found != maps.end() ? *found : maps.emplace_back(emptyMap(study, layout));
        const Segment& line = layout.exit->line;
        const Point left = detail::leftNormal(detail::direction(line));
        const bool floorOnLeft = hasFloorOnLeft(*map.figure.plan, line);
        const auto& times = study.ensembles[i].times;
        map.places.push_back({i, line, *layout.exit->wall, floorOnLeft ? Point(-left) : left,
                              times ? std::optional(times->mean.mean) : std::nullopt, standingOf(study, i)});
    }
    return maps;
}

}  // namespace throng::render
