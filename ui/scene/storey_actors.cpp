#include "ui/scene/storey_actors.hpp"

#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>

#include "core/geometry/planar.hpp"
#include "ui/scene/glyphs.hpp"
#include "ui/scene/lookup.hpp"

namespace throng::scene {

void setSolid(vtkActor& actor, vtkPolyData* solid) {
    if (actor.GetMapper() == nullptr) actor.SetMapper(vtkNew<vtkPolyDataMapper>());
    actor.GetMapper()->SetInputDataObject(solid);
}

StoreyActors::StoreyActors(vtkRenderer& renderer) : renderer_(renderer) {
    arrows_->SetMapper(glyphMapperOf(arrowShape(true)));
    arrowRims_->SetMapper(glyphMapperOf(arrowShape(false)));
    arrowRims_->GetMapper()->ScalarVisibilityOff();
    arrowRims_->GetProperty()->SetColor(sharesOf(render::kBlack).data());
    // Only the walls are lit, so that a floor has the very colours of the colour bar.
    for (vtkActor* actor : all()) {
        actor->GetProperty()->SetLighting(actor == structure_);
        renderer.AddActor(actor);
    }
    structure_->GetProperty()->SetAmbient(0.66);
    structure_->GetProperty()->SetDiffuse(0.42);
}

StoreyActors::~StoreyActors() {
    for (vtkActor* actor : all()) renderer_.RemoveActor(actor);
}

void StoreyActors::place(const BuildingModel::Storey& storey, const Placement& placement) {
    setSolid(*structure_, storey.structure.placed(placement));
}

void StoreyActors::cover(const BuildingModel::Storey& storey, const FloorLayer& layer,
                         const Placement& placement, const render::Palette& palette) {
    const Box textured = layer.heat ? layer.heat->metres : Box();
    const std::pair wanted(placement, std::array{textured.min(), textured.max()});
    if (std::exchange(floorMadeFor_, wanted) != wanted)
        setSolid(*floor_, storey.floor.placed(placement, textured));
    floor_->GetMapper()->ScalarVisibilityOff();
    floor_->GetProperty()->SetColor(sharesOf(layer.heat ? render::kWhite : palette.floor).data());
    if (layer.heat) setHeat(*heat_, *layer.heat, palette);
    floor_->SetTexture(layer.heat ? heat_.Get() : nullptr);

    GlyphPoints arrows;
    for (const auto& [shaft, height] : layer.arrows) {
        arrows.addArrow({shaft.from - placement.origin, shaft.to - placement.origin},
                        0.55 * detail::length(shaft), placement.of({shaft.from, height}).z());
    }
    for (vtkActor* actor : {arrows_.Get(), arrowRims_.Get()})
        actor->GetMapper()->SetInputDataObject(arrows.data());
    setSolid(*lines_, layer.lines.placed(placement));
}

void StoreyActors::cutAt(const std::optional<double>& height) {
    ceiling_->SetOrigin(0, 0, height.value_or(0));
    ceiling_->SetNormal(0, 0, -1);
    if (std::exchange(isCut_, height.has_value()) == height.has_value()) return;
    for (vtkActor* actor : all()) {
        actor->GetMapper()->RemoveAllClippingPlanes();
        if (height) actor->GetMapper()->AddClippingPlane(ceiling_);
    }
}

void StoreyActors::setLook(double opacity, double scale) {
    for (vtkActor* actor : all()) {
        const bool isEmpty = actor->GetMapper()->GetInput()->GetNumberOfPoints() == 0;
        actor->SetVisibility(opacity > 0 && !isEmpty ? 1 : 0);
        actor->SetForceOpaque(opacity == 1);
        actor->GetProperty()->SetOpacity(opacity);
        actor->GetProperty()->SetLineWidth(
            static_cast<float>(std::max(1.0, (actor == lines_ ? 2.4 : 1.4) * scale)));
    }
}

}  // namespace throng::scene
