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
    std::size_t pale = 0;            ///< pixels that are not, but are far from white
};

Ink inkOf(GDALDataset& picture) {
    constexpr double kMostPixels = 50'000'000;
    const int width = picture.GetRasterXSize();
    const int height = picture.GetRasterYSize();
    const int bands = picture.GetRasterCount();
    if (1.0 * width * height > kMostPixels)
        throw InputError(
            "", std::format("has {} × {} pixels, more than the limit of {:.0f}", width, height, kMostPixels));
    GDALRasterBand& first = *picture.GetRasterBand(1);
    const char* bits = first.GetMetadataItem("NBITS", "IMAGE_STRUCTURE");
    const double full = first.GetRasterDataType() == GDT_UInt16
                            ? 65'535
                            : std::exp2(bits != nullptr ? std::strtod(bits, nullptr) : 8) - 1;
    const GDALColorTable* palette = first.GetColorTable();
    const auto darknessAt = [&](const Eigen::Ref<const Eigen::ArrayXd>& pixel) {
        const GDALColorEntry* entry =
            palette != nullptr ? palette->GetColorEntry(static_cast<int>(pixel[0])) : nullptr;
        if (entry != nullptr) return (1 - (entry->c1 + entry->c2 + entry->c3) / 765.0) * entry->c4 / 255;
        return (1 - pixel.head(bands > 2 ? 3 : 1).mean() / full) *
               (bands % 2 == 0 ? pixel[bands - 1] / full : 1);
    };
    // One colour may be named as the transparent one, in place of an alpha channel.
    const bool keyed = palette == nullptr && (first.GetMaskFlags() & GMF_NODATA) != 0;
    Eigen::ArrayXd key = Eigen::ArrayXd::Constant(bands, -1);
    for (int band = 0; keyed && band < bands; ++band)
        key[band] = picture.GetRasterBand(band + 1)->GetNoDataValue();
    Ink ink;
    Eigen::ArrayXXd row(bands, width);
    for (int y = 0; y < height; ++y) {
        if (picture.RasterIO(GF_Read, 0, y, width, 1, row.data(), width, 1, GDT_Float64, bands, nullptr,
                             8L * bands, 0, 8, nullptr) != CE_None)
            throw InputError("", std::string("is damaged or cut short: ") + CPLGetLastErrorMsg());
        for (int x = 0; x < width; ++x) {
            const double darkness = (row.col(x) == key).all() ? 0 : darknessAt(row.col(x));
            ink.dark.push_back(darkness > 0.5 ? 1 : 0);
            if (darkness > 0.2 && darkness <= 0.5) ++ink.pale;
        }
    }
    return ink;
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
                    detail::kMostVertices));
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
    constexpr std::size_t kMostCorners = 4 * detail::kMostVertices;
    const GDALDatasetUniquePtr picture = openWithGdal(drawing.file, "PNG");
    const int width = picture->GetRasterXSize();
    const int height = picture->GetRasterYSize();
    drawing.paper = {Point::Zero(), Point(width, height)};
    Ink ink = inkOf(*picture);
    if (std::cmp_greater(4 * ink.pale, std::ranges::count(ink.dark, 1)))
        drawing.warnings.push_back(std::format(
            "{} pixels are grey or coloured, but nearer to white than to black, and were taken as white",
            ink.pale));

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
