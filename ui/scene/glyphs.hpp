#pragma once

#include <vtkFloatArray.h>
#include <vtkGlyph3DMapper.h>
#include <vtkNew.h>
#include <vtkPointGaussianMapper.h>
#include <vtkPolyData.h>
#include <vtkSmartPointer.h>
#include <vtkUnsignedCharArray.h>

#include "ui/render/canvas.hpp"

namespace throng::scene {

/// Points that each bear a glyph, with its size, heading and colour.
class GlyphPoints {
public:
    GlyphPoints();

    /// The glyph's x points along `heading`.
    void add(const Eigen::Vector3d& at, const Eigen::Vector3d& size, render::Colour colour,
             const Point& heading = Point::UnitX());

    /// A white arrow that lies flat.
    void addArrow(const Segment& shaft, double width, double height);

    [[nodiscard]] vtkPolyData* data() const { return data_; }

private:
    vtkNew<vtkPolyData> data_;
    vtkNew<vtkFloatArray> places_;
    vtkNew<vtkFloatArray> sizes_;
    vtkNew<vtkFloatArray> headings_;
    vtkNew<vtkUnsignedCharArray> colours_;
};

/// Puts `shape` on each of some GlyphPoints.
vtkSmartPointer<vtkGlyph3DMapper> glyphMapperOf(vtkPolyData* shape);

/// Puts a disc that faces the camera on each of some GlyphPoints, with their size in x as its radius. For a
/// large crowd that is much quicker than glyphs.
vtkSmartPointer<vtkPointGaussianMapper> spriteMapper();

/// render::unitArrow, as a face or as a line round it.
vtkSmartPointer<vtkPolyData> arrowShape(bool filled);

}  // namespace throng::scene
