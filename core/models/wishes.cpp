#include "core/models/wishes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace throng::detail {
namespace {

using Other = Neighbourhood::Other;

/// `direction`, turned by the angle that `forward` has from (1, 0).
Vec turned(const Vec& direction, const Vec& forward) {
    return direction.x() * forward + direction.y() * Vec(-forward.y(), forward.x());
}

}  // namespace

float Urgency::at(float gap) const {
    constexpr float kLeastGap = 1e-3F;
    const float ratio = distance / std::max(gap, kLeastGap);
    if (exponent == 1) return ratio;
    return exponent == 2 ? ratio * ratio : std::pow(ratio, exponent);
}

std::vector<Vec> evenDirections(int count) {
    std::vector<Vec> directions;
    for (int i = 0; i < count; ++i) {
        const double angle = 2 * std::numbers::pi * i / count;
        directions.emplace_back(static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle)));
    }
    return directions;
}

Vec separationFromNeighbours(const Neighbourhood& around, const Urgency& urgency) {
    Vec sum = Vec::Zero();
    for (const Other& other : around.people) sum -= urgency.at(other.gap.width) * other.gap.direction;
    return sum;
}

float firstHit(const Vec& direction, std::span<const Other> others) {
    float nearest = std::numeric_limits<float>::infinity();
    for (const Other& other : others)
        nearest = std::min(nearest, rayHit(direction, other.offset, other.shape));
    return nearest;
}

Vec separationByRays(const Neighbourhood& around, std::span<const Vec> fan, float range,
                     const Urgency& urgency) {
    Vec sum = Vec::Zero();
    if (around.people.empty() && around.walls.empty()) return sum;
    for (const Vec& spoke : fan) {
        const Vec ray = turned(spoke, around.heading);
        const float hit = std::min(firstHit(ray, around.people), firstHit(ray, around.walls));
        if (hit < range) sum -= urgency.at(hit - around.shape.extent(ray)) * ray;
    }
    return sum;
}

bool isInCone(const Vec& direction, const Other& neighbour) {
    const float along = direction.dot(neighbour.offset);
    if (along <= 0) return false;
    // The full cone's half-angle has the sine (distance - gap) / distance. Doubling the direction's angle
    // halves the cone.
    const float distance = neighbour.offset.norm();
    const float sine = std::min(1.0F, 1 - neighbour.gap.width / distance);
    const float cosine = along / distance;
    return 2 * cosine * cosine - 1 > std::sqrt(1 - sine * sine);
}

Vec separationByCones(const Neighbourhood& around, std::span<const Vec> fan) {
    const float speed = around.velocity.norm();
    if (speed == 0) return Vec::Zero();
    // By falling agreement with the velocity, and of two that agree equally the right one first.
    for (std::size_t turn = 0; turn < fan.size(); ++turn) {
        const Vec& spoke = fan[turn % 2 == 0 ? turn / 2 : fan.size() - (turn + 1) / 2];
        const Vec candidate = turned(spoke, around.velocity / speed);
        if (std::ranges::none_of(around.people,
                                 [&](const Other& other) { return isInCone(candidate, other); }))
            return turn == 0 ? Vec::Zero() : Vec(speed * candidate - around.velocity);
    }
    return -around.velocity;
}

Vec alignment(const Neighbourhood& around) {
    Vec sum = Vec::Zero();
    for (const Other& other : around.people) sum += other.velocity;
    return sum / std::max(1.0F, static_cast<float>(around.people.size()));
}

Vec cohesion(const Neighbourhood& around, bool inverse) {
    Vec sum = Vec::Zero();
    float total = 0;
    for (const Other& other : around.people) {
        const float squared = std::max(other.offset.squaredNorm(), 1e-6F);
        const float weight = inverse ? 1 / squared : squared;
        sum += weight * other.offset;
        total += weight;
    }
    return total > 0 ? Vec(sum / total) : sum;
}

Vec destination(const Neighbourhood& around, float shortest, float longest) {
    return std::max(shortest, std::min(around.way, longest)) * around.heading;
}

FourWishes weighted(const FourWishes& wishes) {
    float total = 0;
    for (const Vec& wish : wishes) total += wish.norm();
    FourWishes result = wishes;
    for (Vec& wish : result) wish *= total > 0 ? wishes.size() * wish.norm() / total : 0;
    return result;
}

FourWishes granted(const FourWishes& wishes, float most) {
    FourWishes result = wishes;
    for (Vec& wish : result) {
        const float length = wish.norm();
        if (length > most) wish *= most / length;
        most -= std::min(length, most);
    }
    return result;
}

}  // namespace throng::detail
