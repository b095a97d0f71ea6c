#pragma once

#include <cairo.h>

#include <iosfwd>
#include <memory>
#include <span>

#include "ui/render/canvas.hpp"

namespace throng::render {

enum class ImageFormat : std::uint8_t { Png, Svg, Pdf };

/// `words` are as Sheet::pixels gives them.
void writePng(std::ostream& out, const Eigen::Vector2i& pixels, std::span<unsigned char> words);

/// A canvas for vector files and charts, and for plans where there is no OpenGL. Each thread may have its
/// own.
class Sheet final : public Canvas {
public:
    /// Pixels in memory, `scale` to a point.
    Sheet(const Eigen::Vector2i& pixels, double scale, const Palette& palette = kLightPalette);

    /// A file, which is whole after `finish`. SVG and PDF get the size that the pixels have at 300 dpi.
    Sheet(std::ostream& out, ImageFormat format, const Eigen::Vector2i& pixels, double scale);

    /// Throws if any painting has failed.
    void finish();

    /// Of a sheet in memory: 32-bit words of 0x00RRGGBB, row by row from the top.
    std::span<const unsigned char> pixels();

    void fill(const Mesh& mesh, Colour colour) override;
    void stroke(const std::vector<Polyline>& lines, double width, Colour colour) override;
    void fillDiscs(const std::vector<Disc>& discs, double rimWidth, Colour rim) override;
    void fillArrows(const std::vector<Segment>& shafts) override;
    void fillHeat(const std::shared_ptr<const HeatImage>& image, const Box& place) override;
    void fillBar(const Box& bar, const std::vector<Colour>& colours) override;
    void paste(const Raster& raster, const Box& place) override;
    void clip(const std::optional<Box>& box) override;
    Point sizeOf(const std::string& text, const TextStyle& style) override;

private:
    void writeCentred(const std::string& text, const Point& centre, const TextStyle& style) override;
    void begin(const Eigen::Vector2i& pixels, double scale, double unitsPerPixel);
    void use(Colour colour);
    [[nodiscard]] cairo_t* pen() const { return context_.get(); }

    std::ostream* png_ = nullptr;
    std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface_;
    std::unique_ptr<cairo_t, decltype(&cairo_destroy)> context_{nullptr, cairo_destroy};
};

}  // namespace throng::render
