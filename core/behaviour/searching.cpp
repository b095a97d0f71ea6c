// The part of Journeys that concerns what people know, and their search for an exit.

#include <algorithm>
#include <utility>

#include "core/behaviour/journeys.hpp"

namespace throng::detail {

void Journeys::setOutlook(int id, const Outlook& outlook) {
    parties_.forEachMember(id, [&](int member) {
        outlooks_.set(member, outlook);
        outdated_.insert(member);
    });
}

bool Journeys::learn(int id, int exit) {
    Outlook outlook = outlooks_.of(id);
    if (!outlook.known || outlook.knows(exit)) return false;
    insertInOrder(*outlook.known, exit);
    setOutlook(id, outlook);
    return true;
}

void Journeys::turn(int id, const Outlook& outlook) {
    setOutlook(id, outlook);
    parties_.forEachMember(
        id, [&](int member) { viasPassed_[member] = static_cast<std::uint8_t>(crowdOf(id).via.size()); });
}

std::optional<Outset> Journeys::outsetWith(const Crowd& crowd, int i, const Outlook& outlook) const {
    const int id = crowd.id[i];
    Destination destination = wayOut(id, outlook, false);
    if (const int refuge = refuges_->reservedFor(id); refuge != Refuges::kNone)
        destination = towards(refuge, record_->people[id].crowd, destination.goal.shutDoors);
    return outsetOf(crowd, i,
                    building_->itinerary(routingRadius(id, false), destination).legs[crowd.surface(i)], {});
}

void Journeys::updateRoutes(Crowd& crowd) {
    if (outdated_.empty()) return;
    std::vector<int> who;
    for (int i = 0; i < crowd.size; ++i) {
        const Course& course = crowd.course(i);
        if (!outdated_.contains(crowd.id[i]) || course.stage == Course::Stage::Lost) continue;
        if (crowd.outflow[i] == kInside && !course.stays() && course.target > 0) who.push_back(i);
        outdated_.erase(crowd.id[i]);
    }
    route(crowd, who);
}

int Journeys::exitAhead(const Crowd& crowd, int i) const {
    const int id = crowd.id[i];
    const Course& course = crowd.course(i);
    if (course.target == 0 || course.stays() || passableExit(id) == kNoExitYet) return kNoExit;
    int portal = follower_->waypointOf(course).exit;
    while (portal >= std::ssize(doors_->exits())) portal = legs_[id].itinerary->next[portal];
    return portal;
}

/// Nobody searches in vain where they are shut in, or cannot get down the stairs.
bool Journeys::couldFindExit(const Crowd& crowd, int i, const SetUpOptions& options) const {
    const int id = crowd.id[i];
    Destination destination = wayOut(id, {}, true);
    destination.eachExit = false;
    const Itinerary& itinerary = building_->itinerary(routingRadius(id, true), destination, options);
    return std::ranges::any_of(std::array{Start::Position, Start::ClearOfWalls}, [&](Start start) {
        return outsetOf(crowd, i, itinerary.legs[crowd.surface(i)], {.start = start}).has_value();
    });
}

/// The one that their group is bound for, or else the nearest where they have not been; -1 if there is none.
int Journeys::nextLookout(const Crowd& crowd, int i) {
    constexpr double kPerMetreOfHeight = 10;
    if (!lookouts_) lookouts_ = findLookouts(*building_);
    Search& search = searches_[parties_.headOf(crowd.id[i])];
    if (search.next >= 0 && !search.visited[search.next]) return search.next;
    const Point here = building_->originOf(crowd.surface(i)) + widened(crowd.motion.position(i));
    const double elevation = building_->hasLevels() ? building_->elevationAt(crowd.surface(i), here) : 0;
    std::pair<double, int> nearest{kUnreachable, -1};
    for (int k = 0; k < std::ssize(*lookouts_); ++k) {
        const auto& [surface, point] = (*lookouts_)[k];
        const Point there = building_->originOf(surface) + point;
        const double rise = building_->hasLevels() ? building_->elevationAt(surface, there) - elevation : 0;
        if (!search.visited[k])
            nearest = std::min(nearest, {(there - here).norm() + kPerMetreOfHeight * std::abs(rise), k});
    }
    return search.next = nearest.second;
}

/// Those who have been everywhere come upon the nearest exit. Returns those who have no way even so.
std::vector<int> Journeys::search(Crowd& crowd, const std::vector<int>& cutOff, const SetUpOptions& options) {
    std::vector<int> hopeless;
    std::vector<int> searchers;
    for (const int i : cutOff) {
        const int id = crowd.id[i];
        const int own = passableExit(id);
        const bool needsExit = own == kNoExit || (own >= 0 && doorsCanCutOff());
        (needsExit && outlooks_.of(id).known && couldFindExit(crowd, i, options) ? searchers : hopeless)
            .push_back(i);
    }
    std::vector<int> exhausted;
    while (!searchers.empty()) {
        std::vector<int> bound;
        for (const int i : searchers) {
            const int lookout = nextLookout(crowd, i);
            if (lookout >= 0) lookoutOf_[crowd.id[i]] = lookout;
            (lookout >= 0 ? bound : exhausted).push_back(i);
        }
        searchers = tryAllRoutes(crowd, std::move(bound), false, options);
        for (const int i : searchers) passLookout(crowd.id[i]);
    }
    for (const int i : exhausted) {
        Outlook outlook = outlooks_.of(crowd.id[i]);
        outlook.known.reset();
        setOutlook(crowd.id[i], outlook);
    }
    std::ranges::copy(tryAllRoutes(crowd, std::move(exhausted), true, options), std::back_inserter(hopeless));
    return hopeless;
}

void Journeys::passLookout(int id) {
    searches_[parties_.headOf(id)].visited.set(lookoutOf_.at(id));
    lookoutOf_.erase(id);
}

/// A lost way, or a lift that was given up, is better than none. Returns those who have no way even so.
std::vector<int> Journeys::braveLostWays(Crowd& crowd, std::vector<int> cutOff, const SetUpOptions& options) {
    bool any = false;
    for (const int i : cutOff) {
        const Outlook& outlook = outlooks_.of(crowd.id[i]);
        const bool gaveUpLifts = outlook.hasGivenUp && walksToLifts(crowd.id[i]);
        if (outlook.lostExits.empty() && outlook.lostDoors.empty() && !gaveUpLifts) continue;
        setOutlook(crowd.id[i], {.known = outlook.known, .hasTurned = true});
        any = true;
    }
    return any ? tryAllRoutes(crowd, std::move(cutOff), false, options) : cutOff;
}

}  // namespace throng::detail
