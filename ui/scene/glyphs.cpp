#include "ui/scene/glyphs.hpp"

#include <vtkCellArray.h>
#include <vtkPointData.h>

#include "core/geometry/planar.hpp"

namespace throng::scene {
namespace {

constexpr const char* kSize = "size";
constexpr const char* kHeading = "heading";

}  // namespace

GlyphPoints::GlyphPoints() {
    for (vtkFloatArray* array : {places_.Get(), sizes_.Get(), headings_.Get()})
        array->SetNumberOfComponents(3);
    sizes_->SetName(kSize);
    headings_->SetName(kHeading);
    colours_->SetNumberOfComponents(4);
    const vtkNew<vtkPoints> points;
    points->SetData(places_);
    data_->SetPoints(points);
    data_->GetPointData()->AddArray(sizes_);
    data_->GetPointData()->AddArray(headings_);
    data_->GetPointData()->SetScalars(colours_);
}

void GlyphPoints::add(const Eigen::Vector3d& at, const Eigen::Vector3d& size, render::Colour colour,
                      const Point& heading) {
    places_->InsertNextTypedTuple(Eigen::Vector3f(at.cast<float>()).data());
    sizes_->InsertNextTypedTuple(Eigen::Vector3f(size.cast<float>()).data());
    headings_->InsertNextTypedTuple(
        Eigen::Vector3f(Eigen::Vector3d(heading.x(), heading.y(), 0).cast<float>()).data());
    colours_->InsertNextTypedTuple(render::channelsOf(colour).data());
}

void GlyphPoints::addArrow(const Segment& shaft, double width, double height) {
    const Point middle = detail::pointAt(shaft, 0.5);
    add({middle.x(), middle.y(), height}, {detail::length(shaft), width, 1}, render::kWhite,
        detail::direction(shaft));
}

vtkSmartPointer<vtkGlyph3DMapper> glyphMapperOf(vtkPolyData* shape) {
    auto mapper = vtkSmartPointer<vtkGlyph3DMapper>::New();
    mapper->SetInputData(GlyphPoints().data());
    mapper->SetSourceData(shape);
    mapper->SetScaleArray(kSize);
    mapper->SetScaleModeToScaleByVectorComponents();
    mapper->SetOrientationArray(kHeading);
    mapper->SetColorModeToDirectScalars();
    return mapper;
}

vtkSmartPointer<vtkPointGaussianMapper> spriteMapper() {
    auto mapper = vtkSmartPointer<vtkPointGaussianMapper>::New();
    mapper->SetInputData(GlyphPoints().data());
    mapper->SetScaleArray(kSize);
    mapper->SetScaleArrayComponent(0);
    mapper->SetColorModeToDirectScalars();
    mapper->EmissiveOff();
    mapper->SetBoundScale(1.2F);
    mapper->SetSplatShaderCode(
        "//VTK::Color::Impl\n"
        "float fromCentre = length(offsetVCVSOutput.xy);\n"
        "opacity *= clamp((1.0 - fromCentre) / fwidth(fromCentre) + 0.5, 0.0, 1.0);\n"
        "if (opacity < 0.1) discard;\n");
    return mapper;
}

vtkSmartPointer<vtkPolyData> arrowShape(bool filled) {
    const vtkNew<vtkPoints> points;
    const vtkNew<vtkIdList> ring;
    for (const Point& corner : render::unitArrow())
        ring->InsertNextId(points->InsertNextPoint(corner.x(), corner.y(), 0));
    if (!filled) ring->InsertNextId(0);
    auto shape = vtkSmartPointer<vtkPolyData>::New();
    shape->SetPoints(points);
    shape->AllocateEstimate(1, ring->GetNumberOfIds());
    shape->InsertNextCell(filled ? VTK_POLYGON : VTK_POLY_LINE, ring);
    return shape;
}

}  // namespace throng::scene
