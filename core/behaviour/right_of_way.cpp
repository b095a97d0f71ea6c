#include "core/behaviour/right_of_way.hpp"

#include <algorithm>

namespace throng::detail {

namespace {

/// From 0 to 1. In a queue it is pointless to ask for much room, unless the way beyond is free.
float insistence(const Crowd& crowd, const Body& body, int i, const Vec& wish) {
    constexpr float kBlockedFrom = 0.85F;  // of hindrance
    constexpr float kFreeBeyond = 0.25F;   // the share of the free speed that a wish passes then
    constexpr float kPatience = 4;         // seconds
    constexpr float kWeak = 0.15F;
    const auto ramp = [](float value) { return std::clamp(10 * value, 0.0F, 1.0F); };
    if (wish.dot(body.heading) < 0) return kWeak;
    const float least = crowd.motion.precedence[i] > 0 || body.heldUp > kPatience ? kWeak : 0;
    return ramp(crowd.hindrance[i] - kBlockedFrom) *
           std::max(least, ramp(wish.norm() / crowd.freeSpeed[i] - kFreeBeyond));
}

}  // namespace

void RightOfWay::beginStep(std::size_t bodies) {
    claims_.resize(bodies);
    if (follower_.knowsSeveralGoals()) goals_.resize(bodies);
}

inline Claim RightOfWay::claimOf(const Crowd& crowd, const Body& body, int i) const {
    constexpr float kStayersWay = 1e4F;  // metres; they rank below all who have somewhere to go
    const Course& course = crowd.course(i);
    const PathFollower::Target& target = follower_.targets()[course.target];
    float way = kStayersWay;
    if (course.stage == Course::Stage::Walking || course.stage == Course::Stage::Lost) {
        way = follower_.wayLeft(course, target.aim(body.position, body.radius) - body.position) +
              journeys_.onwardOf(crowd.id[i]);
    } else if (course.stage == Course::Stage::Leaving) {
        way = -(body.position - course.anchor).norm();
    }
    const Vec wish(crowd.motion.wishX[i], crowd.motion.wishY[i]);
    return {insistence(crowd, body, i, wish) * wish.normalized(), crowd.motion.precedence[i] - way};
}

void RightOfWay::publish(const Crowd& crowd, std::span<const Body> bodies, Slice slice) {
    for (int i = slice.begin; i < slice.end; ++i) {
        if (!goals_.empty()) goals_[i] = follower_.targets()[crowd.course(i).target].goal;
        claims_[i] = crowd.hindrance[i] > Claim::kHeldUp && !bodies[i].stands() ? claimOf(crowd, bodies[i], i)
                                                                                : Claim();
    }
}

void RightOfWay::coverImages(const Crowd& crowd, std::size_t bodies) {
    beginStep(bodies);
    for (std::size_t k = 0; k < crowd.originals.size(); ++k) {
        const std::size_t image = crowd.firstImage() + k;
        claims_[image] = claims_[crowd.originals[k]];
        if (!goals_.empty()) goals_[image] = goals_[crowd.originals[k]];
    }
}

}  // namespace throng::detail
