#include "core/import/tracing.hpp"

#include <gdal_alg.h>
#include <ogrsf_frmts.h>

#include <Eigen/Core>
#include <array>
#include <format>
#include <utility>

#include "core/import/gdal_file.hpp"
#include "core/input_error.hpp"
#include "core/scenario/limits.hpp"

namespace throng::imports {
namespace {

struct Ink {
    std::vector<std::uint8_t> dark;  ///< 1 where a pixel, on white paper, is nearer to black than to white
    std::vector<bool> pale;          ///< where it is not, but is far from white
};

/// Tells how dark a picture's pixels are on white paper, from 0 to 1.
class Darkness {
public:
    explicit Darkness(GDALDataset& picture)
        : palette_(picture.GetRasterBand(1)->GetColorTable()),
          transparent_(Eigen::ArrayXd::Constant(picture.GetRasterCount(), -1)) {
        GDALRasterBand& first = *picture.GetRasterBand(1);
        const char* bits = first.GetMetadataItem("NBITS", "IMAGE_STRUCTURE");
        if (bits != nullptr) full_ = std::exp2(std::strtod(bits, nullptr)) - 1;
        if (first.GetRasterDataType() == GDT_UInt16) full_ = 65'535;
        if (palette_ != nullptr || (first.GetMaskFlags() & GMF_NODATA) == 0) return;
        for (int band = 0; band < picture.GetRasterCount(); ++band)
            transparent_[band] = picture.GetRasterBand(band + 1)->GetNoDataValue();
    }

