#include "core/behaviour/keeping_together.hpp"

#include <algorithm>
#include <cmath>

#include "core/crowd/slices.hpp"

namespace throng::detail {

KeepingTogether::KeepingTogether(const RunRecord& record, const Building& building, const Journeys& journeys,
                                 const PathFollower& follower)
    : record_(&record),
      building_(&building),
      journeys_(&journeys),
      follower_(&follower),
      liftDoors_(building.surfaces()),
      members_(record.people.size()) {
    for (const Portal& portal : building.portals()) {
        if (portal.kind == Portal::Kind::LiftDoor) liftDoors_[portal.surface].push_back(portal.line);
    }
}

/// In metres. The way left jumps at a stair and at a via point, so there the distance counts.
double KeepingTogether::leadOf(const Member& ahead, const Member& behind) const {
    const Point one = building_->originOf(ahead.surface) + ahead.position;
    const Point other = building_->originOf(behind.surface) + behind.position;
    const double rise = ahead.surface == behind.surface ? 0
                                                        : building_->elevationAt(ahead.surface, one) -
                                                              building_->elevationAt(behind.surface, other);
    return std::min(behind.way - ahead.way, std::hypot((one - other).norm(), rise));
}

bool KeepingTogether::isOnFlight(const Member& member) const {
    return member.surface >= std::max<std::ptrdiff_t>(1, std::ssize(record_->scenario.levels));
}

bool KeepingTogether::isEscalator(int surface) const {
    const std::vector<Flight>& flights = record_->scenario.stairs;
    const auto flight = surface - std::ssize(record_->scenario.levels);
    return !flights.empty() && flight >= 0 && flights[flight].kind == Flight::Kind::Escalator;
}

/// Not in a doorway, a narrow passage or before a lift, and not on a stair.
bool KeepingTogether::mayWait(const Member& member) const {
    constexpr double kClearOfWalls = 0.8;  // metres
    constexpr double kClearOfLifts = 2;
    return !isOnFlight(member) &&
           !building_->routerOf(member.surface).sight().anyWallWithin(member.position, kClearOfWalls) &&
           std::ranges::none_of(liftDoors_[member.surface], [&](const Segment& door) {
               return distance(door, member.position) < kClearOfLifts;
           });
}

/// Towards the middle of the others, if nothing is in between.
Vec KeepingTogether::pullOn(int id, const std::vector<int>& file) const {
    constexpr float kBeside = 0.5F;  // metres from one other
    constexpr float kPull = 3;       // per metre beyond that
    constexpr float kMostPull = 0.7F;
    const Member& own = members_[id];
    Point sum = Point::Zero();
    int others = 0;
    for (const int fellow : file) {
        if (fellow == id || members_[fellow].surface != own.surface) continue;
        sum += members_[fellow].position;
        ++others;
    }
    if (others == 0) return Vec::Zero();
    const Point way = sum / others - own.position;
    const double strength = std::min<double>(kMostPull, kPull * (way.norm() - kBeside * std::sqrt(others)));
    const Walk walk{{own.position, own.position + way}, record_->people[id].radius};
    if (strength <= 0 || !building_->routerOf(own.surface).sight().allows(walk)) return Vec::Zero();
    return (strength * way.normalized()).cast<float>();
}

/// From 0 to 1, by how far the last of a group falls short of its pace.
double KeepingTogether::jamAround(int last, double slowest) const {
    constexpr float kFlowing = 0.65F;
    constexpr float kJammed = 0.45F;
    const Member& member = members_[last];
    const double share = (1 - member.hindrance) * member.speedShare * record_->people[last].speed / slowest;
    return std::clamp<double>((kFlowing - share) / (kFlowing - kJammed), 0, 1);
}

/// Those who lag follow more closely and ask for room, though gently where that would empty the doorway.
void KeepingTogether::catchUp(Member& member, double lag, bool anyOut) const {
    constexpr float kBehindLeaver = 2.5F;  // metres
    constexpr float kAbreast = 0.1F;
    constexpr float kClose = 0.5F;
    constexpr float kEagerness = 10;  // per metre beyond that
    constexpr float kMostEagerness = 7;
    constexpr float kOnFlight = 5;
    constexpr float kGently = 0.3F;
    if (anyOut) lag += kBehindLeaver;
    member.lag = static_cast<float>(lag);
    if (lag > kAbreast) member.push = anyOut || member.isInDoorway() ? kGently : 1;
    member.eagerness += static_cast<float>(
        member.hindrance *
        std::clamp<double>(kEagerness * (lag - kClose), 0, isOnFlight(member) ? kOnFlight : kMostEagerness));
}

/// In a jam they let others pass rather than stand, so that they can still make way.
void KeepingTogether::holdBack(int id, double excess, double slowest, double jam) {
    constexpr float kFade = 0.75F;   // metres over which they come to a stand
    constexpr float kCreep = 0.03F;  // m/s
    constexpr float kInJam = 0.35F;
    constexpr float kDawdle = 0.6F;  // of the group's pace
    constexpr float kMeekness = 25;  // per metre
    Member& member = members_[id];
    const double least = mayWait(member) ? std::lerp<double>(kCreep, kInJam, jam) : kDawdle * slowest;
    const double speed = std::max(slowest * (1 - excess / kFade), least);
    member.speedShare = static_cast<float>(std::min(1.0, speed / record_->people[id].speed));
    if (!member.isInDoorway()) member.eagerness = static_cast<float>(1 / (1 + kMeekness * jam * excess));
}

void KeepingTogether::regard(const Crowd& crowd, const std::vector<int>& group) {
    constexpr float kGap = 0.2F;  // metres between two who follow each other, with the next in seconds
    constexpr float kGapTime = 0.9F;
    constexpr float kDepthInJam = 0.25F;  // metres, for one behind
    constexpr float kHurry = 3;           // of the group's pace, per metre of lag
    thread_local std::vector<int> file;   // from the first to the last
    file.clear();
    bool anyOut = false;
    double slowest = HUGE_VAL;
    for (const int id : group) {
        const Person& person = record_->people[id];
        anyOut = anyOut || person.departure;
        if (person.departure || crowd.courses[id].stays() || crowd.courses[id].target == 0) continue;
        file.push_back(id);
        slowest = std::min(slowest, person.speed);
    }
    if (file.empty()) return;
    std::ranges::stable_sort(file, {}, [&](int id) { return members_[id].way; });
    const Member& last = members_[file.back()];
    const double jamAtBack = jamAround(file.back(), slowest);
    const double gap = kGap + kGapTime * slowest;
    double excess = 0;  // the metres by which those behind are too far behind
    for (int behind = 0; behind < std::ssize(file); ++behind) {
        const int id = file.rbegin()[behind];
        Member& member = members_[id];
        // On a flight, nobody could pass those who held back for a queue behind them.
        const double jam = isOnFlight(member) || member.surface != last.surface ? 0 : jamAtBack;
        if (behind > 0) {
            const double depth = std::lerp(gap * behind, kDepthInJam * std::sqrt(behind), jam);
            excess = std::max({excess, leadOf(member, members_[file.rbegin()[behind - 1]]) - gap,
                               leadOf(member, last) - depth});
        }
        const double lag = leadOf(members_[file.front()], member);
        member.speedShare =
            anyOut
                ? 1
                : static_cast<float>(std::min(1.0, slowest * (1 + kHurry * lag) / record_->people[id].speed));
        member.eagerness = 1;
        member.push = 0;
        member.pull = pullOn(id, file);
        catchUp(member, lag, anyOut);
        if (excess > 0 && !anyOut) holdBack(id, excess, slowest, jam);
    }
}

void KeepingTogether::observe(const Crowd& crowd) {
    constexpr double kPerVia = 1e4;  // metres
    forEachSlice(crowd, [&](Slice slice) {
        for (int i = slice.begin; i < slice.end; ++i) {
            const int id = crowd.id[i];
            const Course& course = crowd.course(i);
            if (crowd.outflow[i] != kInside || course.target == 0) continue;
            Member& member = members_[id];
            member.position = widened(crowd.motion.position(i));
            member.surface = crowd.surface(i);
            member.toPortal = lengthVia(follower_->waypointOf(course), member.position);
            member.way = member.toPortal + journeys_->onwardOf(id) + kPerVia * journeys_->viasAhead(id);
            member.hindrance = std::clamp(crowd.hindrance[i], 0.0F, 1.0F);
        }
    });
    const std::vector<std::vector<int>>& groups = journeys_->parties().groups();
    tbb::parallel_for(std::size_t{0}, groups.size(), [&](std::size_t k) {
        if (groups[k].size() > 1 && !crowd.courses[groups[k].front()].waits()) regard(crowd, groups[k]);
    });
}

void KeepingTogether::apply(Crowd& crowd, std::span<Body> bodies, RightOfWay* rightOfWay) {
    constexpr float kRank = 1.25F;  // per metre of lag
    forEachSlice(crowd, [&](Slice slice) {
        for (int i = slice.begin; i < slice.end; ++i) {
            Member& member = members_[crowd.id[i]];
            member.ownSpeed = crowd.freeSpeed[i];
            if (crowd.course(i).stage != Course::Stage::Walking ||
                !journeys_->parties().hasCompany(crowd.id[i]) || isEscalator(crowd.surface(i)))
                continue;
            crowd.freeSpeed[i] *= member.speedShare;
            crowd.hindrance[i] = std::max(0.0F, crowd.hindrance[i]);  // slowing down takes a moment
            Vec& heading = bodies[i].heading;
            heading = (heading + member.pull - member.pull.dot(heading) * heading).normalized();
            crowd.pace[i] *= member.eagerness;
            if (rightOfWay != nullptr && member.push > 0)
                rightOfWay->urge(crowd, i, kRank * member.lag, member.push);
        }
    });
}

void KeepingTogether::endStep(Crowd& crowd) const {
    for (int i = 0; i < crowd.size; ++i) crowd.freeSpeed[i] = members_[crowd.id[i]].ownSpeed;
}

}  // namespace throng::detail
