#include "ui/tools/picking.hpp"

#include <algorithm>
#include <limits>

#include "core/geometry/planar.hpp"

namespace throng::gui {
namespace {

void addHandles(const Ring& ring, std::size_t number, double reach, std::vector<Handle>& handles) {
    const std::size_t count = ring.size();
    const auto edgeFrom = [&](std::size_t i) { return Segment{ring[i % count], ring[(i + 1) % count]}; };
    const auto isShort = [&](std::size_t i) { return detail::length(edgeFrom(i)) < 1.5 * reach; };
    double perimeter = 0;
    for (std::size_t i = 0; i < count; ++i) perimeter += detail::length(edgeFrom(i));
    const bool thin = 2 * std::abs(detail::signedArea(ring)) < 1.2 * reach * perimeter;
    for (std::size_t i = 0; i < count; ++i) {
        const bool longBefore = !isShort(i + count - 1);
        if (longBefore && !isShort(i)) handles.push_back({number, i, false, ring[i]});
        const bool wallEnd = isShort(i) && longBefore && !isShort(i + 1);
        if (wallEnd || (!thin && detail::length(edgeFrom(i)) > 4 * reach))
            handles.push_back({number, i, true, detail::pointAt(edgeFrom(i), 0.5)});
    }
}

double distanceTo(const Outline& outline, const Point& point) {
    double least = std::numeric_limits<double>::infinity();
    for (const Segment& edge : outline.edges()) least = std::min(least, detail::distance(edge, point));
    if (outline.form == Outline::Form::Points) {
        for (const Point& other : outline.region.front().outline)
            least = std::min(least, (other - point).norm());
    }
    return least;
}

}  // namespace

std::vector<Handle> handlesOf(const Outline& outline, double reach) {
    std::vector<Handle> handles;
    if (outline.form != Outline::Form::Points && bounds(outline.region).sizes().maxCoeff() < 3 * reach)
        return handles;
    std::size_t number = 0;
    for (const Ring* ring : outline.rings()) {
        if (outline.form == Outline::Form::Polygons) {
            addHandles(*ring, number++, reach, handles);
        } else {
            for (const Point& point : *ring) handles.push_back({0, handles.size(), false, point});
        }
    }
    return handles;
}

std::optional<Handle> handleAt(const Outline& outline, const Pointer& pointer) {
    const std::vector<Handle> handles = handlesOf(outline, pointer.reach);
    const auto distance = [&](const Handle& handle) { return (handle.at - pointer.at).norm(); };
    const auto nearest = std::ranges::min_element(handles, {}, distance);
    return nearest != handles.end() && distance(*nearest) <= pointer.reach ? std::optional(*nearest)
                                                                           : std::nullopt;
}

std::optional<Item> itemAt(const Scenario& scenario, const Pointer& pointer) {
    const Box near = detail::bounds({pointer.at, pointer.at}, pointer.reach);
    for (const Kind kind : {Kind::Exit, Kind::Door, Kind::Via, Kind::Line, Kind::Area, Kind::Obstacle,
                            Kind::Zone, Kind::Crowd, Kind::Room, Kind::Floor}) {
        std::optional<Item> best;
        double least = pointer.reach;
        for (Item item{kind}; item.index < countOf(scenario, kind); ++item.index) {
            const Outline outline = outlineOf(scenario, item);
            if (!bounds(outline.region).intersects(near)) continue;
            const bool solid = kind == Kind::Exit || kind == Kind::Obstacle;
            const double distance =
                solid && outline.contains(pointer.at) ? 0 : distanceTo(outline, pointer.at);
            if (distance > least) continue;
            least = distance;
            best = item;
        }
        if (best) return best;
    }
    return {};
}

std::optional<Item> itemAround(const Scenario& scenario, const Point& point) {
    std::optional<Item> best;
    double least = std::numeric_limits<double>::infinity();
    for (const Kind kind : {Kind::Crowd, Kind::Room}) {
        for (Item item{kind}; item.index < countOf(scenario, kind); ++item.index) {
            const Outline outline = outlineOf(scenario, item);
            if (!outline.contains(point) || area(outline.region) >= least) continue;
            least = area(outline.region);
            best = item;
        }
    }
    return best;
}

std::optional<std::uint32_t> personAt(const render::Figure& figure, const Pointer& pointer) {
    if (!figure.moment || figure.moment->ids.empty()) return {};
    const std::vector<Point>& positions = figure.moment->positions;
    const auto nearest = std::ranges::min_element(
        positions, {}, [&](const Point& at) { return (at - pointer.at).squaredNorm(); });
    const std::uint32_t id = figure.moment->ids[nearest - positions.begin()];
    const double reach = std::max(pointer.reach, figure.record->people[id].radius);
    return (*nearest - pointer.at).norm() <= reach ? std::optional(id) : std::nullopt;
}

}  // namespace throng::gui
