#include "ui/scene/gestures.hpp"

#include <algorithm>
#include <cmath>

namespace throng::scene {

void orbit(Perspective& perspective, const Point& shift) {
    constexpr double kDegreesPerPoint = 0.16;
    perspective.azimuth = std::remainder(perspective.azimuth - kDegreesPerPoint * shift.x(), 360);
    perspective.tilt = std::clamp(perspective.tilt - kDegreesPerPoint * shift.y(), kTilts.min, kTilts.max);
}

void pan(Perspective& perspective, const Stage& stage, const Point& shift) {
    const Lens& lens = stage.lens();
    const Placement& placement = stage.placement();
    const Point middle = lens.frame().center();
    const auto inScenario = [&](const Eigen::Vector3d& place) {
        return Eigen::Vector3d(place.x() + placement.origin.x(), place.y() + placement.origin.y(),
                               place.z() / placement.heightFactor);
    };
    // Several moves may come before the stage is arranged again.
    const Eigen::Vector3d shown = inScenario(lens.toScene(middle));
    const Eigen::Vector3d from = perspective.follows ? shown : perspective.target.value_or(shown);
    perspective.target = (from + inScenario(lens.toScene(middle - shift)) - shown)
                             .cwiseMax(-detail::kLargestCoordinate)
                             .cwiseMin(detail::kLargestCoordinate);
    perspective.follows = false;
}

void zoom(Perspective& perspective, const Stage& stage, const Point& fixed, double factor) {
    const double before = perspective.zoom;
    const double shown = stage.scene().perspective.zoom;
    perspective.zoom = std::clamp(before * factor, kZooms.min, kZooms.max);
    if (!perspective.follows)
        pan(perspective, stage,
            (stage.lens().frame().center() - fixed) * (shown / before - shown / perspective.zoom));
}

}  // namespace throng::scene
