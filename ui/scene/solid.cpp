#include "ui/scene/solid.hpp"

#include <vtkCellArray.h>
#include <vtkFloatArray.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkUnsignedCharArray.h>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"

namespace throng::scene {

void Solid::addFace(const std::vector<Corner>& corners, render::Colour colour) {
    corners_.insert(corners_.end(), corners.begin(), corners.end());
    runs_.push_back({corners.size(), colour});
}

void Solid::addLine(const std::vector<Corner>& corners, render::Colour colour) {
    if (corners.size() < 2) return;
    addFace(corners, colour);
    runs_.back().isFace = false;
}

void Solid::addFlat(const Region& region, const Height& height, render::Colour colour) {
    for (const Polygon& triangle : detail::Shape(region).triangulated().region()) {
        const Ring& at = triangle.outline;
        addFace({{at[0], height}, {at[1], height}, {at[2], height}}, colour);
    }
}

void Solid::addUpright(const Segment& line, const Height& foot, const Height& top, render::Colour colour) {
    addFace({{line.from, foot}, {line.to, foot}, {line.to, top}, {line.from, top}}, colour);
}

void Solid::addSides(const Region& region, const Height& foot, const Height& top, render::Colour colour) {
    for (const Segment& edge : detail::edges(region)) addUpright(edge, foot, top, colour);
}

vtkSmartPointer<vtkPolyData> Solid::placed(const Placement& placement, const Box& textured) const {
    const vtkNew<vtkPoints> points;
    const vtkNew<vtkCellArray> faces;
    const vtkNew<vtkCellArray> lines;
    const vtkNew<vtkUnsignedCharArray> colours;
    const vtkNew<vtkFloatArray> inTexture;
    colours->SetNumberOfComponents(4);
    inTexture->SetNumberOfComponents(2);
    auto corner = corners_.begin();
    for (const Run& run : runs_) {
        vtkCellArray& cells = run.isFace ? *faces : *lines;
        cells.InsertNextCell(static_cast<int>(run.count));
        for (std::size_t i = 0; i < run.count; ++i, ++corner) {
            cells.InsertCellPoint(points->InsertNextPoint(placement.of(*corner).data()));
            colours->InsertNextTypedTuple(render::channelsOf(run.colour).data());
            if (!textured.isEmpty())
                inTexture->InsertNextTuple(
                    Point((corner->at - textured.min()).cwiseQuotient(textured.sizes())).data());
        }
    }
    auto data = vtkSmartPointer<vtkPolyData>::New();
    data->SetPoints(points);
    data->SetPolys(faces);
    data->SetLines(lines);
    data->GetPointData()->SetScalars(colours);
    if (!textured.isEmpty()) data->GetPointData()->SetTCoords(inTexture);
    return data;
}

}  // namespace throng::scene
