#include "core/import/tracing.hpp"

#include <gdal_alg.h>
#include <ogrsf_frmts.h>

#include <Eigen/Core>
#include <array>
#include <format>
#include <utility>

#include "core/input_error.hpp"
#include "core/scenario/limits.hpp"

namespace throng::imports {
namespace {

/// 1 where a pixel, on white paper, is nearer to black than to white.
std::vector<std::uint8_t> inkOf(GDALDataset& picture) {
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
    std::vector<std::uint8_t> ink;
    Eigen::ArrayXXd row(bands, width);
    for (int y = 0; y < height; ++y) {
        if (picture.RasterIO(GF_Read, 0, y, width, 1, row.data(), width, 1, GDT_Float64, bands, nullptr,
                             8L * bands, 0, 8, nullptr) != CE_None)
            throw InputError("", std::string("is damaged or cut short: ") + CPLGetLastErrorMsg());
        for (int x = 0; x < width; ++x) ink.push_back(darknessAt(row.col(x)) > 0.5 ? 1 : 0);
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

}  // namespace

GDALDatasetUniquePtr traceInk(GDALDataset& picture) {
    const int width = picture.GetRasterXSize();
    const int height = picture.GetRasterYSize();
    std::vector<std::uint8_t> ink = inkOf(picture);
    const auto refuseDetail = [] {
        throw InputError(
            "", std::format(
                    "its outlines are far past the limit of {} vertices; remove specks, text and hatching",
                    detail::kMostVertices));
    };
    if (cornersIn(ink, width) > 10 * detail::kMostVertices) refuseDetail();
    GDALDriver& memory = *GetGDALDriverManager()->GetDriverByName("MEM");
    const GDALDatasetUniquePtr raster(memory.Create("", width, height, 1, GDT_Byte, nullptr));
    GDALDatasetUniquePtr vectors(memory.Create("", 0, 0, 0, GDT_Unknown, nullptr));
    std::array<double, 6> upright{0, 1, 0, 1.0 * height, 0, -1};
    GDALSetGeoTransform(raster.get(), upright.data());
    GDALRasterBand* band = raster->GetRasterBand(1);
    OGRLayer* outlines = vectors->CreateLayer("walls", nullptr, wkbPolygon);
    if (band->RasterIO(GF_Write, 0, 0, width, height, ink.data(), width, height, GDT_Byte, 0, 0, nullptr) !=
            CE_None ||
        GDALPolygonize(band, band, outlines, -1, nullptr, nullptr, nullptr) != CE_None)
        throw std::runtime_error(std::string("cannot trace the picture: ") + CPLGetLastErrorMsg());
    if (std::cmp_greater(outlines->GetFeatureCount(), detail::kMostVertices / 3)) refuseDetail();
    return vectors;
}

}  // namespace throng::imports
