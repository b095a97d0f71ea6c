#include "core/behaviour/congestion.hpp"

#include <cmath>

#include "core/geometry/planar.hpp"

namespace throng::detail {

Congestion::Congestion(const Box& extent)
    : corner_(extent.min()),
      side_(std::max(1.0, std::sqrt(extent.volume()) / 2000)),
      size_((extent.sizes() / side_).array().cast<int>() + 1),
      squares_(size_.prod()) {}

inline std::size_t Congestion::indexOf(const Point& position) const {
    const Point at = (position - corner_) / side_;
    return std::clamp(static_cast<int>(at.y()), 0, size_.y() - 1) * size_.x() +
           std::clamp(static_cast<int>(at.x()), 0, size_.x() - 1);
}

void Congestion::observe(const Crowd& crowd, std::span<const Body> bodies) {
    constexpr float kWeight = 0.2F;
    constexpr float kSparse = 0.7F;  // persons/m² among whom one walks freely, however slow they are
    constexpr float kDense = 2;      // and from which one is no faster than they
    constexpr float kLeastPace = 0.03F;
    for (int i = 0; i < crowd.size; ++i) {
        if (crowd.outflow[i] != kInside) continue;
        const std::size_t index = indexOf(widened(bodies[i].position));
        Square& square = squares_[index];
        if (square.people == 0) inUse_.push_back(index);
        square.people += kWeight;
        square.progress += kWeight * bodies[i].velocity.dot(bodies[i].heading) / crowd.freeSpeed[i];
    }
    for (const std::size_t index : inUse_) {
        Square& square = squares_[index];
        const float density = square.people / static_cast<float>(side_ * side_);
        const float hold = std::clamp((density - kSparse) / (kDense - kSparse), 0.0F, 1.0F);
        square.slowness = 1 / std::clamp(1 - hold * (1 - square.progress / square.people), kLeastPace, 1.0F);
        square.people *= 1 - kWeight;
        square.progress *= 1 - kWeight;
        if (square.people < 0.05F) square = {};
    }
    std::erase_if(inUse_, [&](std::size_t index) { return squares_[index].people == 0; });
}

double Congestion::effort(const Segment& walk) const {
    const int samples = 1 + static_cast<int>(1.5 * length(walk) / side_);
    double slowness = 0;
    for (int i = 0; i < samples; ++i)
        slowness += squares_[indexOf(pointAt(walk, (i + 0.5) / samples))].slowness;
    return length(walk) * slowness / samples;
}

}  // namespace throng::detail
