#include "core/models/steering_model.hpp"

#include <algorithm>
#include <cmath>

#include "core/scenario/limits.hpp"

namespace throng::detail {

SteeringModel::SteeringModel(const SteeringParameters& common, double reactionTime)
    : common_(common),
      response_(reactionTime > 0 ? static_cast<float>(1 - std::exp(-common.timeStep / reactionTime)) : 1) {}

double SteeringModel::reach(double largestRadius, double greatestSpeed) const {
    return std::max(range(largestRadius), 2 * (largestRadius + greatestSpeed * common_.timeStep));
}

std::optional<SolidRules> SteeringModel::solidRules() const {
    return SolidRules{static_cast<float>(common_.timeStep), static_cast<float>(common_.overlapLimit)};
}

Vec SteeringModel::look(const Situation& now, int person, Neighbourhood& around,
                        std::vector<Wish>* parts) const {
    around.gather(now, person, static_cast<float>(range(kRadiusRange.max)));
    if (now.bodies[person].stands() || person == now.player) return around.heading;

    return wishOf(around, parts);
}

float SteeringModel::move(const Situation& now, Slice people, Motion& next) const {
    thread_local Neighbourhood buffers;  // so that a step allocates nothing
    Neighbourhood& around = buffers;
    float overlap = 0;
    for (int i = people.begin; i < people.end; ++i) {
        const float freeSpeed = now.crowd->freeSpeed[i];
        const Vec wish = freeSpeed * look(now, i, around, nullptr);
        next.wishX[i] = wish.x();
        next.wishY[i] = wish.y();
        Vec velocity =
            now.bodies[i].stands() ? wish : Vec(around.velocity + response_ * (wish - around.velocity));
        if (velocity.squaredNorm() > freeSpeed * freeSpeed) velocity *= freeSpeed / velocity.norm();
        overlap = std::max(overlap, now.solids->propose(*now.crowd, i, around, velocity));
    }
    return overlap;
}

Steering SteeringModel::explain(const Situation& now, int person) const {
    const double freeSpeed = now.crowd->freeSpeed[person];
    Neighbourhood around;
    Steering steering;
    steering.merged = freeSpeed * look(now, person, around, &steering.wishes).cast<double>();
    for (Wish& wish : steering.wishes) {
        wish.wanted *= freeSpeed;
        wish.granted *= freeSpeed;
    }
    return steering;
}

}  // namespace throng::detail
