#include "core/simulation/itineraries.hpp"

#include <tbb/parallel_for.h>

#include <cmath>
#include <limits>
#include <utility>

#include "core/scenario/distribution.hpp"

namespace throng::detail {
namespace {

/// People share route maps by size class, in steps of 5 cm of radius up to their crowd's largest.
double sizeClass(double radius, double largest) {
    return std::min(largest, std::ceil(radius / 0.05 - 1e-9) * 0.05);
}

}  // namespace

Itineraries::Itineraries(const Navigator& navigator, const Doors& doors, Wayfinder& wayfinder,
                         RunRecord& record)
    : navigator_(&navigator), doors_(&doors), wayfinder_(&wayfinder), record_(&record) {
    const std::vector<Exit>& exits = doors.exits();
    for (const CrowdSpec& spec : record.scenario.crowds) {
        const auto exit = std::ranges::find(exits, spec.exit, &Exit::name);
        habits_.push_back({exit == exits.end() ? kNoExit : static_cast<int>(exit - exits.begin()),
                           spec.exit == "quickest", supportOf(spec.radius, kRadiusRange).max});
    }
}

/// Those whose own exit has closed take any other.
int Itineraries::passableExit(std::uint32_t crowd, std::size_t via) const {
    if (via < record_->scenario.crowds[crowd].via.size()) return kShutIn;
    const int own = habits_[crowd].exit;
    return own != kNoExit && doors_->state(own) != Doors::State::Closed ? own : kNoExit;
}

Goal Itineraries::goalOf(std::uint32_t crowd, std::size_t via, bool waitsAtDoor) const {
    const int own = passableExit(crowd, via);
    if (own == kShutIn)
        return {.spot = record_->scenario.crowds[crowd].via[via].point - navigator_->plan().origin};
    if (own != kNoExit) return {{own}};
    Goal goal;
    for (int exit = 0; std::cmp_less(exit, doors_->exits().size()); ++exit) {
        if (doors_->isOpen(exit) || (waitsAtDoor && doors_->state(exit) == Doors::State::NotYetOpen))
            goal.exits.push_back(exit);
    }
    return goal;
}

std::vector<int> Itineraries::tryRoutes(Crowd& crowd, std::span<const int> who, const Attempt& attempt) {
    std::map<std::tuple<std::uint32_t, int, double>, const RouteMap*> known;
    std::vector<const RouteMap*> maps;
    maps.reserve(who.size());
    for (const int i : who) {
        const Person& person = record_->people[crowd.id[i]];
        const int via = crowd.course(i).via;
        const double radius =
            attempt.ownSize ? person.radius : sizeClass(person.radius, habits_[person.crowd].largestRadius);
        const RouteMap*& map = known[{person.crowd, via, clearanceFor(radius)}];
        if (map == nullptr) {
            map = &navigator_->routes(radius, goalOf(person.crowd, via, attempt.waitsAtDoor));
            wayfinder_->learn(*map);
        }
        maps.push_back(map);
    }
    std::vector<int> failed(who.begin(), who.end());
    tbb::parallel_for(std::size_t{0}, who.size(), [&](std::size_t k) {
        Course& course = crowd.course(who[k]);
        const Vec from = attempt.fromAnchor ? course.anchor : crowd.motion.position(who[k]);
        const auto waypoint = maps[k]->search(from.cast<double>());
        if (!waypoint) return;
        wayfinder_->follow(course, *maps[k], *waypoint, from);
        if (attempt.fromAnchor) course.askForReview();
        failed[k] = -1;
    });
    std::erase(failed, -1);
    return failed;
}

void Itineraries::route(Crowd& crowd, std::span<const int> who) {
    for (const int i : who) {
        Course& course = crowd.course(i);
        course.exit = static_cast<std::int16_t>(passableExit(record_->people[crowd.id[i]].crowd, course.via));
    }
    std::vector<int> left(who.begin(), who.end());
    for (const bool waitsAtDoor : {false, true}) {
        for (const Attempt& attempt :
             {Attempt{false, waitsAtDoor}, Attempt{true, waitsAtDoor}, Attempt{true, waitsAtDoor, true}})
            left = tryRoutes(crowd, left, attempt);
    }
    for (const int i : left) {
        crowd.course(i).stage = Course::Stage::Trapped;
        record_->people[crowd.id[i]].trapped = true;
    }
    trapped_ += left.size();
}

void Itineraries::followDoors(Crowd& crowd, Slice people) {
    std::vector<int> who;
    for (int i = people.begin; i < people.end; ++i) {
        const Course& course = crowd.course(i);
        if (crowd.outflow[i] != kInside || course.stage == Course::Stage::Trapped || course.exit == kShutIn)
            continue;
        if (!takesQuickest(crowd.id[i]) || !doors_->isOpen(wayfinder_->waypointOf(course).exit))
            who.push_back(i);
    }
    route(crowd, who);
}

bool Itineraries::reachesVia(const Crowd& crowd, int i, const Vec& leg) const {
    const Course& course = crowd.course(i);
    const CrowdSpec& spec = record_->scenario.crowds[record_->people[crowd.id[i]].crowd];
    return course.stage == Course::Stage::Walking &&
           wayfinder_->wayLeft(course, leg) <= spec.via[course.via].radius;
}

}  // namespace throng::detail
