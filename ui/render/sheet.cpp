#include "ui/render/sheet.hpp"

#include <cairo-ft.h>
#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <vtk_utf8.h>

#include <cmath>
#include <numbers>
#include <ostream>
#include <stdexcept>

#include "core/geometry/planar.hpp"

namespace throng::render {
namespace {

constexpr double kPrintersPointsPerPixel = 72.0 / 300;

cairo_status_t writeTo(void* out, const unsigned char* bytes, unsigned count) {
    static_cast<std::ostream*>(out)->write(reinterpret_cast<const char*>(bytes), count);
    return CAIRO_STATUS_SUCCESS;  // the stream keeps a failure for its owner
}

cairo_surface_t* surfaceFor(std::ostream* out, ImageFormat format, const Eigen::Vector2i& pixels) {
    if (format == ImageFormat::Png)
        return cairo_image_surface_create(CAIRO_FORMAT_RGB24, pixels.x(), pixels.y());
    const Point size = pixels.cast<double>() * kPrintersPointsPerPixel;
    if (format == ImageFormat::Pdf)
        return cairo_pdf_surface_create_for_stream(writeTo, out, size.x(), size.y());
    cairo_surface_t* svg = cairo_svg_surface_create_for_stream(writeTo, out, size.x(), size.y());
    cairo_svg_surface_set_document_unit(svg, CAIRO_SVG_UNIT_PT);
    return svg;
}

/// Stays loaded until the program ends.
cairo_font_face_t* loadFont(const char* file) {
    FT_Library library = nullptr;
    FT_Face face = nullptr;
    if (FT_Init_FreeType(&library) != 0 || FT_New_Face(library, file, 0, &face) != 0)
        throw std::runtime_error(std::string("cannot load the font ") + file);
    return cairo_ft_font_face_create_for_ft_face(face, 0);
}

/// A name that comes from a file's may be in any encoding, and Cairo refuses all but UTF-8.
std::string legible(const std::string& text) {
    return utf8::replace_invalid(text);
}

void check(cairo_status_t status) {
    if (status != CAIRO_STATUS_SUCCESS)
        throw std::runtime_error(std::string("cannot draw the picture: ") + cairo_status_to_string(status));
}

}  // namespace

void writePng(std::ostream& out, const Eigen::Vector2i& pixels, std::span<unsigned char> words) {
    const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> image(
        cairo_image_surface_create_for_data(words.data(), CAIRO_FORMAT_RGB24, pixels.x(), pixels.y(),
                                            4 * pixels.x()),
        cairo_surface_destroy);
    check(cairo_surface_write_to_png_stream(image.get(), writeTo, &out));
}

Sheet::Sheet(const Eigen::Vector2i& pixels, double scale, const Palette& palette)
    : Canvas(palette), surface_(surfaceFor(nullptr, ImageFormat::Png, pixels), cairo_surface_destroy) {
    begin(pixels, scale, 1);
}

Sheet::Sheet(std::ostream& out, ImageFormat format, const Eigen::Vector2i& pixels, double scale)
    : Canvas(kLightPalette),
      png_(format == ImageFormat::Png ? &out : nullptr),
      surface_(surfaceFor(&out, format, pixels), cairo_surface_destroy) {
    begin(pixels, scale, format == ImageFormat::Png ? 1 : kPrintersPointsPerPixel);
}

void Sheet::begin(const Eigen::Vector2i& pixels, double scale, double unitsPerPixel) {
    context_.reset(cairo_create(surface_.get()));
    cairo_translate(pen(), 0, pixels.y() * unitsPerPixel);
    cairo_scale(pen(), scale * unitsPerPixel, -scale * unitsPerPixel);
    cairo_set_line_join(pen(), CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_cap(pen(), CAIRO_LINE_CAP_ROUND);
    // Without hinting, text takes the same room in every format and at every size.
    cairo_font_options_t* options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(pen(), options);
    cairo_font_options_destroy(options);
    use(palette().paper);
    cairo_paint(pen());
}

void Sheet::finish() {
    check(cairo_status(pen()));
    if (png_ != nullptr) check(cairo_surface_write_to_png_stream(surface_.get(), writeTo, png_));
    cairo_surface_finish(surface_.get());
    check(cairo_surface_status(surface_.get()));
}

std::span<const unsigned char> Sheet::pixels() {
    check(cairo_status(pen()));
    cairo_surface_t* image = surface_.get();
    cairo_surface_flush(image);
    return {cairo_image_surface_get_data(image),
            static_cast<std::size_t>(cairo_image_surface_get_stride(image)) *
                cairo_image_surface_get_height(image)};
}

void Sheet::use(Colour colour) {
    const auto [red, green, blue, opacity] = channelsOf(colour);
    cairo_set_source_rgba(pen(), red / 255.0, green / 255.0, blue / 255.0, opacity / 255.0);
}

// As one path, so that no seam shows where its pieces meet.
void Sheet::fill(const Mesh& mesh, Colour colour) {
    for (const Mesh::Quad& quad : mesh.quads()) {
        cairo_new_sub_path(pen());
        for (const Eigen::Vector2f& corner : quad) cairo_line_to(pen(), corner.x(), corner.y());
        cairo_close_path(pen());
    }
    use(colour);
    cairo_fill(pen());
}

void Sheet::stroke(const std::vector<Polyline>& lines, double width, Colour colour) {
    use(colour);
    cairo_set_line_width(pen(), width);
    for (const Polyline& line : lines) {
        for (const Point& point : line) cairo_line_to(pen(), point.x(), point.y());
        cairo_stroke(pen());
    }
}

void Sheet::fillDiscs(const std::vector<Disc>& discs, double rimWidth, Colour rim) {
    const auto fillCircle = [&](const Disc& disc, double inset, Colour colour) {
        use(colour);
        const double start = std::atan2(-disc.arm.x(), disc.arm.y());
        for (const int half : {0, 1}) {
            const Eigen::Vector2f end = disc.centre + (half == 0 ? 1.0F : -1.0F) * disc.arm;
            cairo_arc(pen(), end.x(), end.y(), disc.radius - inset, start + half * std::numbers::pi,
                      start + (half + 1) * std::numbers::pi);
        }
        cairo_fill(pen());
    };
    for (const Disc& disc : discs) {
        if (rimWidth > 0) fillCircle(disc, 0, rim);
        fillCircle(disc, rimWidth, disc.colour);
    }
}

void Sheet::fillArrows(const std::vector<Segment>& shafts) {
    cairo_set_line_width(pen(), kArrowRim);
    for (const Segment& shaft : shafts) {
        const Point across =
            arrowWidthFor(detail::length(shaft)) * detail::leftNormal(detail::direction(shaft));
        for (const Point& corner : unitArrow()) {
            const Point at = detail::pointAt(shaft, corner.x() + 0.5) + corner.y() * across;
            cairo_line_to(pen(), at.x(), at.y());
        }
        cairo_close_path(pen());
        use(kWhite);
        cairo_fill_preserve(pen());
        use(kBlack);
        cairo_stroke(pen());
    }
}

void Sheet::fillHeat(const std::shared_ptr<const HeatImage>& image, const Box& place) {
    const std::vector<Colour>& shades = coloursOf(image->scale.map);
    Raster raster{image->width, image->height, std::vector<Colour>(image->values.size())};
    std::ranges::transform(image->values, raster.colours.begin(), [&](double value) {
        if (std::isnan(value)) return palette().unvisited;
        if (value == HeatImage::kNeverLost) return kTenable;
        return value == HeatImage::kWithoutValue ? image->withoutValue : shades[image->scale.shadeOf(value)];
    });
    paste(raster, place);
}

void Sheet::fillBar(const Box& bar, const std::vector<Colour>& colours) {
    paste({1, static_cast<int>(colours.size()), colours}, bar);
}

// As rectangles, since viewers blur an embedded image. Each reaches under the next, which hides the seams.
void Sheet::paste(const Raster& raster, const Box& place) {
    const Point cell = place.sizes().cwiseQuotient(Point(raster.width, raster.height));
    cairo_set_antialias(pen(), CAIRO_ANTIALIAS_NONE);
    for (int y = 0; y < raster.height; ++y) {
        const auto row = std::span(raster.colours).subspan(y * raster.width, raster.width);
        for (int x = 0, end = 0; x < raster.width; x = end) {
            while (end < raster.width && row[end] == row[x]) ++end;
            const Point corner = place.min() + cell.cwiseProduct(Point(x, y));
            const Point far = (corner + cell.cwiseProduct(Point(end - x + 0.5, 1.5))).cwiseMin(place.max());
            cairo_rectangle(pen(), corner.x(), corner.y(), far.x() - corner.x(), far.y() - corner.y());
            use(row[x]);
            cairo_fill(pen());
        }
    }
    cairo_set_antialias(pen(), CAIRO_ANTIALIAS_DEFAULT);
}

void Sheet::clip(const std::optional<Box>& box) {
    cairo_reset_clip(pen());
    if (!box) return;
    // On whole pixels, where Cairo clips without a mask.
    Point from = box->min();
    Point to = box->max().cwiseMax(from);
    for (Point* corner : {&from, &to}) {
        cairo_user_to_device(pen(), &corner->x(), &corner->y());
        if (cairo_surface_get_type(surface_.get()) == CAIRO_SURFACE_TYPE_IMAGE)
            *corner = corner->array().round();
        cairo_device_to_user(pen(), &corner->x(), &corner->y());
    }
    cairo_rectangle(pen(), from.x(), from.y(), to.x() - from.x(), to.y() - from.y());
    cairo_clip(pen());
}

Point Sheet::sizeOf(const std::string& text, const TextStyle& style) {
    static const std::array faces{loadFont(fontFile(false)), loadFont(fontFile(true))};
    cairo_set_font_face(pen(), faces.at(style.bold ? 1 : 0));
    const double size = style.size;
    const cairo_matrix_t upsideDown{size, 0, 0, -size, 0, 0};
    cairo_set_font_matrix(pen(), &upsideDown);
    cairo_text_extents_t extents;
    cairo_text_extents(pen(), legible(text).c_str(), &extents);
    const Point room(extents.x_advance, size);
    return style.upright ? Point(room.reverse()) : room;
}

void Sheet::writeCentred(const std::string& text, const Point& centre, const TextStyle& style) {
    constexpr double kBaseline = 0.3;  // below the middle, as a share of the size
    const double length = sizeOf(text, style)[style.upright ? 1 : 0];
    cairo_save(pen());
    cairo_translate(pen(), centre.x(), centre.y());
    if (style.upright) cairo_rotate(pen(), std::numbers::pi / 2);
    cairo_move_to(pen(), -length / 2, -kBaseline * style.size);
    use(style.colour.value_or(palette().ink));
    cairo_show_text(pen(), legible(text).c_str());
    cairo_new_path(pen());
    cairo_restore(pen());
}

}  // namespace throng::render
