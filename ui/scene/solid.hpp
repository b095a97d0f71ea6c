#pragma once

#include <vtkPolyData.h>
#include <vtkSmartPointer.h>

#include "ui/render/canvas.hpp"

namespace throng::scene {

/// A height that can follow the view's settings.
struct Height {
    double elevation = 0;  ///< of what it stands on, which is multiplied when levels are pulled apart
    double above = 0;      ///< that, in metres
    double walls = 0;      ///< and in heights of a wall
};

struct Corner {
    Point at;
    Height height;
};

/// Where the scenario's coordinates lie in a scene, whose floats could not hold those of a map.
struct Placement {
    Point origin = Point::Zero();
    double heightFactor = 1;
    double wallHeight = 1;

    [[nodiscard]] Eigen::Vector3d of(const Corner& corner) const {
        const auto& [at, height] = corner;
        return {at.x() - origin.x(), at.y() - origin.y(),
                heightFactor * height.elevation + height.above + wallHeight * height.walls};
    }

    bool operator==(const Placement&) const = default;
};

/// Coloured faces and lines of a building.
class Solid {
public:
    /// It must be convex.
    void addFace(const std::vector<Corner>& corners, render::Colour colour);
    void addLine(const std::vector<Corner>& corners, render::Colour colour);

    void addFlat(const Region& region, const Height& height, render::Colour colour);
    void addUpright(const Segment& line, const Height& foot, const Height& top, render::Colour colour);
    void addSides(const Region& region, const Height& foot, const Height& top, render::Colour colour);

    /// Its texture coordinates run from 0 to 1 across `textured`, which is in plan.
    [[nodiscard]] vtkSmartPointer<vtkPolyData> placed(const Placement& placement,
                                                      const Box& textured = {}) const;

private:
    struct Run {
        std::size_t count = 0;
        render::Colour colour = 0;
        bool isFace = true;
    };

    std::vector<Corner> corners_;
    std::vector<Run> runs_;  ///< of corners
};

}  // namespace throng::scene
