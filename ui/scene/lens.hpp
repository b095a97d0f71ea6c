#pragma once

#include <vector>

#include "ui/scene/perspective.hpp"

class vtkCamera;  // NOLINT(readability-identifier-naming): VTK's name

namespace throng::scene {

/// A camera in a scene, and the frame on a canvas that it fills.
class Lens {
public:
    Lens() = default;

    /// Takes in all of `hull` at a zoom of 1, with room for labels.
    Lens(const Perspective& perspective, const std::vector<Eigen::Vector3d>& hull, const Box& frame);

    void aimAt(const Eigen::Vector3d& target) { target_ = target; }

    /// So that the frame is this high at the target.
    void closeIn(double metres);

    [[nodiscard]] const Box& frame() const { return frame_; }

    [[nodiscard]] Eigen::Vector3d eye() const { return target_ + distance_ * axes_.row(2).transpose(); }

    /// Points to a metre, at the target.
    [[nodiscard]] double scale() const;

    /// Nothing behind the camera.
    [[nodiscard]] std::optional<Point> toCanvas(const Eigen::Vector3d& place) const;

    /// What lies under a point of the canvas, as far away as the target.
    [[nodiscard]] Eigen::Vector3d toScene(const Point& point) const;

    /// Where a level direction points on the canvas.
    [[nodiscard]] Point turned(const Point& direction) const;

    void apply(vtkCamera& camera) const;

private:
    Box frame_{Point::Zero(), Point::Ones()};
    Eigen::Matrix3d axes_ = Eigen::Matrix3d::Identity();  ///< its rows point right, up, and at the camera
    Eigen::Vector3d target_ = Eigen::Vector3d::Zero();
    Eigen::AlignedBox3d extent_;  ///< along those axes
    double distance_ = 1;
};

}  // namespace throng::scene
