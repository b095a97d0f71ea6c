#include "ui/scene/lookup.hpp"

#include <vtkImageData.h>
#include <vtkNew.h>

#include <algorithm>

namespace throng::scene {

std::array<double, 4> sharesOf(render::Colour colour) {
    const auto [red, green, blue, opacity] = render::channelsOf(colour);
    return {red / 255.0, green / 255.0, blue / 255.0, opacity / 255.0};
}

vtkSmartPointer<vtkLookupTable> lookupTableOf(const std::vector<render::Colour>& colours, double low,
                                              double high) {
    auto table = vtkSmartPointer<vtkLookupTable>::New();
    table->SetNumberOfTableValues(std::ssize(colours));
    table->SetTableRange(low, high);
    for (vtkIdType i = 0; i < std::ssize(colours); ++i) table->SetTableValue(i, sharesOf(colours[i]).data());
    return table;
}

void setHeat(vtkTexture& texture, const render::HeatImage& heat, const render::Palette& palette) {
    const vtkNew<vtkImageData> image;
    image->SetDimensions(heat.width, heat.height, 1);
    image->AllocateScalars(VTK_DOUBLE, 1);
    std::ranges::copy(heat.values, static_cast<double*>(image->GetScalarPointer()));

    const auto table = lookupTableOf(coloursOf(heat.scale.map), heat.scale.low, heat.scale.high);
    table->SetNanColor(sharesOf(palette.unvisited).data());
    table->SetBelowRangeColor(sharesOf(heat.withoutValue).data());
    table->UseBelowRangeColorOn();
    table->SetAboveRangeColor(sharesOf(render::kTenable).data());
    table->UseAboveRangeColorOn();
    table->BuildSpecialColors();

    texture.SetInputData(image);
    texture.SetLookupTable(table);
    texture.SetColorModeToMapScalars();
    texture.SetWrap(vtkTexture::ClampToEdge);
}

}  // namespace throng::scene
