#include "core/behaviour/turning_back.hpp"

#include <algorithm>
#include <format>
#include <utility>

namespace throng::detail {

/// Nobody turns who is about to get out of it.
bool TurningBack::Prospect::isLost() const {
    constexpr double kFewSteps = 2;
    return ahead > 0 || around >= kFewSteps;
}

bool TurningBack::Prospect::isBetterThan(const Prospect& lost) const {
    return ahead == 0 && (around == 0 || (emerges && 2 * around < lost.around + lost.ahead));
}

TurningBack::TurningBack(const RunRecord& record, const Building& building, const Eyesight& eyes,
                         const SmokeCursor& smoke, Journeys& journeys, PathFollower& follower)
    : record_(&record),
      building_(&building),
      eyes_(&eyes),
      smoke_(&smoke),
      journeys_(&journeys),
      follower_(&follower),
      nextLook_(record.people.size()) {}

int TurningBack::doorOn(const Segment& walk) const {
    const std::vector<Doorway>& doors = building_->whole().plan().doors;
    const auto door = std::ranges::find_if(doors, [&](const Doorway& one) { return meet(one.line, walk); });
    return door != doors.end() ? static_cast<int>(door - doors.begin()) : kNoDoor;
}

double TurningBack::lostMetresOn(const Portal& ontoFlight) const {
    const Portal& end = building_->portals()[ontoFlight.arrival];
    const Point from = building_->originOf(end.surface) + end.sill();
    double lost = 0;
    forEachPieceOf(
        {from, from + building_->shapeOf(end.owner).run() * leftNormal(direction(end.line))},
        [&](const Point& point, double metres) { lost += smoke_->isLost(end.surface, point) ? metres : 0; });
    return lost;
}

/// Whoever sees the mouth of a flight sees along it.
TurningBack::Prospect TurningBack::prospectOf(const RouteMap& map, int waypoint, int surface,
                                              const Point& from, bool withDoor) const {
    constexpr double kFarthest = 100;  // metres
    Prospect prospect{.portal = map.waypoints()[waypoint].exit};
    const auto isInSight = [&](const Point& point) {
        return eyes_->isClear(surface, {from, point}, prospect.portal);
    };
    bool atStart = true;
    bool hasDoorBeyond = false;
    double walked = 0;
    Segment walk{from, from};
    const auto look = [&](const Point& point, double metres) {
        if (!smoke_->isLost(surface, building_->originOf(surface) + point)) {
            if (std::exchange(atStart, false) && prospect.around > 0) prospect.emerges = isInSight(point);
        } else if (isInSight(point)) {
            (atStart ? prospect.around : prospect.ahead) += metres;
        }
    };
    for (int next = waypoint; next != Waypoint::kNone && walked < kFarthest;) {
        const Waypoint& ahead = map.waypoints()[next];
        walk = {walk.to, closestPoint(ahead.span, walk.to)};
        next = ahead.isGate() ? Waypoint::kNone : ahead.next;
        forEachPieceOf(walk, look);
        walked += length(walk);
        if (const int door = withDoor && !hasDoorBeyond ? doorOn(walk) : kNoDoor; door != kNoDoor) {
            prospect.door = door;
            hasDoorBeyond = prospect.isLost();
        }
    }
    if (prospect.portal == kNoExit) return prospect;
    if (const Portal& portal = building_->portals()[prospect.portal];
        portal.kind == Portal::Kind::OntoFlight) {
        const double lost = lostMetresOn(portal);
        if (lost > 0 && isInSight(portal.sill())) prospect.ahead += lost;
    }
    return prospect;
}

TurningBack::Prospect TurningBack::prospectOf(const Crowd& crowd, int i, bool withDoor) const {
    const Course& course = crowd.course(i);
    return prospectOf(follower_->mapOf(course), follower_->indexOf(course), crowd.surface(i),
                      widened(crowd.motion.position(i)), withDoor);
}

/// Nobody turns on a flight or in the queue for one, against those behind them.
bool TurningBack::looksAhead(const Crowd& crowd, int i) const {
    const int id = crowd.id[i];
    const Course& course = crowd.course(i);
    constexpr float kQueuing = 0.5F;  // of hindrance
    if (building_->whole().plan().isSeam(course.exit) && crowd.hindrance[i] > kQueuing) return false;
    const bool setsOff = course.waits() && record_->people[id].delay < smoke_->time() + kInterval;
    return (course.stage == Course::Stage::Walking || setsOff) && course.target > 0 &&
           crowd.surface(i) < std::max<std::ptrdiff_t>(1, std::ssize(record_->scenario.levels)) &&
           nextLook_[id] <= smoke_->time() && !journeys_->searches(id) &&
           !journeys_->outlookOf(id).hasGivenUp;
}

/// Gives up one exit or flight after another, or one door after another, until the way looks better.
std::optional<Outlook> TurningBack::otherWay(const Crowd& crowd, int i, const Prospect& present,
                                             bool byDoors) const {
    constexpr int kPortalsTried = 8;
    constexpr int kDoorsTried = 2;  // each set of them costs route maps
    Outlook outlook = journeys_->outlookOf(crowd.id[i]);
    outlook.hasTurned = true;
    Prospect prospect = byDoors ? prospectOf(crowd, i, true) : present;
    for (int tried = 0; tried < (byDoors ? kDoorsTried : kPortalsTried); ++tried) {
        const Portal* portal = prospect.portal != kNoExit ? &building_->portals()[prospect.portal] : nullptr;
        if (byDoors) {
            if (prospect.door == kNoDoor) break;
            insertInOrder(outlook.lostDoors, prospect.door);
        } else if (portal != nullptr && portal->kind == Portal::Kind::Exit) {
            insertInOrder(outlook.lostExits, prospect.portal);
        } else if (portal != nullptr && portal->kind == Portal::Kind::OntoFlight) {
            insertInOrder(outlook.lostDoors,
                          static_cast<int>(record_->scenario.doors.size()) + portal->owner);
        } else if (tried > 0 || journeys_->viasAhead(crowd.id[i]) == 0) {
            break;
        }
        const std::optional<Outset> outset = journeys_->outsetWith(crowd, i, outlook);
        if (!outset) break;
        prospect = prospectOf(*outset->leg->map, outset->waypoint, crowd.surface(i), outset->from, byDoors);
        if (prospect.isBetterThan(present)) return outlook;
    }
    return {};
}

/// The first waypoint of a way round the other side of something. Each takes one at most.
std::optional<int> TurningBack::detour(const Crowd& crowd, int i) const {
    constexpr double kLookRound = 50;  // metres
    if (detoured_.contains(crowd.id[i]) || crowd.course(i).stays()) return {};
    const Prospect present = prospectOf(crowd, i);
    if (!present.isLost()) return {};
    const RouteMap& map = follower_->mapOf(crowd.course(i));
    const Point from = widened(crowd.motion.position(i));
    std::vector<int> turns = map.turnsNear(from, kLookRound, kUnreachable);
    std::ranges::sort(turns, {},
                      [&](int turn) { return std::pair(lengthVia(map.waypoints()[turn], from), turn); });
    const auto best = std::ranges::find_if(turns, [&](int turn) {
        return map.isInSight(from, turn) &&
               prospectOf(map, turn, crowd.surface(i), from).isBetterThan(present);
    });
    return best != turns.end() ? std::optional(*best) : std::nullopt;
}

void TurningBack::noteAlarmed(const Crowd& crowd) {
    notes_.fit(crowd);
    forEachSlice(crowd, [&](Slice slice) {
        Notes& notes = notes_[slice];
        notes.alarmed.clear();
        for (int i = slice.begin; i < slice.end; ++i) {
            if (!looksAhead(crowd, i)) continue;
            if (const Prospect prospect = prospectOf(crowd, i); prospect.isLost())
                notes.alarmed.emplace_back(i, prospect);
        }
    });
}

void TurningBack::lookAhead(Crowd& crowd) {
    constexpr double kResolve = 4;  // seconds before those who found no other way think again
    noteAlarmed(crowd);
    std::set<int> turnedNow;
    std::vector<int> detouring;
    for (const Notes& notes : notes_) {
        for (const auto& [i, prospect] : notes.alarmed) {
            const int id = crowd.id[i];
            if (turnedNow.contains(id)) continue;
            std::optional<Outlook> outlook = otherWay(crowd, i, prospect, false);
            if (!outlook) outlook = otherWay(crowd, i, prospect, true);
            if (outlook) {
                journeys_->turn(id, *outlook);
                journeys_->parties().forEachMember(id, [&](int member) { turnedNow.insert(member); });
            } else {
                detouring.push_back(i);
            }
        }
    }
    journeys_->updateRoutes(crowd);
    for (const int i : detouring) {
        const int id = crowd.id[i];
        if (turnedNow.contains(id)) continue;
        if (const std::optional<int> turn = detour(crowd, i)) {
            follower_->follow(crowd.course(i), follower_->mapOf(crowd.course(i)), *turn,
                              crowd.motion.position(i));
            journeys_->keepToRoute(id);
            detoured_.insert(id);
            turnedNow.insert(id);
        } else {
            nextLook_[id] = smoke_->time() + kResolve;
            pressedOn_.insert(id);
        }
    }
    for (const int id : turnedNow) {
        if (!record_->people[id].departure) turned_.insert(id);
    }
}

std::vector<std::string> TurningBack::warnings() const {
    std::vector<std::string> warnings;
    if (!turned_.empty())
        warnings.push_back(std::format(
            "smoke: {} of {} people turned back from a way that they saw was lost, and took another",
            turned_.size(), record_->people.size()));
    if (!pressedOn_.empty())
        warnings.push_back(
            std::format("smoke: {} of {} people saw that their way was lost, knew no better one, and went on",
                        pressedOn_.size(), record_->people.size()));
    return warnings;
}

}  // namespace throng::detail
