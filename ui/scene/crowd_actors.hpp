#pragma once

#include <vtkActor.h>
#include <vtkRenderer.h>

#include "ui/scene/glyphs.hpp"

namespace throng::scene {

/// Someone in a scene.
struct Figurine {
    std::uint32_t id = 0;
    Eigen::Vector3d feet;
    double radius = 0;
    render::Colour colour = 0;
    bool rolls = false;  ///< in a wheelchair
};

inline constexpr double kBodyHeight = 1.7;

/// People as simple figures, or as sprites where they are too many or too small for that.
class CrowdActors {
public:
    CrowdActors(vtkRenderer& renderer, double opacity);

    /// `pixelsPerMetre` keeps them from being smaller than a dot.
    void show(const std::vector<Figurine>& people, double pixelsPerMetre);

private:
    vtkNew<vtkActor> walkers_;
    vtkNew<vtkActor> farWalkers_;
    vtkNew<vtkActor> wheelchairs_;
    vtkNew<vtkActor> sprites_;
};

}  // namespace throng::scene
