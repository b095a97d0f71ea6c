#pragma once

#include <vtkLookupTable.h>
#include <vtkSmartPointer.h>
#include <vtkTexture.h>

#include "ui/render/canvas.hpp"

namespace throng::scene {

/// Red, green, blue and opacity, from 0 to 1.
std::array<double, 4> sharesOf(render::Colour colour);

/// Equal steps from `low` to `high`.
vtkSmartPointer<vtkLookupTable> lookupTableOf(const std::vector<render::Colour>& colours, double low,
                                              double high);

/// Gives a texture a field as image data, and the table that turns its values into colours.
void setHeat(vtkTexture& texture, const render::HeatImage& heat, const render::Palette& palette);

}  // namespace throng::scene
