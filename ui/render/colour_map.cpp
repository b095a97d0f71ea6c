#include "ui/render/colour_map.hpp"

#include <vtkColorTransferFunction.h>
#include <vtkNew.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "analysis/measures/curves.hpp"

namespace throng::render {
namespace {

// Each map at even steps. Interpolating in CIELAB restores what lies between.
using Anchors = std::array<Colour, 11>;
constexpr Anchors kViridis{0x440154, 0x482475, 0x414487, 0x355f8d, 0x2a788e, 0x21918c,
                           0x22a884, 0x44bf70, 0x7ad151, 0xbddf26, 0xfde725};
constexpr Anchors kMagma{0x000004, 0x140e36, 0x3b0f70, 0x641a80, 0x8c2981, 0xb73779,
                         0xde4968, 0xf7705c, 0xfe9f6d, 0xfecf92, 0xfcfdbf};
constexpr Anchors kPlasma{0x0d0887, 0x41049d, 0x6a00a8, 0x8f0da4, 0xb12a90, 0xcc4778,
                          0xe16462, 0xf2844b, 0xfca636, 0xfcce25, 0xf0f921};

constexpr std::array<Colour, 5> kBlueRed{0x1f4e9c, 0x7fb0d8, 0xf6f4f0, 0xe8956f, 0xa3172b};
constexpr std::array<Colour, 2> kGreys{0xfafafa, 0x30343a};
constexpr std::array<Colour, 6> kFruin{0x5b8def, 0x5fe0ee, 0x35b84a, 0xf8e32b, 0xf7931e, 0xdd2323};
constexpr std::array<Colour, 2> kShortfall{0x67000d, 0xee2a24};
constexpr std::array<Colour, 3> kToSpare{0xbfe2ff, 0x5aa2dc, 0x08458c};
constexpr int kCount = 256;

std::vector<Colour> sample(std::span<const Colour> anchors, double first, double last) {
    const vtkNew<vtkColorTransferFunction> function;
    function->SetColorSpaceToLab();
    double position = 0;
    for (const Colour anchor : anchors) {
        function->AddRGBPoint(position++ / static_cast<double>(anchors.size() - 1), (anchor >> 16U) / 255.0,
                              ((anchor >> 8U) & 255U) / 255.0, (anchor & 255U) / 255.0);
    }
    std::vector<Colour> colours;
    for (int i = 0; i < kCount; ++i) {
        const unsigned char* rgb = function->MapValue(first + (last - first) * i / (kCount - 1));
        colours.push_back(Colour{rgb[0]} << 16U | Colour{rgb[1]} << 8U | rgb[2]);
    }
    return colours;
}

std::vector<Colour> inSteps(std::span<const Colour> steps) {
    std::vector<Colour> colours(kCount);
    for (std::size_t i = 0; i < colours.size(); ++i) colours[i] = steps[i * steps.size() / kCount];
    return colours;
}

std::vector<Colour> inHalves(const std::vector<Colour>& lower, const std::vector<Colour>& upper) {
    std::vector<Colour> colours(kCount);
    for (std::size_t i = 0; i < colours.size(); ++i)
        colours[i] = (i < kCount / 2 ? lower : upper)[2 * i % kCount];
    return colours;
}

}  // namespace

const std::vector<Colour>& coloursOf(ColourMap map) {
    // Magma stops short of black, the colour of walls.
    static const std::array maps{
        sample(kViridis, 0, 1),    sample(kMagma, 1, 0.1),
        sample(kPlasma, 1, 0),     sample(kBlueRed, 0, 1),
        sample(kGreys, 0, 1),      inSteps(kFruin),
        sample(kMagma, 0.2, 0.95), inHalves(sample(kShortfall, 0, 1), sample(kToSpare, 0, 1))};
    return maps.at(static_cast<std::size_t>(map));
}

double topOfScale(double greatest) {
    if (greatest <= 0) return 1;
    const double step = detail::roundStep(greatest / 16);
    return std::max(greatest, std::ceil(greatest / step - 1e-9) * step);
}

}  // namespace throng::render
