#pragma once

#include <vtkActor.h>
#include <vtkNew.h>
#include <vtkPlane.h>
#include <vtkRenderer.h>
#include <vtkTexture.h>

#include "ui/scene/floor_layers.hpp"

namespace throng::scene {

inline constexpr double kFaint = 0.13;  ///< the opacity of a faded storey

/// Shows a Solid in its own colours.
void setSolid(vtkActor& actor, vtkPolyData* solid);

/// The floor, walls and field of one storey, for as long as it lives.
class StoreyActors {
public:
    explicit StoreyActors(vtkRenderer& renderer);
    ~StoreyActors();
    StoreyActors(const StoreyActors&) = delete;
    StoreyActors& operator=(const StoreyActors&) = delete;

    void place(const BuildingModel::Storey& storey, const Placement& placement);
    void cover(const BuildingModel::Storey& storey, const FloorLayer& layer, const Placement& placement,
               const render::Palette& palette);

    /// Leaves out all above a height of the scene. It must have been placed and covered.
    void cutAt(const std::optional<double>& height);

    /// 0 hides it. `scale` is the pixels to a point.
    void setLook(double opacity, double scale);

private:
    [[nodiscard]] std::array<vtkActor*, 5> all() const {
        return {floor_, structure_, arrows_, arrowRims_, lines_};
    }

    vtkRenderer& renderer_;
    std::optional<std::pair<Placement, std::array<Point, 2>>> floorMadeFor_;
    bool isCut_ = false;
    vtkNew<vtkPlane> ceiling_;
    vtkNew<vtkTexture> heat_;
    vtkNew<vtkActor> floor_;
    vtkNew<vtkActor> structure_;
    vtkNew<vtkActor> arrows_;
    vtkNew<vtkActor> arrowRims_;
    vtkNew<vtkActor> lines_;
};

}  // namespace throng::scene
