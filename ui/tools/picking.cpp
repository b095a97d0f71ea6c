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

/// 0 within what is solid.
double distanceToItem(const Document& document, Item item, const Pointer& pointer) {
    const Scenario& scenario = document.scenario();
    const Outline outline = outlineOf(scenario, item);
    double behind = 0;
    if (item.kind == Kind::Stair && !scenario.levels.empty()) {
        const Flight& flight = scenario.stairs[item.index];
        // One that leads up may lie under one that the plan shows.
        if (!shows(document.storey(), detail::surfaceOfFlight(scenario, item.index)))
            behind = pointer.reach / 2;
        for (const std::string& end : {flight.bottom.level, flight.top.level}) {
            const std::size_t level = detail::levelIndex(scenario, end);
            if (level != document.level() && shows(document.storey(), level) &&
                Outline{.region = walkableOf(scenario, level)}.contains(pointer.at))
                return behind;
        }
    }
    if (!bounds(outline.region).intersects(detail::bounds({pointer.at, pointer.at}, pointer.reach)))
        return std::numeric_limits<double>::infinity();
    const bool solid = item.kind == Kind::Exit || item.kind == Kind::Obstacle || item.kind == Kind::Stair;
    return behind + (solid && outline.contains(pointer.at) ? 0 : distanceTo(outline, pointer.at));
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

std::optional<Item> itemAt(const Document& document, const Pointer& pointer) {
    const std::vector<Item> items = itemsOf(document.scenario(), document.storey());
    for (const Kind kind :
         {Kind::Exit, Kind::Door, Kind::Lift, Kind::Via, Kind::Line, Kind::Area, Kind::Stair, Kind::Obstacle,
          Kind::Refuge, Kind::Zone, Kind::Smoke, Kind::Crowd, Kind::Room, Kind::Floor}) {
        std::optional<Item> best;
        double least = pointer.reach;
        for (const Item& item : items) {
            if (item.kind != kind) continue;
            const double distance = distanceToItem(document, item, pointer);
            if (distance > least) continue;
            least = distance;
            best = item;
        }
        if (best) return best;
    }
    return {};
}

std::optional<Item> itemAround(const Document& document, const Point& point) {
    std::optional<Item> best;
    double least = std::numeric_limits<double>::infinity();
    const std::vector<Item> items = itemsOf(document.scenario(), document.storey());
    for (const Kind kind : {Kind::Refuge, Kind::Crowd, Kind::Room}) {
        for (const Item& item : items) {
            if (item.kind != kind) continue;
            const Outline outline = outlineOf(document.scenario(), item);
            if (!outline.contains(point) || area(outline.region) >= least) continue;
            least = area(outline.region);
            best = item;
        }
    }
    return best;
}

std::vector<Item> itemsWithin(const Document& document, const Box& box) {
    std::vector<Item> items = itemsOf(document.scenario(), document.storey());
    std::erase_if(items, [&](Item item) {
        const Box place = bounds(placeOf(document.scenario(), item).region);
        return place.isEmpty() || !box.contains(place);
    });
    return items;
}

std::optional<std::uint32_t> personAt(const render::Figure& figure, const Pointer& pointer) {
    if (!figure.moment) return {};
    const detail::Moment moment =
        detail::momentOn(*figure.moment, figure.record->scenario, figure.plan->storey);
    if (moment.ids.empty()) return {};
    const auto nearest = std::ranges::min_element(
        moment.positions, {}, [&](const Point& at) { return (at - pointer.at).squaredNorm(); });
    const std::uint32_t id = moment.ids[nearest - moment.positions.begin()];
    const double reach = std::max(pointer.reach, figure.record->people[id].radius);
    return (*nearest - pointer.at).norm() <= reach ? std::optional(id) : std::nullopt;
}

}  // namespace throng::gui