    [[nodiscard]] double of(const Eigen::Ref<const Eigen::ArrayXd>& pixel) const {
        if ((pixel == transparent_).all()) return 0;
        const GDALColorEntry* entry =
            palette_ != nullptr ? palette_->GetColorEntry(static_cast<int>(pixel[0])) : nullptr;
        if (entry != nullptr) return (1 - (entry->c1 + entry->c2 + entry->c3) / 765.0) * entry->c4 / 255;
        const Eigen::Index bands = pixel.size();
        return (1 - pixel.head(bands > 2 ? 3 : 1).mean() / full_) *
               (bands % 2 == 0 ? pixel[bands - 1] / full_ : 1);
    }

private:
    const GDALColorTable* palette_;
    Eigen::ArrayXd transparent_;  ///< one colour may be named so, in place of an alpha channel
    double full_ = 255;
};

Ink inkOf(GDALDataset& picture) {
    constexpr double kMostPixels = 50'000'000;
    const int width = picture.GetRasterXSize();
    const int height = picture.GetRasterYSize();
    const int bands = picture.GetRasterCount();
    if (1.0 * width * height > kMostPixels)
        throw InputError(
            "", std::format("has {} × {} pixels, more than the limit of {:.0f}", width, height, kMostPixels));
    const Darkness scale(picture);
    Ink ink;
    Eigen::ArrayXXd row(bands, width);
    for (int y = 0; y < height; ++y) {
        if (picture.RasterIO(GF_Read, 0, y, width, 1, row.data(), width, 1, GDT_Float64, bands, nullptr,
                             8L * bands, 0, 8, nullptr) != CE_None)
            throw InputError("", std::string("is damaged or cut short: ") + CPLGetLastErrorMsg());
        for (int x = 0; x < width; ++x) {
            const double darkness = scale.of(row.col(x));
            ink.dark.push_back(darkness > 0.5 ? 1 : 0);
            ink.pale.push_back(darkness > 0.2 && darkness <= 0.5);
        }
    }
    return ink;
}

/// Those that are no blur beside black, and may so be a wall that is lost.
std::size_t palePixelsApart(const Ink& ink, std::size_t width) {
    constexpr std::size_t kBlur = 2;
    std::size_t count = 0;
    for (std::size_t i = kBlur * width; i + kBlur * width < ink.dark.size(); ++i) {
        bool apart = ink.pale[i];
        for (std::size_t step = 1; step <= kBlur && apart; ++step)
            apart = ink.dark[i - step] + ink.dark[i + step] + ink.dark[i - step * width] +
                        ink.dark[i + step * width] ==
                    0;
        count += apart ? 1 : 0;
    }
    return count;
}

/// Of the outlines that tracing would give, which takes far longer.
std::size_t cornersIn(const std::vector<std::uint8_t>& ink, std::size_t width) {
    std::size_t corners = 0;
    for (std::size_t i = width + 1; i < ink.size(); ++i)
        corners += std::abs(ink[i] - ink[i - 1] - ink[i - width] + ink[i - width - 1]);
    return corners;
}

/// Gives the other colour to each spot that has it all round and fits in a square of `side` pixels. Unlike
/// GDAL's sieve it needs no memory for each spot, and it leaves the steps of a thin slanted line.
std::size_t removeSpots(std::vector<std::uint8_t>& ink, int width, int side) {
    using Pixels = Eigen::Array<std::uint8_t, Eigen::Dynamic, Eigen::Dynamic>;
    Eigen::Map<Pixels> pixels(ink.data(), width, std::ssize(ink) / width);
    std::size_t spots = 0;
    for (int y = 1; y + side < pixels.cols(); ++y) {
        for (int x = 1; x + side < width; ++x) {
            const std::uint8_t ground = pixels(x - 1, y - 1);
            auto within = pixels.block(x, y, side, side);
            if ((within.col(0) == ground).all()) continue;
            const auto frame = pixels.block(x - 1, y - 1, side + 2, side + 2);
            if ((frame.col(0) == ground).all() && (frame.col(side + 1) == ground).all() &&
                (frame.row(0) == ground).all() && (frame.row(side + 1) == ground).all()) {
                within = ground;
                ++spots;
            }
        }
    }
    return spots;
}

[[noreturn]] void refuseDetail() {
    throw InputError(
        "",
        std::format("its outlines are far past the limit of {} vertices; remove specks, text and hatching",
                    detail::kMostDrawnVertices));
}

Layer outlinesOf(std::vector<std::uint8_t>& ink, int width, int height) {
    GDALDriver& memory = *GetGDALDriverManager()->GetDriverByName("MEM");
    const GDALDatasetUniquePtr raster(memory.Create("", width, height, 1, GDT_Byte, nullptr));
    const GDALDatasetUniquePtr vectors(memory.Create("", 0, 0, 0, GDT_Unknown, nullptr));
    std::array<double, 6> upright{0, 1, 0, 1.0 * height, 0, -1};
    GDALSetGeoTransform(raster.get(), upright.data());
    GDALRasterBand* band = raster->GetRasterBand(1);
    OGRLayer* outlines = vectors->CreateLayer("walls", nullptr, wkbPolygon);
    if (band->RasterIO(GF_Write, 0, 0, width, height, ink.data(), width, height, GDT_Byte, 0, 0, nullptr) !=
            CE_None ||
        GDALPolygonize(band, band, outlines, -1, nullptr, nullptr, nullptr) != CE_None)
        throw std::runtime_error(std::string("cannot trace the picture: ") + CPLGetLastErrorMsg());
    Layer layer{.name = "plan"};
    for (const auto& outline : *outlines)
        addGeometry(*outline->GetGeometryRef(), layer.entities.emplace_back("outline"));
    return layer;
}

}  // namespace

void tracePicture(Drawing& drawing) {
    constexpr std::size_t kMostCorners = 4 * detail::kMostDrawnVertices;
    const GDALDatasetUniquePtr picture = openWithGdal(drawing.file, "PNG");
    const int width = picture->GetRasterXSize();
    const int height = picture->GetRasterYSize();
    drawing.paper = {Point::Zero(), Point(width, height)};
    Ink ink = inkOf(*picture);
    if (const std::size_t pale = palePixelsApart(ink, width); std::cmp_greater(20 * pale, width + height))
        drawing.warnings.push_back(std::format(
            "{} pixels are grey or coloured, but nearer to white than to black, and were taken as floor; "
            "darken any that are walls",
            pale));
    // What is a speck depends on the scale, so they stay for now unless there are too many to trace.
    std::size_t spots = 0;
    int side = 0;
    while (cornersIn(ink.dark, width) > kMostCorners) {
        if (++side > 3) refuseDetail();
        spots += removeSpots(ink.dark, width, side);
    }
    if (spots > 0)
        drawing.assumptions.push_back(
            std::format("{0} spots of up to {1} × {1} pixels are specks, and were left out.", spots, side));
    drawing.layers.push_back(outlinesOf(ink.dark, width, height));
}

}  // namespace throng::imports
