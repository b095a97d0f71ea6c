#include "tests/core/random_building.hpp"

#include <algorithm>
#include <format>
#include <set>

#include "core/scenario/bodies.hpp"
#include "tests/support/scenes.hpp"

namespace throng::test {
namespace {

constexpr double kWall = 0.2;
constexpr double kStorey = 3.2;
constexpr double kLatestClosing = 60;  // seconds

Segment level(double y, double width, double middle) {
    return {{middle - width / 2, y}, {middle + width / 2, y}};
}

Region regionOf(const Eigen::AlignedBox2d& extent) {
    return box(extent.min().x(), extent.min().y(), extent.max().x(), extent.max().y());
}

}  // namespace

RandomBuilding::RandomBuilding(std::uint64_t seed)
    : random_(seed),
      storeys_(1 + static_cast<int>(random_.below(3))),
      roomsEachSide_(2 + static_cast<int>(random_.below(2))),
      roomWidth_(between(4, 7)),
      roomDepth_(between(4, 6)),
      corridorWidth_(between(1.2, 2.4)),
      closingShare_(chance(0.5) ? between(0.05, 0.25) : 0) {
    scenario_.seed = seed;
    if (chance(0.3)) scenario_.model.options["set"] = "design";
    for (int storey = 0; storey < storeys_; ++storey) {
        scenario_.levels.push_back({std::to_string(storey), kStorey * storey});
        addRooms(storey);
    }
    addStair(true);
    if (chance(0.7)) addStair(false);
    addExit("main", level(-kWall - roomDepth_, between(0.9, 2), roomWidth_ / 2), rooms_[0].front());
    if (storeys_ > 1 && chance(0.4)) addLift();
    for (const Space& room : scenario_.rooms) addOccupants(room);
    if (chance(0.4)) addIncomers();
    if (chance(0.3)) addWheelchairs();
    if (chance(0.15)) addSmoke();
}

int RandomBuilding::addPlace(const std::string& surface, const Point& corner, const Point& opposite) {
    places_.push_back({surface, Eigen::AlignedBox2d(corner).extend(opposite)});
    return static_cast<int>(places_.size()) - 1;
}

int RandomBuilding::addSpace(int storey, const Point& corner, const Point& opposite) {
    const int place = addPlace(std::to_string(storey), corner, opposite);
    scenario_.levels[storey].walkable.push_back(regionOf(places_[place].extent).front());
    return place;
}

void RandomBuilding::addDoor(int storey, const Segment& line, int from, int to) {
    Door door{.name = std::format("door {}", scenario_.doors.size()),
              .line = line,
              .level = std::to_string(storey)};
    if (chance(closingShare_)) door.closesAt = between(1, kLatestClosing);
    if (!door.closesAt && chance(closingShare_ / 2)) door.opensAt = between(1, kLatestClosing);
    if (chance(0.04)) door.flowLimit = between(0.4, 1.5);
    if (chance(0.04)) {
        const Point across = (line.to - line.from).unitOrthogonal();
        door.oneWay = across.dot(places_[to].extent.center() - line.from) > 0 ? across : -across;
    }
    if (!door.closesAt) links_.push_back({from, to});
    if (!door.closesAt && !door.oneWay) links_.push_back({to, from});
    scenario_.doors.push_back(door);
}

void RandomBuilding::addExit(const std::string& name, const Segment& line, int from) {
    Exit exit = lineExit(name, line.from, line.to);
    if (chance(closingShare_)) exit.closesAt = between(1, kLatestClosing);
    if (chance(0.05)) exit.flowLimit = between(0.5, 2);
    if (!exit.closesAt) links_.push_back({from, kOutside});
    scenario_.exits.push_back(exit);
}

/// Those on a flight that closes go on.
void RandomBuilding::addFlight(const LevelLine& bottom, int below, const LevelLine& top, int above) {
    Flight flight{std::format("flight {}", scenario_.stairs.size()), bottom, top};
    if (chance(closingShare_ / 3)) flight.closesAt = between(1, kLatestClosing);
    const int steps = addPlace(flight.name, bottom.line.from, top.line.to);
    for (const int end : {below, above}) {
        links_.push_back({steps, end, Link::By::Stair});
        if (!flight.closesAt) links_.push_back({end, steps, Link::By::Stair});
    }
    scenario_.stairs.push_back(flight);
}

void RandomBuilding::addRooms(int storey) {
    const double pitch = roomWidth_ + kWall;
    corridors_.push_back(addSpace(storey, {0, 0}, {roomsEachSide_ * pitch - kWall, corridorWidth_}));
    std::vector<int>& rooms = rooms_.emplace_back();
    for (const double outward : {-1.0, 1.0}) {
        const double face = outward < 0 ? -kWall : corridorWidth_ + kWall;
        for (int k = 0; k < roomsEachSide_; ++k) {
            const double west = k * pitch;
            const int room = addSpace(storey, {west, face}, {west + roomWidth_, face + outward * roomDepth_});
            const double width = between(0.8, 1.5);
            addDoor(storey, level(face - outward * kWall / 2, width, west + between(1, roomWidth_ - 1)), room,
                    corridors_[storey]);
            if (k > 0 && chance(0.4))
                addDoor(storey, upright(west - kWall / 2, 0.9, face + outward * roomDepth_ / 2), room,
                        rooms.back());
            scenario_.rooms.push_back({std::format("room {}", scenario_.rooms.size()),
                                       regionOf(places_[room].extent), std::to_string(storey)});
            rooms.push_back(room);
        }
    }
}

void RandomBuilding::addStair(bool east) {
    const double width = between(1, 1.8);
    const double doorWidth = between(0.85, 1.2);
    const double depth = between(1.8, 2.6);
    const double middle = corridorWidth_ / 2;
    const double half = width + 0.05;
    const auto beyond = [&](double metres) {
        return east ? places_[corridors_[0]].extent.max().x() + metres : -metres;
    };
    const double landing = beyond(kWall + depth);
    const double turn = beyond(kWall + depth + 2.51);
    const double lower = middle + (chance(0.5) ? 1 : -1) * (half - width / 2);
    const double upper = 2 * middle - lower;
    int below = 0;
    for (int storey = 0; storey < storeys_; ++storey) {
        const int lobby = addSpace(storey, {beyond(kWall), middle - half}, {landing, middle + half});
        addDoor(storey, upright(beyond(kWall / 2), doorWidth, middle), corridors_[storey], lobby);
        if (storey == 0) {
            addExit(east ? "east" : "west",
                    level(middle - half, between(0.9, 1.6), beyond(kWall + depth / 2)), lobby);
        } else {
            const std::string name = std::format("{} landing {}", east ? "east" : "west", storey);
            const int turning =
                addPlace(name, {turn, middle - half}, {turn + (east ? width : -width), middle + half});
            scenario_.levels.push_back({name, kStorey * (storey - 0.5), regionOf(places_[turning].extent)});
            addFlight({std::to_string(storey - 1), upright(landing, width, lower)}, below,
                      {name, upright(turn, width, lower)}, turning);
            addFlight({name, upright(turn, width, upper)}, turning,
                      {std::to_string(storey), upright(landing, width, upper)}, lobby);
        }
        below = lobby;
    }
}

/// In the north-east room of each storey.
void RandomBuilding::addLift() {
    Lift lift{.name = "lift", .capacity = 4 + static_cast<int>(random_.below(13)), .speed = between(1, 2.5)};
    for (int storey = 0; storey < storeys_; ++storey) {
        const Eigen::AlignedBox2d& room = places_[rooms_[storey].back()].extent;
        lift.stops.push_back({std::to_string(storey), level(room.max().y(), 1.1, room.center().x())});
        links_.push_back({rooms_[storey].back(), rooms_[0].back(), Link::By::Lift});
    }
    scenario_.lifts.push_back(lift);
}

void RandomBuilding::addOccupants(const Space& room) {
    CrowdSpec crowd{.name = "in " + room.name,
                    .count = std::ceil(between(0.1, 1.3) * roomWidth_ * roomDepth_),
                    .room = room.name};
    if (chance(0.3)) crowd.delay = Uniform{0, between(5, 40)};
    if (chance(0.1)) crowd.rate = between(0.3, 1.5);
    if (chance(0.3)) crowd.exit = chance(0.4) ? "quickest" : oneOf(scenario_.exits).name;
    if (!scenario_.lifts.empty() && chance(0.15)) crowd.usesLifts = true;
    if (chance(0.04)) crowd.groupSize = Uniform{1, 5};
    if (crowd.exit == "nearest" && chance(0.05)) crowd.knows = {{oneOf(scenario_.exits).name}};
    scenario_.crowds.push_back(crowd);
}

/// They come in by the main door, and go to a room anywhere before they leave.
void RandomBuilding::addIncomers() {
    const Space& goal = oneOf(scenario_.rooms);
    scenario_.crowds.push_back({.name = "incomers",
                                .count = 2 + random_.below(14),
                                .rate = between(0.2, 1),
                                .via = {{bounds(goal.area).center(), 1.5, goal.level}},
                                .room = scenario_.rooms.front().name});
}

void RandomBuilding::addWheelchairs() {
    CrowdSpec chairs = detail::wheelchairUsers();
    chairs.name = "wheelchair users";
    chairs.count = 1 + random_.below(2);
    const Space& room = oneOf(scenario_.rooms);
    chairs.room = room.name;
    scenario_.crowds.push_back(chairs);
    if (chance(0.3)) return;
    const int storey = std::stoi(room.level);
    const Point corner = places_[rooms_[storey][roomsEachSide_ - 1]].extent.min();
    scenario_.refuges.push_back(
        {"refuge", box(corner.x(), corner.y(), corner.x() + 2, corner.y() + 1.2), room.level});
}

/// It fills a part of one corridor.
void RandomBuilding::addSmoke() {
    const Place& corridor = places_[oneOf(corridors_)];
    const double west = between(0, corridor.extent.max().x() - 3);
    scenario_.smoke.push_back({.area = box(west, 0, west + 3, corridorWidth_),
                               .extinction = between(0.4, 2),
                               .from = between(0, kLatestClosing),
                               .level = corridor.surface});
}

bool RandomBuilding::hasWayOut(const CrowdSpec& crowd, const std::string& surface, const Point& place) const {
    const auto isOpen = [&](const Link& link) {
        if (link.by == Link::By::Lift) return detail::usesLifts(crowd);
        return link.by == Link::By::Door || crowd.mobility == Mobility::Walking;
    };
    std::set<int> leadOut{kOutside};
    for (std::size_t before = 0; before < leadOut.size();) {
        before = leadOut.size();
        for (const Link& link : links_) {
            if (isOpen(link) && leadOut.contains(link.to)) leadOut.insert(link.from);
        }
    }
    for (int k = 0; k < std::ssize(places_); ++k) {
        if (places_[k].surface == surface && places_[k].extent.exteriorDistance(place) < kWall &&
            !leadOut.contains(k))
            return false;
    }
    return true;
}

}  // namespace throng::test
