#include "core/behaviour/journeys.hpp"

#include <tbb/parallel_for.h>

#include <cmath>
#include <format>
#include <utility>

#include "core/assertion.hpp"
#include "core/scenario/bodies.hpp"
#include "core/scenario/distribution.hpp"
#include "core/scenario/levels.hpp"
#include "core/scenario/names.hpp"

namespace throng::detail {
namespace {

/// People share route maps by size class, in steps of 5 cm of radius up to their crowd's largest.
double sizeClass(double radius, double largest) {
    return std::min(largest, std::ceil(radius / 0.05 - 1e-9) * 0.05);
}

Means meansOf(const CrowdSpec& crowd, bool hasLifts) {
    const bool rides = hasLifts && usesLifts(crowd);
    if (crowd.mobility == Mobility::Wheelchair) return rides ? Means::Lifts : Means::Ramps;
    if (!rides) return Means::Stairs;
    return crowd.exit == "quickest" ? Means::AnyWay : Means::LiftsFirst;
}

template <typename Item>
int indexOfName(const std::vector<Item>& items, const std::string& name) {
    const auto found = std::ranges::find(items, name, &Item::name);
    return found == items.end() ? -1 : static_cast<int>(found - items.begin());
}

}  // namespace

Journeys::Journeys(const Building& building, const Doors& doors, Refuges& refuges, PathFollower& follower,
                   RunRecord& record, const SetUpOptions& options)
    : building_(&building),
      doors_(&doors),
      refuges_(&refuges),
      follower_(&follower),
      record_(&record),
      viasPassed_(record.people.size()),
      parties_(record),
      trails_(parties_.groups().size()),
      outlooks_(record.people.size()),
      hasOneWayDoors_(std::ranges::any_of(record.scenario.doors,
                                          [](const Door& door) { return door.oneWay.has_value(); })) {
    const Scenario& scenario = record.scenario;
    for (const CrowdSpec& spec : scenario.crowds) {
        const bool quickest = spec.exit == "quickest";
        const bool barred =
            !std::ranges::all_of(doors.exits(), [&](const Exit& exit) { return mayTake(spec, exit); });
        habits_.push_back({indexOfName(doors.exits(), spec.exit), indexOfName(scenario.refuges, spec.exit),
                           quickest,
                           barred || spec.knows || spec.groupSize || (quickest && building.hasLevels()),
                           meansOf(spec, !scenario.lifts.empty()), supportOf(spec.radius, kRadiusRange).max});
    }
    if (building.hasLevels() || !scenario.smoke.empty() ||
        std::ranges::any_of(habits_, &CrowdHabits::eachExit))
        legs_.resize(record.people.size());
    std::vector<Outlook> atStart;
    for (const CrowdSpec& spec : scenario.crowds) {
        std::optional<std::vector<int>>& known = atStart.emplace_back().known;
        if (!spec.knows) continue;
        known.emplace();
        for (const std::string& name : *spec.knows) insertInOrder(*known, indexOfName(doors.exits(), name));
    }
    for (int id = 0; id < std::ssize(record.people); ++id) {
        if (const Outlook& outlook = atStart[record.people[id].crowd]; outlook.known)
            outlooks_.set(id, outlook);
    }
    dealExits(options);
}

/// A group takes only ways that its largest member can.
double Journeys::routingRadius(int id, bool ownSize) const {
    if (ownSize) return record_->people[id].radius;
    double radius = 0;
    parties_.forEachMember(id,
                           [&](int member) { radius = std::max(radius, record_->people[member].radius); });
    return sizeClass(radius, habits_[record_->people[id].crowd].largestRadius);
}

/// Those whose own exit has closed, who have turned from smoke or who have given up take any other.
int Journeys::passableExit(int id) const {
    if (hasVia(id) || refuges_->reservedFor(id) != Refuges::kNone || searches(id)) return kNoExitYet;
    const Outlook& outlook = outlooks_.of(id);
    const int own = outlook.hasTurned || outlook.hasGivenUp ? kNoExit : ownExit(id);
    return own != kNoExit && doors_->state(own) != Doors::State::Closed ? own : kNoExit;
}

/// To any exit that they would take with this outlook.
Destination Journeys::wayOut(int id, const Outlook& outlook, bool waitsAtDoor) const {
    const std::uint32_t crowd = record_->people[id].crowd;
    std::vector<int> shut = waitsAtDoor ? doors_->closedForGood() : doors_->shut();
    for (const int door : outlook.lostDoors) insertInOrder(shut, door);
    Destination destination{
        .goal = {.shutDoors = std::move(shut)},
        .means = outlook.hasGivenUp && walksToLifts(id) ? Means::Stairs : habits_[crowd].means,
        .eachExit = habits_[crowd].eachExit || outlook.hasTurned};
    for (int exit = 0; std::cmp_less(exit, doors_->exits().size()); ++exit) {
        const bool open =
            doors_->isOpen(exit) || (waitsAtDoor && doors_->state(exit) == Doors::State::NotYetOpen);
        if (open && outlook.considers(exit) && mayTake(crowdOf(id), doors_->exits()[exit]))
            destination.goal.exits.push_back(exit);
    }
    return destination;
}

Destination Journeys::destinationOf(int id, const Attempt& attempt) const {
    const int own = attempt.anyExit ? kNoExit : passableExit(id);
    Destination destination = wayOut(id, outlooks_.of(id), attempt.waitsAtDoor);
    Goal& goal = destination.goal;
    if (own != kNoExit) goal.exits.clear();
    if (own >= 0) goal.exits = {own};
    if (own != kNoExitYet) return destination;
    if (hasVia(id)) {
        const Via& via = crowdOf(id).via[viasPassed_[id]];
        destination.spotSurface = static_cast<int>(levelIndex(record_->scenario, via.level));
        goal.spot = via.point - building_->originOf(destination.spotSurface);
    } else if (searches(id) && lookouts_) {
        const Lookout& lookout = (*lookouts_)[lookoutOf_.at(id)];
        destination.spotSurface = lookout.surface;
        goal.spot = lookout.point;
    } else {
        return towards(refuges_->reservedFor(id), record_->people[id].crowd, goal.shutDoors);
    }
    return destination;
}

int Journeys::aimOf(const Destination& destination) {
    if (trails_.empty()) return 0;
    const Goal& goal = destination.goal;
    const Point spot = goal.spot.value_or(Point::Constant(kUnreachable));
    return aims_.try_emplace({goal.exits, spot.x(), spot.y(), goal.shutDoors}, static_cast<int>(aims_.size()))
        .first->second;
}

std::vector<Journeys::PresentLeg> Journeys::itinerariesFor(const Crowd& crowd, std::span<const int> who,
                                                           const Attempt& attempt,
                                                           const SetUpOptions& options) {
    std::map<std::tuple<std::uint32_t, int, int, double, int, int, int, int>, PresentLeg> known;
    std::vector<PresentLeg> itineraries;
    itineraries.reserve(who.size());
    for (const int i : who) {
        const int id = crowd.id[i];
        const double radius = routingRadius(id, attempt.ownSize);
        const auto learnMaps = [&](const Itinerary& itinerary) {
            for (const Leg& leg : itinerary.legs[crowd.surface(i)]) follower_->learn(*leg.map);
            return &itinerary;
        };
        if (attempt.goesOn) {
            itineraries.push_back({.itinerary = learnMaps(*legs_[id].itinerary), .aim = legs_[id].aim});
            continue;
        }
        PresentLeg& found = known[{record_->people[id].crowd, viasPassed_[id], refuges_->reservedFor(id),
                                   clearanceFor(radius), crowd.surface(i), ownExit(id),
                                   outlooks_.numberOf(id), searches(id) ? lookoutOf_.at(id) : -1}];
        if (found.itinerary == nullptr) {
            const Destination destination = destinationOf(id, attempt);
            found = {.itinerary = learnMaps(building_->itinerary(radius, destination, options)),
                     .aim = aimOf(destination)};
        }
        itineraries.push_back(found);
    }
    return itineraries;
}

void Journeys::take(Crowd& crowd, int i, const Outset& outset) {
    Course& course = crowd.course(i);
    follower_->follow(course, *outset.leg->map, outset.waypoint, outset.from.cast<float>());
    if (outset.from != widened(crowd.motion.position(i))) course.askForReview();
    if (outset.leg->portal != kNoExit) course.exit = static_cast<std::int16_t>(outset.leg->portal);
    if (!legs_.empty()) legs_[crowd.id[i]].onward = static_cast<float>(outset.leg->onward);
}

std::optional<Outset> Journeys::outsetOf(const Crowd& crowd, int i, std::span<const Leg> legs,
                                         const Attempt& attempt) const {
    const Course& course = crowd.course(i);
    Vec from = attempt.start == Start::Anchor ? course.anchor : crowd.motion.position(i);
    if (attempt.goesOn) {
        // The itinerary was planned from the middle of the seam, so there is a way from there.
        const auto outset = setOut(legs, widened(from), course.exit);
        return outset ? outset : setOut(legs, building_->portals()[course.exit].sill(), course.exit);
    }
    if (attempt.start == Start::ClearOfWalls && !legs.empty()) {
        const Point clear = legs.front().map->stepClear(widened(from));
        if (!building_->hasLevels() || legs.front().map->isOpenBetween(widened(from), clear))
            from = clear.cast<float>();
    }
    return setOut(legs, widened(from));
}

std::vector<int> Journeys::tryRoutes(Crowd& crowd, std::span<const int> who, const Attempt& attempt,
                                     const SetUpOptions& options) {
    if (who.empty()) return {};
    const std::vector<PresentLeg> itineraries = itinerariesFor(crowd, who, attempt, options);
    std::vector<int> failed(who.begin(), who.end());
    const auto setOff = [&](std::size_t k) {
        if (options.stop.stop_requested()) throw SetUpStopped();
        const int id = crowd.id[who[k]];
        Course& course = crowd.courses[id];
        const std::vector<Leg>& legs = itineraries[k].itinerary->legs[crowd.surface(who[k])];
        const auto outset = parties_.hasCompany(id)
                                ? outsetInGroup(crowd, who[k], legs, attempt, itineraries[k].aim)
                                : outsetOf(crowd, who[k], legs, attempt);
        if (!outset) return;
        const Goal& goal = outset->leg->map->goal();
        const int own = attempt.anyExit ? kNoExit : passableExit(id);
        const bool gaveUpOwn = attempt.goesOn && !goal.spot && goal.exits != std::vector{own};
        course.exit = static_cast<std::int16_t>(gaveUpOwn ? kNoExit : own);
        if (building_->hasLevels() || habits_[record_->people[id].crowd].eachExit ||
            outlooks_.of(id).hasTurned)
            legs_[id] = itineraries[k];
        take(crowd, who[k], *outset);
        if (attempt.start != Start::Position) course.askForReview();
        failed[k] = -1;
    };
    tbb::parallel_for(std::size_t{0}, who.size(), [&](std::size_t k) {
        if (!parties_.hasCompany(crowd.id[who[k]])) setOff(k);
    });
    for (std::size_t k = 0; !trails_.empty() && k < who.size(); ++k) {
        if (parties_.hasCompany(crowd.id[who[k]])) setOff(k);
    }
    std::erase(failed, -1);
    return failed;
}

std::vector<int> Journeys::tryAllRoutes(Crowd& crowd, std::vector<int> who, bool anyExit,
                                        const SetUpOptions& options) {
    for (const bool waitsAtDoor : {false, true}) {
        who = tryRoutes(crowd, who, {false, waitsAtDoor, Start::Position, anyExit}, options);
        for (const Start start : {Start::Position, Start::Anchor, Start::ClearOfWalls}) {
            // Their anchor may lie behind a door that has closed since, or that lets nobody back.
            if (start != Start::Anchor || (doors_->shut().empty() && !hasOneWayDoors_))
                who = tryRoutes(crowd, who, {true, waitsAtDoor, start, anyExit}, options);
        }
    }
    return who;
}

/// Those whom closed or one-way doors cut off skip their next `via` point, and in the end take any exit.
/// Returns those who have no way even so.
std::vector<int> Journeys::changePlans(Crowd& crowd, std::vector<int> cutOff) {
    const std::vector<int> all = cutOff;
    std::vector<int> homeless;
    while (!cutOff.empty()) {
        std::vector<int> onward;
        for (const int i : cutOff) {
            const bool skips = hasVia(crowd.id[i]);
            if (skips) ++viasPassed_[crowd.id[i]];
            (skips ? onward : homeless).push_back(i);
        }
        cutOff = tryAllRoutes(crowd, std::move(onward), false);
    }
    homeless = tryAllRoutes(crowd, std::move(homeless), true);
    for (const int i : all) diverted_.insert(crowd.id[i]);
    for (const int i : homeless) diverted_.erase(crowd.id[i]);
    return homeless;
}

std::vector<std::string> Journeys::warnings() const {
    std::vector<std::string> warnings;
    if (!diverted_.empty())
        warnings.push_back(
            std::format("{} doors cut {} off from their own exit or a via point, so they took another way",
                        hasOneWayDoors_ ? "one-way or closed" : "closed", countOfPeople(diverted_.size())));
    if (!turnedAway_.empty())
        warnings.push_back(std::format(
            "refuges were full, and had no place for {} of those who needed one or were sent there",
            turnedAway_.size()));
    const auto isTrappedOnWheels = [&](const Person& person) {
        return person.trapped && record_->scenario.crowds[person.crowd].mobility == Mobility::Wheelchair;
    };
    if (const auto count = trapped_ > 0 ? std::ranges::count_if(record_->people, isTrappedOnWheels) : 0;
        count > 0)
        warnings.push_back(
            std::format("wheelchair users take no stairs or escalators and need wider doors, and that may be "
                        "why {} of them {} trapped",
                        count, count == 1 ? "is" : "are"));
    return warnings;
}

void Journeys::route(Crowd& crowd, std::span<const int> who, const SetUpOptions& options) {
    const bool hasRefuges = !refuges_->shelters().empty();
    for (const int i : who) {
        lookoutOf_.erase(crowd.id[i]);
        outdated_.erase(crowd.id[i]);
    }
    if (hasRefuges) reserveRefuges(crowd, who, true, options);
    std::vector<int> left = tryAllRoutes(crowd, {who.begin(), who.end()}, false, options);
    left = braveLostWays(crowd, std::move(left), options);
    if (hasRefuges) {
        for (const int i : left) refuges_->release(crowd.id[i]);
        left = tryAllRoutes(crowd, std::move(left), false, options);
    }
    if (doorsCanCutOff()) left = changePlans(crowd, std::move(left));
    left = search(crowd, left, options);
    if (hasRefuges) left = seekRefuges(crowd, std::move(left), options);
    for (const int i : left) {
        THRONG_ASSERT(crowd.outflow[i] == kInside && crowd.course(i).stage != Course::Stage::Trapped);
        crowd.course(i).stage = Course::Stage::Trapped;
        if (!crowd.sidesteps.empty()) crowd.sidesteps[crowd.id[i]].setZero();
        record_->people[crowd.id[i]].trapped = true;
    }
    trapped_ += left.size();
    avoidSlowZones(crowd, who, options);
}

void Journeys::goOn(Crowd& crowd, std::span<const int> who) {
    const std::vector<int> left = tryRoutes(crowd, who, {.goesOn = true}, {});
    if (!left.empty()) route(crowd, left);
    avoidSlowZones(crowd, who, {});
}

bool Journeys::summon(Crowd& crowd, int i, int door) {
    constexpr double kFarthest = 15;  // metres
    const std::vector<Leg>& legs = legs_[crowd.id[i]].itinerary->legs[crowd.surface(i)];
    const auto leg = std::ranges::find(legs, door, &Leg::portal);
    const auto outset =
        leg != legs.end() ? setOut({&*leg, 1}, widened(crowd.motion.position(i))) : std::nullopt;
    if (!outset || outset->effort - leg->onward > kFarthest) return false;
    take(crowd, i, *outset);
    return true;
}

/// No zone is faster than level floor, so a shortest route that crosses none is the quickest too. The others
/// are changed where the gain can be noticed. Only `quickest` people change their exit for it.
void Journeys::avoidSlowZones(Crowd& crowd, std::span<const int> who, const SetUpOptions& options) {
    constexpr double kLeastGain = 1;  // metres of level floor
    constexpr double kLeastShare = 0.02;
    if (building_->whole().plan().terrain.isEven()) return;
    struct Slowed {
        int person;
        const RouteMap* quickest;
        double toBeat;
    };
    std::vector<Slowed> slowed;
    for (const int i : who) {
        const Course& course = crowd.course(i);
        if (course.stage == Course::Stage::Trapped) continue;
        const RouteMap& map = follower_->mapOf(course);
        const Waypoint& waypoint = follower_->waypointOf(course);
        const Point from = crowd.motion.position(i).cast<double>();
        const double toBeat = (1 - kLeastShare) * map.effortVia(waypoint, from) - kLeastGain;
        const bool keepsGoal = map.goal().spot || takesQuickest(crowd.id[i]);
        if (toBeat <= lengthVia(waypoint, from)) continue;
        const RouteMap& quickest =
            building_->routerOf(crowd.surface(i))
                .quickestLike(map, keepsGoal ? map.goal().exits : std::vector{waypoint.exit}, options);
        follower_->learn(quickest);
        slowed.push_back({i, &quickest, toBeat});
    }
    tbb::parallel_for(std::size_t{0}, slowed.size(), [&](std::size_t k) {
        if (options.stop.stop_requested()) throw SetUpStopped();
        const auto [i, map, toBeat] = slowed[k];
        const Point from = crowd.motion.position(i).cast<double>();
        const auto waypoint = map->search(from);
        if (waypoint && map->effortVia(map->waypoints()[*waypoint], from) < toBeat)
            follower_->follow(crowd.course(i), *map, *waypoint, crowd.motion.position(i));
    });
}

void Journeys::followDoors(Crowd& crowd, Slice people) {
    std::vector<int> who;
    for (int i = people.begin; i < people.end; ++i) {
        const Course& course = crowd.course(i);
        if (crowd.outflow[i] != kInside || course.stays() || course.target == 0) continue;
        const bool keepsChoice =
            course.exit == kNoExitYet ||
            (takesQuickest(crowd.id[i]) && doors_->isOpen(follower_->waypointOf(course).exit));
        if (!keepsChoice || building_->hasLevels() ||
            follower_->mapOf(course).goal().shutDoors != doors_->shut())
            who.push_back(i);
    }
    route(crowd, who);
}

void Journeys::rerouteStrays(Crowd& crowd, double time) {
    constexpr double kPatience = 10;  // seconds
    if (!hasOneWayDoors_) return;
    std::vector<int> who;
    for (int i = 0; i < crowd.size; ++i) {
        const Course& course = crowd.course(i);
        if (course.stage == Course::Stage::Lost && time > course.since + kPatience) who.push_back(i);
    }
    if (!who.empty()) route(crowd, who);
}

bool Journeys::reachesVia(const Crowd& crowd, int i, const Vec& leg) const {
    const Course& course = crowd.course(i);
    const int id = crowd.id[i];
    constexpr float kAtLookout = 1.5F;  // metres
    if (searches(id))
        return course.stage == Course::Stage::Walking && follower_->wayLeft(course, leg) <= kAtLookout;
    if (!hasVia(id)) {
        const int refuge = refuges_->reservedFor(id);
        return refuge != Refuges::kNone &&
               encloses(refuges_->shelters()[refuge].outline, widened(crowd.motion.position(i)));
    }
    return course.stage == Course::Stage::Walking &&
           follower_->wayLeft(course, leg) <= crowdOf(id).via[viasPassed_[id]].radius;
}

void Journeys::passVias(Crowd& crowd, std::span<const int> who, double time) {
    std::vector<int> onward;
    for (const int i : who) {
        THRONG_ASSERT(crowd.course(i).exit == kNoExitYet);
        if (hasVia(crowd.id[i])) {
            ++viasPassed_[crowd.id[i]];
            onward.push_back(i);
        } else if (searches(crowd.id[i])) {
            passLookout(crowd.id[i]);
            onward.push_back(i);
        } else {
            enterRefuge(crowd, i, time);
        }
    }
    route(crowd, onward);
}

}  // namespace throng::detail
