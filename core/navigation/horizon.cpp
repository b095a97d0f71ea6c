#include "core/navigation/horizon.hpp"

#include <cmath>
#include <limits>
#include <utility>

#include "core/geometry/planar.hpp"

namespace throng::detail {

Horizon::Horizon(Point apex, const Point& right, double angle, double clearance)
    : apex_(std::move(apex)),
      right_(right.normalized()),
      left_(Eigen::Rotation2Dd(angle) * right_),
      sectorsPerRadian_(kSectors / angle),
      clearance_(clearance),
      farthest_(std::numeric_limits<double>::max()) {
    depths_.setConstant(farthest_);
}

double Horizon::bearingOf(const Point& offset) const {
    return std::atan2(cross(right_, offset), right_.dot(offset)) * sectorsPerRadian_;
}

int Horizon::sectorOf(double bearing) {
    return static_cast<int>(std::clamp(bearing, 0.0, kSectors - 1.0));
}

void Horizon::addWall(const Segment& wall) {
    if (side(wall, apex_) <= 0) return;
    const Point from = wall.from - apex_;
    const Point to = wall.to - apex_;
    double first = bearingOf(from);
    double last = bearingOf(to);
    if (last < first) return;  // it passes behind the apex
    // A body cannot pass close to its ends either, which also seals the joints between walls.
    first = std::max(0.0, std::ceil(first - 0.9 * clearance_ / from.norm() * sectorsPerRadian_));
    last = std::min<double>(kSectors, std::floor(last + 0.9 * clearance_ / to.norm() * sectorsPerRadian_));
    if (first >= last) return;
    auto hidden = depths_.segment(static_cast<int>(first), static_cast<int>(last - first));
    hidden = hidden.min(std::max(from.norm(), to.norm()));
    farthest_ = depths_.maxCoeff();
}

bool Horizon::includes(const Point& point) const {
    const Point offset = point - apex_;
    if (cross(right_, offset) < 0 || cross(offset, left_) < 0) return false;
    return offset.norm() <= depths_[sectorOf(bearingOf(offset))];
}

double Horizon::distanceTo(const Box& box) const {
    const auto isBehind = [&](const Point& inward) {
        return inward.dot(box.center() - apex_) + inward.cwiseAbs().dot(box.sizes()) / 2 < 0;
    };
    if (isBehind(leftNormal(right_)) || isBehind(-leftNormal(left_)) || isBehind(right_ + left_)) {
        return std::numeric_limits<double>::infinity();
    }
    const double distance = box.exteriorDistance(apex_);
    const double radius = box.diagonal().norm() / 2;
    if (radius >= distance / 2) return distance;
    const double bearing = bearingOf(box.center() - apex_);
    const double spread = radius / distance * sectorsPerRadian_;
    const int first = sectorOf(bearing - spread);
    const bool inView = distance <= depths_.segment(first, sectorOf(bearing + spread) - first + 1).maxCoeff();
    return inView ? distance : std::numeric_limits<double>::infinity();
}

}  // namespace throng::detail
