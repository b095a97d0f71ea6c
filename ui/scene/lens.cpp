#include "ui/scene/lens.hpp"

#include <vtkCamera.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace throng::scene {
namespace {

constexpr double kDegree = std::numbers::pi / 180;
constexpr double kViewAngle = 18;  // degrees; a wider one would see the top storey from below

double halfHeightAtOne() {
    return std::tan(kViewAngle * kDegree / 2);
}

}  // namespace

Lens::Lens(const Perspective& perspective, const std::vector<Eigen::Vector3d>& hull, const Box& frame)
    : frame_(frame) {
    const double azimuth = perspective.azimuth * kDegree;
    const double tilt = perspective.tilt * kDegree;
    const Eigen::Vector3d right(std::cos(azimuth), std::sin(azimuth), 0);
    const Eigen::Vector3d back(right.y() * std::cos(tilt), -right.x() * std::cos(tilt), std::sin(tilt));
    axes_ << right.transpose(), back.cross(right).transpose(), back.transpose();
    extent_.setEmpty();
    for (const Eigen::Vector3d& corner : hull) extent_.extend(axes_ * corner);
    if (hull.empty()) extent_.extend(Eigen::Vector3d::Zero());
    target_ = axes_.transpose() * extent_.center();

    const Point forLabels(110, 50);
    const Point room = (frame.sizes() - 2 * forLabels).cwiseMax(frame.sizes() / 2);
    const Point slopes = halfHeightAtOne() * room / frame.sizes().y();
    for (const Eigen::Vector3d& corner : hull) {
        const Eigen::Vector3d offset = axes_ * (corner - target_);
        distance_ =
            std::max(distance_, offset.z() + offset.head<2>().cwiseAbs().cwiseQuotient(slopes).maxCoeff());
    }
    distance_ /= perspective.zoom;
}

void Lens::closeIn(double metres) {
    distance_ = metres / 2 / halfHeightAtOne();
}

double Lens::scale() const {
    return frame_.sizes().y() / (2 * distance_ * halfHeightAtOne());
}

std::optional<Point> Lens::toCanvas(const Eigen::Vector3d& place) const {
    const Eigen::Vector3d offset = axes_ * (place - target_);
    if (offset.z() >= distance_) return {};
    return frame_.center() + scale() * distance_ / (distance_ - offset.z()) * offset.head<2>();
}

Eigen::Vector3d Lens::toScene(const Point& point) const {
    return target_ + axes_.topRows<2>().transpose() * (point - frame_.center()) / scale();
}

Point Lens::turned(const Point& direction) const {
    return axes_.topLeftCorner<2, 2>() * direction;
}

void Lens::apply(vtkCamera& camera) const {
    constexpr double kBeyondHull = 5;

    const double depth = axes_.row(2).dot(eye());
    const double nearest = std::max(distance_ / 20, depth - extent_.max().z() - kBeyondHull);
    camera.SetViewAngle(kViewAngle);
    camera.SetPosition(eye().data());
    camera.SetFocalPoint(target_.data());
    camera.SetViewUp(Eigen::Vector3d(axes_.row(1)).data());
    camera.SetClippingRange(nearest, std::max(nearest, depth - extent_.min().z()) + kBeyondHull);
}

}  // namespace throng::scene
