#include "ui/scene/crowd_actors.hpp"

#include <vtkCleanPolyData.h>
#include <vtkPolyDataNormals.h>
#include <vtkPolyLineSource.h>
#include <vtkProperty.h>
#include <vtkRotationalExtrusionFilter.h>
#include <vtkTriangleFilter.h>

#include <algorithm>

namespace throng::scene {
namespace {

/// Turned on a lathe, from radii as shares of the body's and heights in metres.
vtkSmartPointer<vtkPolyData> figureWith(const std::vector<Point>& profile, int sides) {
    const vtkNew<vtkPolyLineSource> outline;
    outline->SetNumberOfPoints(std::ssize(profile));
    for (vtkIdType i = 0; i < std::ssize(profile); ++i)
        outline->SetPoint(i, profile[i].x(), 0, profile[i].y());
    const vtkNew<vtkRotationalExtrusionFilter> lathe;
    lathe->SetInputConnection(outline->GetOutputPort());
    lathe->SetResolution(sides);
    lathe->CappingOff();
    const vtkNew<vtkTriangleFilter> triangles;
    triangles->SetInputConnection(lathe->GetOutputPort());
    const vtkNew<vtkCleanPolyData> joined;
    joined->SetInputConnection(triangles->GetOutputPort());
    joined->SetTolerance(1e-4);
    joined->ConvertPolysToLinesOff();
    const vtkNew<vtkPolyDataNormals> normals;
    normals->SetInputConnection(joined->GetOutputPort());
    normals->SplittingOff();
    normals->AutoOrientNormalsOn();
    normals->Update();
    return normals->GetOutput();
}

}  // namespace

CrowdActors::CrowdActors(vtkRenderer& renderer, double opacity) {
    walkers_->SetMapper(
        glyphMapperOf(figureWith({{0.5, 0}, {1.1, 1.3}, {0.25, 1.43}, {0.62, 1.59}, {0, kBodyHeight}}, 7)));
    farWalkers_->SetMapper(glyphMapperOf(figureWith({{0.6, 0}, {1.3, 1.4}, {0, kBodyHeight}}, 4)));
    wheelchairs_->SetMapper(glyphMapperOf(figureWith(
        {{1.05, 0}, {1.05, 0.55}, {0.4, 0.55}, {0.55, 1.02}, {0.12, 1.1}, {0.3, 1.24}, {0, 1.35}}, 8)));
    sprites_->SetMapper(spriteMapper());
    sprites_->GetProperty()->LightingOff();
    sprites_->SetForceOpaque(opacity == 1);
    for (vtkActor* actor : {walkers_.Get(), farWalkers_.Get(), wheelchairs_.Get(), sprites_.Get()}) {
        actor->GetProperty()->SetOpacity(opacity);
        renderer.AddActor(actor);
    }
    for (vtkActor* actor : {walkers_.Get(), farWalkers_.Get(), wheelchairs_.Get()}) {
        actor->GetProperty()->BackfaceCullingOn();
        actor->GetProperty()->SetAmbient(0.5);
        actor->GetProperty()->SetDiffuse(0.6);
    }
}

void CrowdActors::show(const std::vector<Figurine>& people, double pixelsPerMetre) {
    constexpr std::size_t kMostFigures = 5000;
    constexpr double kLeastPixels = 1.2;  // of a radius
    const bool asSprites = people.size() > kMostFigures || kBodyHeight * pixelsPerMetre < 8;
    const bool headsShow = kBodyHeight * pixelsPerMetre > 22;  // in software, each triangle counts
    GlyphPoints walkers;
    GlyphPoints wheelchairs;
    GlyphPoints sprites;
    for (const Figurine& person : people) {
        if (asSprites) {
            const double radius = std::max(person.radius, kLeastPixels / pixelsPerMetre);
            sprites.add(person.feet + Eigen::Vector3d(0, 0, std::max(radius, 1.2)),
                        Eigen::Vector3d::Constant(radius), person.colour);
        } else {
            (person.rolls ? wheelchairs : walkers)
                .add(person.feet, {person.radius, person.radius, 1}, person.colour);
        }
    }
    (headsShow ? farWalkers_ : walkers_)->VisibilityOff();
    for (const auto& [actor, points] :
         {std::pair(headsShow ? walkers_.Get() : farWalkers_.Get(), walkers.data()),
          std::pair(wheelchairs_.Get(), wheelchairs.data()), std::pair(sprites_.Get(), sprites.data())}) {
        actor->GetMapper()->SetInputDataObject(points);
        actor->SetVisibility(points->GetNumberOfPoints() > 0 ? 1 : 0);
    }
}

}  // namespace throng::scene
