#include "core/behaviour/right_of_way.hpp"

#include <algorithm>

namespace throng::detail {

void RightOfWay::beginStep(std::size_t bodies, double time) {
    time_ = time;
    claims_.resize(bodies);
    if (follower_.knowsSeveralGoals()) goals_.resize(bodies);
}

/// Metres of rank that are drawn anew every few seconds. The one who should yield may have nowhere to go, and
/// then the other must.
float RightOfWay::luckOf(int id) const {
    constexpr double kTurn = 4;  // seconds
    constexpr double kMost = 3;
    return static_cast<float>(kMost *
                              random_.with(id).with(static_cast<std::uint64_t>(time_ / kTurn)).uniform());
}

inline Claim RightOfWay::claimOf(const Crowd& crowd, const Body& body, int i) const {
    constexpr float kFar = 1e4F;  // metres
    const Course& course = crowd.course(i);
    const PathFollower::Target& target = follower_.targets()[course.target];
    const Vec wish = Vec(crowd.motion.wishX[i], crowd.motion.wishY[i]).normalized();
    // Someone who stays moves only to clear the way, and must be let. Those who wait for their delay rank
    // last.
    if (course.stays() && course.stage != Course::Stage::Settling)
        return {Claim::kPressing * wish, kFar + crowd.motion.precedence[i]};
    float way = kFar;
    if (course.stage == Course::Stage::Walking || course.stage == Course::Stage::Lost) {
        way = follower_.wayLeft(course, target.aim(body.position, body.radius) - body.position) +
              journeys_.onwardOf(crowd.id[i]);
    } else if (course.stage == Course::Stage::Leaving) {
        way = -(body.position - course.anchor).norm();
    }
    constexpr float kPatience = 10;  // seconds
    constexpr float kWedged = 0.9F;  // of hindrance
    if (body.heldUp > kPatience && crowd.hindrance[i] > kWedged) way -= luckOf(crowd.id[i]);
    // A permit is wasted while its holder is kept from the door, so they outrank any luck and ask for room.
    if (crowd.permit(i) != kNoMeter) {
        constexpr float kPermit = 5;  // metres of rank
        const float least = crowd.hindrance[i] > kWedged ? 1 : 0;
        return {std::max(least, crowd.motion.insistence[i]) * wish,
                kPermit + crowd.motion.precedence[i] - way};
    }
    // Those who clear the mouth of a full flight must be let, or its oncomers could never step off.
    constexpr float kClearing = 50;  // metres of precedence
    if (course.staysBack)
        return {Claim::kPressing * wish, std::max(crowd.motion.precedence[i], kClearing) - way};
    return {crowd.motion.insistence[i] * wish, crowd.motion.precedence[i] - way};
}

void RightOfWay::publish(const Crowd& crowd, std::span<const Body> bodies, Slice slice) {
    for (int i = slice.begin; i < slice.end; ++i) {
        if (!goals_.empty()) goals_[i] = follower_.targets()[crowd.course(i).target].goal;
        claims_[i] = crowd.hindrance[i] > Claim::kHeldUp && !bodies[i].stands() ? claimOf(crowd, bodies[i], i)
                                                                                : Claim();
    }
}

void RightOfWay::urge(const Crowd& crowd, int i, float metres, float push) {
    if (crowd.hindrance[i] <= Claim::kHeldUp) return;
    Claim& claim = claims_[i];
    claim.rank += metres;
    if (claim.push.norm() < push)
        claim.push = push * Vec(crowd.motion.wishX[i], crowd.motion.wishY[i]).normalized();
}

void RightOfWay::coverImages(const Crowd& crowd, std::size_t bodies) {
    beginStep(bodies, time_);
    for (std::size_t k = 0; k < crowd.originals.size(); ++k) {
        const std::size_t image = crowd.firstImage() + k;
        claims_[image] = claims_[crowd.originals[k]];
        if (!goals_.empty()) goals_[image] = goals_[crowd.originals[k]];
    }
}

}  // namespace throng::detail
