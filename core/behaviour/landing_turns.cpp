#include "core/behaviour/landing_turns.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/behaviour/keeping_right.hpp"

namespace throng::detail {
namespace {

constexpr double kWidestWell = 1.5;  // metres
constexpr double kLaneStep = 0.05;
constexpr float kShoulderRoom = 0.02F;

/// Whether an arc about the newel meets no wall between two directions.
bool isFree(const Sight& sight, const Point& newel, const Point& start, double angle, double radius) {
    constexpr int kChords = 12;
    const auto at = [&](int chord) -> Point {
        return newel +
               radius * (Eigen::Rotation2Dd(angle * std::clamp(1.0 * chord / kChords, 0.02, 0.98)) * start);
    };
    for (int chord = 0; chord < kChords; ++chord) {
        if (!sight.allows({{at(chord), at(chord + 1)}})) return false;
    }
    return true;
}

}  // namespace

LandingTurns::LandingTurns(const Building& building, const FlightRoom& room, std::size_t people)
    : building_(&building), room_(&room), turns_(building.hasLevels() ? people : 0) {}

LandingTurns::Turn LandingTurns::turnBetween(int from, int to) const {
    Segment out = building_->portals()[from].line;
    Segment in = building_->portals()[to].line;
    const bool anticlockwise = (in.to - out.from).norm() < (in.from - out.to).norm();
    Segment& reversed = anticlockwise ? in : out;
    std::swap(reversed.from, reversed.to);  // so that both run away from the newel
    const double well = (in.from - out.from).norm();
    const Point newel = (in.from + out.from) / 2;
    const Point start = direction({newel, out.to});
    const Point end = direction({newel, in.to});
    const double hand = anticlockwise ? 1 : -1;
    const double angle = std::numbers::pi - std::atan2(hand * cross(start, end), -start.dot(end));
    if (well > kWidestWell || angle < std::numbers::pi / 3 || direction(in).dot(end) < 0.9 ||
        direction(out).dot(start) < 0.9)
        return {};

    const Sight& sight = building_->routerOf(building_->portals()[to].surface).sight();
    double outer = well / 2 + kLaneStep;
    while (outer < (in.to - newel).norm() && isFree(sight, newel, start, hand * angle, outer + kLaneStep))
        outer += kLaneStep;
    return {to,
            newel.cast<float>(),
            end.cast<float>(),
            static_cast<float>(hand),
            static_cast<float>(well / 2),
            static_cast<float>(std::min(outer, (in.to - newel).norm())),
            from};
}

void LandingTurns::begin(Crowd& crowd, int i, int cameBy, const PathFollower& follower) {
    Course& course = crowd.course(i);
    const Turn*& own = turns_[crowd.id[i]] = nullptr;
    if (course.stays() || course.exit < 0 ||
        building_->portals()[course.exit].kind != Portal::Kind::OntoFlight || course.exit == cameBy ||
        !follower.waypointOf(course).isGate())
        return;
    const auto [entry, isNew] = known_.try_emplace({cameBy, course.exit});
    if (isNew) entry->second = turnBetween(cameBy, course.exit);
    if (entry->second.outer - entry->second.inner < 2 * (crowd.radius[i] + kShoulderRoom)) return;
    own = &entry->second;
    course.askForReview();
}

std::optional<Vec> LandingTurns::legOf(const Crowd& crowd, int i) const {
    constexpr float kReturn = 0.3F;  // metres in which they would get back onto the free floor
    const Turn* turn = turns_.empty() ? nullptr : turns_[crowd.id[i]];
    if (turn == nullptr || turn->portal != crowd.course(i).exit) return {};
    const Vec offset = crowd.motion.position(i) - turn->newel;
    const float radius = offset.norm();
    const Portal& next = building_->portals()[turn->portal];
    const Portal& last = building_->portals()[turn->cameBy];
    // Whoever is pushed off the landing needs their route to get back.
    const Point position = widened(crowd.motion.position(i));
    if (radius > turn->outer || side(next.line, position) < 0 || side(last.line, position) < 0) return {};
    const Vec outward = offset / radius;
    const float margin = crowd.radius[i] + kShoulderRoom;
    float least = turn->inner + margin;
    float most = std::max(least, turn->outer - margin);
    if (room_->oncomersAt(next) + room_->goersAt(last) > 0) {
        // The right of a left-hand turn is its outside.
        const auto across =
            static_cast<float>(ownSideOf(next, *room_).value_or(length(next.line) / 2) - kReturn);
        if (turn->hand > 0) least = std::clamp(turn->outer - across, least, most);
        if (turn->hand < 0) most = std::clamp(turn->inner + across, least, most);
    }
    const float astray = std::clamp(radius, least, most) - radius;
    const Vec heading = turn->hand * Vec(-outward.y(), outward.x()) + astray / kReturn * outward;
    return heading.normalized() * (kShoulderRoom + radius * (turn->end - outward).norm());
}

}  // namespace throng::detail
