#include "ui/scene/lettering.hpp"

namespace throng::scene {

const render::Raster& Lettering::rasterOf(const std::string& text, const render::TextStyle& style,
                                          double scale) {
    constexpr std::size_t kMostKept = 1000;
    constexpr double kLongest = 16'000;  // pixels that a texture may have
    if (rasters_.size() > kMostKept) rasters_.clear();
    const auto [entry, isNew] =
        rasters_.try_emplace({text, style.size, style.colour, style.bold, style.upright, scale});
    render::Raster& raster = entry->second;
    if (!isNew) return raster;

    // Accents and descenders reach beyond the size.
    const Eigen::Vector2i pixels =
        ((sizeOf(text, style).array() + 0.6 * style.size) * scale + 2).min(kLongest).cast<int>();
    render::Sheet sheet(pixels, scale);
    sheet.write(text, pixels.cast<double>() / scale / 2, {0.5, 0.5},
                {style.size, 0, style.bold, style.upright});
    const std::span<const unsigned char> blackOnWhite = sheet.pixels();
    raster = {pixels.x(), pixels.y()};
    for (std::size_t row = pixels.y(); row-- > 0;) {
        for (int x = 0; x < pixels.x(); ++x) {
            const render::Colour clear = blackOnWhite[4 * (row * pixels.x() + x) + 1];
            raster.colours.push_back((style.colour.value_or(0) & 0xffffffU) | clear << 24U);
        }
    }
    return raster;
}

}  // namespace throng::scene
