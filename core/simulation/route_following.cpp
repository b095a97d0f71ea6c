#include "core/simulation/route_following.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/behaviour/headings.hpp"
#include "core/behaviour/keeping_right.hpp"

namespace throng::detail {
namespace {

constexpr float kWayOfLeavers = 3;  // metres; they press on like someone who has that far to go
constexpr std::uint64_t kStepsPerProgressCheck = 16;

}  // namespace

RouteFollowing::RouteFollowing(RunState& run, const PathFollower& follower, Journeys& journeys, Paces& paces,
                               const LandingTurns& turns, const FlightRoom& room, RightOfWay& rightOfWay)
    : run_(run),
      crowd_(run.crowd),
      follower_(follower),
      journeys_(journeys),
      paces_(paces),
      turns_(turns),
      room_(room),
      rightOfWay_(rightOfWay),
      firstSeam_(run.plan().firstSeam),
      habits_(run.world->model->habits()),
      bends_(habits_, follower, run.crowd.courses.size()),
      closest_(run.crowd.courses.size()) {
    if (run.world->model->solidRules()) ways_.resize(crowd_.size);
}

/// Whether someone has come closer to their exit than whenever this was asked before.
inline bool RouteFollowing::gainedGround(int i, const Vec& leg) {
    constexpr float kProgress = 0.25F;  // metres
    constexpr float kSlowWalk = 0.5F;   // m/s
    // A crawl through smoke is no hold-up, so less counts as progress there.
    const float smoke = paces_.smokeFactorOf(i);
    const float progress =
        smoke < 1 ? kProgress * smoke * std::min(1.0F, static_cast<float>(run_.person(i).speed) / kSlowWalk)
                  : kProgress;
    Course& course = crowd_.course(i);
    float& closest = closest_[crowd_.id[i]];
    if (course.rerouted) closest = std::numeric_limits<float>::max();
    course.rerouted = false;
    const float left = follower_.wayLeft(course, leg);
    if (course.stage != Course::Stage::Walking || left > closest - progress) return false;
    closest = left;
    return true;
}

/// In a refuge they make for their place, until they are there or have long been kept from it.
Vec RouteFollowing::legOfStayer(int i) {
    constexpr float kThere = 0.15F;  // metres
    constexpr float kLongest = 30;   // seconds
    Course& course = crowd_.course(i);
    if (course.stage != Course::Stage::Settling)
        return crowd_.sidesteps.empty() ? Vec::Zero() : crowd_.sidesteps[crowd_.id[i]];
    Vec leg = course.anchor - crowd_.motion.position(i);
    if (leg.norm() > kThere && run_.clock.time() < course.since + kLongest) return leg;
    course.stage = Course::Stage::Sheltered;
    if (!crowd_.sidesteps.empty()) crowd_.sidesteps[crowd_.id[i]].setZero();
    return Vec::Zero();
}

/// Where people leave the shortest way for the sake of their lane.
std::optional<Vec> RouteFollowing::legAtStairs(int i) const {
    if (auto arc = turns_.legOf(crowd_, i)) return arc;
    const Course& course = crowd_.course(i);
    if (course.stage == Course::Stage::Lost || !follower_.waypointOf(course).isGate()) return {};
    return legKeepingRight(run_.building().portals()[course.exit], widened(crowd_.motion.position(i)), room_);
}

/// Zero for someone who stands.
inline Vec RouteFollowing::legOf(int i, Notes& notes) {
    Course& course = crowd_.course(i);
    const auto now = static_cast<float>(run_.clock.time());
    if (course.waits()) {
        notes.waiting = true;
        if (!run_.clock.hasCome(run_.person(i).delay))
            return course.stage == Course::Stage::Yielding ? crowd_.sidesteps[crowd_.id[i]] : Vec::Zero();
        if (course.stage == Course::Stage::Yielding) course.askForReview();
        course.stage = Course::Stage::Walking;
        course.since = now;
        crowd_.hindrance[i] = 0;
    }
    if (course.stage == Course::Stage::Leaving)
        return run_.world->scenery.outflows[crowd_.outflow[i]].direction;
    if (course.stays()) return legOfStayer(i);
    if (course.stage != Course::Stage::Walking && course.stage != Course::Stage::Lost) return Vec::Zero();
    const std::optional<Vec> atStairs = course.exit >= firstSeam_ ? legAtStairs(i) : std::nullopt;
    course.staysBack = atStairs && !turns_.isTurning(crowd_, i) &&
                       mustStayBack(run_.building().portals()[course.exit], room_);
    if (atStairs) {
        course.askForReview();  // which brings them here again in the next step
        bends_.dismiss(crowd_, i);
    }
    const Vec leg =
        atStairs ? *atStairs : follower_.legAhead(course, crowd_.motion.position(i), crowd_.radius[i]);
    if (run_.clock.steps() % kStepsPerProgressCheck == 0 && gainedGround(i, leg)) {
        notes.gainedGround = true;
        course.since = now;
    }
    if (course.exit == kNoExitYet && journeys_.reachesVia(crowd_, i, leg)) notes.atVia.push_back(i);
    return leg;
}

void RouteFollowing::chooseHeadings(Slice slice, Notes& notes) {
    notes.gainedGround = notes.waiting = false;
    notes.atVia.clear();
    const auto attend = [this, &notes](int i) {
        Vec leg = legOf(i, notes);
        if (ways_.empty()) return leg;
        const Course& course = crowd_.course(i);
        const bool routed = course.stage == Course::Stage::Walking || course.stage == Course::Stage::Lost;
        ways_[i] = routed ? follower_.wayLeft(course, leg) + journeys_.onwardOf(crowd_.id[i]) : kWayOfLeavers;
        return leg;
    };
    const Headings headings{.crowd = &crowd_,
                            .follower = &follower_,
                            .bends = &bends_,
                            .time = static_cast<float>(run_.clock.time()),
                            .berth = static_cast<float>(habits_.berth),

                            .attend = attend,
                            .attendToAll = !ways_.empty() || run_.clock.steps() % kStepsPerProgressCheck == 0,
                            .renewsLanes = run_.clock.isEvery(Bends::kInterval)};
    if (headings.write(slice, run_.bodies, run_.coarsePositions)) notes.waiting = true;
    paces_.set(slice);
    if (habits_.makesWay) rightOfWay_.publish(crowd_, run_.bodies, slice);
}

void RouteFollowing::chooseHeadings() {
    notes_.fit(crowd_);
    if (bends_.bends() != nullptr) crowd_.caution.resize(crowd_.radius.size());
    if (habits_.makesWay) rightOfWay_.beginStep(run_.bodies.size(), run_.clock.time());
    forEachSlice(crowd_, [&](Slice slice) { chooseHeadings(slice, notes_[slice]); });
}

void RouteFollowing::passViaPoints() {
    std::vector<int> onward;
    for (const Notes& notes : notes_) onward.insert(onward.end(), notes.atVia.begin(), notes.atVia.end());
    if (!onward.empty()) journeys_.passVias(crowd_, onward, run_.clock.time());
}

bool RouteFollowing::sawProgress() const {
    return std::ranges::any_of(notes_,
                               [](const Notes& notes) { return notes.waiting || notes.gainedGround; });
}

}  // namespace throng::detail
