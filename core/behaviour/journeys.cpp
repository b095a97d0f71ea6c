#include "core/behaviour/journeys.hpp"

#include <tbb/parallel_for.h>

#include <cmath>
#include <format>
#include <utility>

#include "core/assertion.hpp"
#include "core/scenario/distribution.hpp"

namespace throng::detail {
namespace {

/// People share route maps by size class, in steps of 5 cm of radius up to their crowd's largest.
double sizeClass(double radius, double largest) {
    return std::min(largest, std::ceil(radius / 0.05 - 1e-9) * 0.05);
}

}  // namespace

Journeys::Journeys(const Router& router, const Doors& doors, PathFollower& follower, RunRecord& record)
    : router_(&router),
      doors_(&doors),
      follower_(&follower),
      record_(&record),
      viasPassed_(record.people.size()) {
    const std::vector<Exit>& exits = doors.exits();
    for (const CrowdSpec& spec : record.scenario.crowds) {
        const auto exit = std::ranges::find(exits, spec.exit, &Exit::name);
        habits_.push_back({exit == exits.end() ? kNoExit : static_cast<int>(exit - exits.begin()),
                           spec.exit == "quickest", supportOf(spec.radius, kRadiusRange).max});
    }
}

/// Those whose own exit has closed take any other.
int Journeys::passableExit(std::uint32_t crowd, std::size_t via) const {
    if (via < record_->scenario.crowds[crowd].via.size()) return kNoExitYet;
    const int own = habits_[crowd].exit;
    return own != kNoExit && doors_->state(own) != Doors::State::Closed ? own : kNoExit;
}

Goal Journeys::goalOf(std::uint32_t crowd, std::size_t via, const Attempt& attempt) const {
    const int own = attempt.anyExit ? kNoExit : passableExit(crowd, via);
    Goal goal{.shutDoors = attempt.waitsAtDoor ? doors_->closedForGood() : doors_->shut()};
    if (own == kNoExitYet)
        goal.spot = record_->scenario.crowds[crowd].via[via].point - router_->plan().origin;
    if (own >= 0) goal.exits = {own};
    for (int exit = 0; own == kNoExit && std::cmp_less(exit, doors_->exits().size()); ++exit) {
        if (doors_->isOpen(exit) || (attempt.waitsAtDoor && doors_->state(exit) == Doors::State::NotYetOpen))
            goal.exits.push_back(exit);
    }
    return goal;
}

std::vector<int> Journeys::tryRoutes(Crowd& crowd, std::span<const int> who, const Attempt& attempt,
                                     const SetUpOptions& options) {
    std::map<std::tuple<std::uint32_t, int, double>, const RouteMap*> known;
    std::vector<const RouteMap*> maps;
    maps.reserve(who.size());
    for (const int i : who) {
        const Person& person = record_->people[crowd.id[i]];
        const int via = viasPassed_[crowd.id[i]];
        const double radius =
            attempt.ownSize ? person.radius : sizeClass(person.radius, habits_[person.crowd].largestRadius);
        const RouteMap*& map = known[{person.crowd, via, clearanceFor(radius)}];
        if (map == nullptr) {
            map = &router_->routes(radius, goalOf(person.crowd, via, attempt), options);
            follower_->learn(*map);
        }
        maps.push_back(map);
    }
    std::vector<int> failed(who.begin(), who.end());
    tbb::parallel_for(std::size_t{0}, who.size(), [&](std::size_t k) {
        if (options.stop.stop_requested()) throw SetUpStopped();
        Course& course = crowd.course(who[k]);
        Vec from = attempt.start == Start::Anchor ? course.anchor : crowd.motion.position(who[k]);
        if (attempt.start == Start::ClearOfWalls)
            from = maps[k]->stepClear(from.cast<double>()).cast<float>();
        const auto waypoint = maps[k]->search(from.cast<double>());
        if (!waypoint) return;
        follower_->follow(course, *maps[k], *waypoint, from);
        if (attempt.start != Start::Position) course.askForReview();
        course.exit =
            static_cast<std::int16_t>(attempt.anyExit ? kNoExit
                                                      : passableExit(record_->people[crowd.id[who[k]]].crowd,
                                                                     viasPassed_[crowd.id[who[k]]]));
        failed[k] = -1;
    });
    std::erase(failed, -1);
    return failed;
}

std::vector<int> Journeys::tryAllRoutes(Crowd& crowd, std::vector<int> who, bool anyExit,
                                        const SetUpOptions& options) {
    for (const bool waitsAtDoor : {false, true}) {
        who = tryRoutes(crowd, who, {false, waitsAtDoor, Start::Position, anyExit}, options);
        for (const Start start : {Start::Position, Start::Anchor, Start::ClearOfWalls}) {
            // Their anchor may lie behind a door that has closed since.
            if (start != Start::Anchor || doors_->shut().empty())
                who = tryRoutes(crowd, who, {true, waitsAtDoor, start, anyExit}, options);
        }
    }
    return who;
}

/// Those whom closed doors cut off skip their next `via` point, and in the end take any exit. Returns those
/// who have no way even so.
std::vector<int> Journeys::changePlans(Crowd& crowd, std::vector<int> cutOff) {
    const std::vector<int> all = cutOff;
    std::vector<int> homeless;
    while (!cutOff.empty()) {
        std::vector<int> onward;
        for (const int i : cutOff) {
            const bool hasVia =
                passableExit(record_->people[crowd.id[i]].crowd, viasPassed_[crowd.id[i]]) == kNoExitYet;
            if (hasVia) ++viasPassed_[crowd.id[i]];
            (hasVia ? onward : homeless).push_back(i);
        }
        cutOff = tryAllRoutes(crowd, std::move(onward), false);
    }
    homeless = tryAllRoutes(crowd, std::move(homeless), true);
    for (const int i : all) diverted_.insert(crowd.id[i]);
    for (const int i : homeless) diverted_.erase(crowd.id[i]);
    return homeless;
}

std::optional<std::string> Journeys::warning() const {
    if (diverted_.empty()) return {};
    return std::format(
        "closed doors cut {} people off from their own exit or a via point, so they took another way",
        diverted_.size());
}

void Journeys::route(Crowd& crowd, std::span<const int> who, const SetUpOptions& options) {
    std::vector<int> left = tryAllRoutes(crowd, {who.begin(), who.end()}, false, options);
    if (!doors_->closedForGood().empty()) left = changePlans(crowd, std::move(left));
    for (const int i : left) {
        THRONG_ASSERT(crowd.outflow[i] == kInside && crowd.course(i).stage != Course::Stage::Trapped);
        crowd.course(i).stage = Course::Stage::Trapped;
        record_->people[crowd.id[i]].trapped = true;
    }
    trapped_ += left.size();
    if (!router_->plan().terrain.isEven()) avoidSlowZones(crowd, who, options);
}

/// No zone is faster than level floor, so a shortest route that crosses none is the quickest too. The others
/// are changed where the gain can be noticed. Only `quickest` people change their exit for it.
void Journeys::avoidSlowZones(Crowd& crowd, std::span<const int> who, const SetUpOptions& options) {
    constexpr double kLeastGain = 1;  // metres of level floor
    constexpr double kLeastShare = 0.02;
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
            router_->quickestLike(map, keepsGoal ? map.goal().exits : std::vector{waypoint.exit}, options);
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
        if (crowd.outflow[i] != kInside || course.stage == Course::Stage::Trapped || course.target == 0)
            continue;
        const bool keepsChoice =
            course.exit == kNoExitYet ||
            (takesQuickest(crowd.id[i]) && doors_->isOpen(follower_->waypointOf(course).exit));
        if (!keepsChoice || follower_->mapOf(course).goal().shutDoors != doors_->shut()) who.push_back(i);
    }
    route(crowd, who);
}

bool Journeys::reachesVia(const Crowd& crowd, int i, const Vec& leg) const {
    const Course& course = crowd.course(i);
    const CrowdSpec& spec = record_->scenario.crowds[record_->people[crowd.id[i]].crowd];
    return course.stage == Course::Stage::Walking &&
           follower_->wayLeft(course, leg) <= spec.via[viasPassed_[crowd.id[i]]].radius;
}

void Journeys::passVias(Crowd& crowd, std::span<const int> who) {
    for (const int i : who) {
        THRONG_ASSERT(crowd.course(i).exit == kNoExitYet);
        ++viasPassed_[crowd.id[i]];
    }
    route(crowd, who);
}

}  // namespace throng::detail
