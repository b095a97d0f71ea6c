#include "core/environment/refuges.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "core/assertion.hpp"
#include "core/geometry/shape.hpp"
#include "core/scenario/levels.hpp"

namespace throng::detail {
namespace {

/// Metres between two places.
constexpr double kWheelchairPitch = 0.9;
constexpr double kStandingPitch = 0.5;

/// On a square lattice that follows the longest edge, for bodies as wide as four fifths of its pitch.
std::vector<Point> placesIn(const Shape& ground, double pitch) {
    constexpr double kMostPlaces = 1e6;
    const Shape room = ground.shrunk(0.41 * pitch);
    const Region region = room.region();
    if (region.empty()) return {};
    const std::vector<Segment> sides = edges(region);
    const Point along =
        direction(std::ranges::max(sides, {}, [](const Segment& side) { return length(side); }));
    const Eigen::Matrix2d turn{{along.x(), -along.y()}, {along.y(), along.x()}};
    Box extent;
    for (const Segment& side : sides) extent.extend(turn.transpose() * side.from);
    pitch = std::max(pitch, std::sqrt(extent.volume() / kMostPlaces));
    const Eigen::Array2i gaps = (extent.sizes() / pitch).array().cast<int>();
    const Point first = extent.center() - pitch / 2 * gaps.cast<double>().matrix();
    const Locator inRoom(room);
    std::vector<Point> places;
    for (int row = 0; row <= gaps.y(); ++row) {
        for (int column = 0; column <= gaps.x(); ++column) {
            if (const Point place = turn * (first + pitch * Point(column, row)); inRoom.contains(place))
                places.push_back(place);
        }
    }
    if (places.empty()) places.push_back(room.innerPoint());
    std::ranges::stable_sort(places, {}, [middle = Point(turn * extent.center())](const Point& place) {
        return (place - middle).norm();
    });
    return places;
}

}  // namespace

std::vector<Shelter> placeRefuges(const Scenario& scenario, const Building& building) {
    std::vector<Shelter> shelters;
    std::vector<Problem> problems;
    for (const Refuge& refuge : scenario.refuges) {
        const std::size_t level = levelIndex(scenario, refuge.level);
        const std::string place = std::format("refuges[{}]", shelters.size());
        const Shape ground = Shape(translated(refuge.area, -building.originOf(level)))
                                 .intersected(Shape(building.routerOf(level).plan().floor));
        Shelter& shelter = shelters.emplace_back(static_cast<int>(level), edges(ground.region()));
        if (shelter.outline.empty()) {
            problems.push_back({place + ".area", std::format("\"{}\" lies outside the floor", refuge.name)});
            continue;
        }
        shelter.places = placesIn(Shape(ground.region()), kWheelchairPitch);
        const std::size_t wheelchairs = shelter.places.size();
        shelter.capacity = refuge.capacity.value_or(wheelchairs);
        if (shelter.capacity > wheelchairs) shelter.places = placesIn(Shape(ground.region()), kStandingPitch);
        if (shelter.capacity == 0) {
            problems.push_back(
                {place + ".area",
                 std::format("\"{}\" is too small for a wheelchair, which needs 0.75 m each way",
                             refuge.name)});
        } else if (shelter.capacity > shelter.places.size()) {
            problems.push_back({place + ".capacity",
                                std::format("\"{}\" has room for {} wheelchairs, or for {} people who stand",
                                            refuge.name, wheelchairs, shelter.places.size())});
        }
    }
    if (!problems.empty()) throw InputError(std::move(problems));
    return shelters;
}

Refuges::Refuges(const std::vector<Shelter>& shelters, std::size_t people)
    : shelters_(&shelters), reserved_(shelters.empty() ? 0 : people, kNone), occupancy_(shelters.size()) {
    for (const Shelter& shelter : shelters) free_.push_back(shelter.places);
}

bool Refuges::reserve(std::size_t id, int refuge) {
    THRONG_ASSERT(reserved_[id] == kNone);
    if (occupancy_[refuge] == shelters()[refuge].capacity) return false;
    ++occupancy_[refuge];
    reserved_[id] = static_cast<std::int16_t>(refuge);
    return true;
}

void Refuges::release(std::size_t id) {
    if (reservedFor(id) != kNone) --occupancy_[std::exchange(reserved_[id], kNone)];
}

Point Refuges::takePlace(std::size_t id, const Point& entry) {
    std::vector<Point>& places = free_[reserved_[id]];
    THRONG_ASSERT(!places.empty());
    std::swap(
        *std::ranges::max_element(places, {}, [&](const Point& place) { return (place - entry).norm(); }),
        places.back());
    Point place = places.back();
    places.pop_back();
    return place;
}

}  // namespace throng::detail
