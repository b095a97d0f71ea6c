#include "core/import/drawing.hpp"

#include <cpl_http.h>
#include <gdal_frmts.h>
#include <gdal_priv.h>
#include <ogr_srs_api.h>
#include <ogrsf_frmts.h>

#include <algorithm>
#include <array>
#include <format>
#include <map>
#include <mutex>

#include "core/geometry/shape.hpp"
#include "core/import/tracing.hpp"
#include "core/input_error.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/names.hpp"
#include "core/scenario/text_file.hpp"

namespace throng::imports {
namespace {

using Format = Drawing::Format;

/// More than a scenario may have, since a drawing also holds layers that are not used.
void checkVertexCount(std::size_t count) {
    constexpr std::size_t kMostDrawn = 2'000'000;
    if (count > kMostDrawn)
        throw InputError("", std::format("has more than the limit of {} vertices", kMostDrawn));
}

/// A plan must never make the program open an address, as a link to a coordinate system would.
CPLHTTPResult* refuseFetch(const char* /*url*/, CSLConstList /*options*/, GDALProgressFunc /*progress*/,
                           void* /*progressData*/, CPLHTTPFetchWriteFunc /*write*/, void* /*writeData*/,
                           void* /*userData*/) {
    auto* result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
    result->nStatus = 1;
    return result;
}

GDALDatasetUniquePtr openWithGdal(const std::filesystem::path& file, Format format) {
    static std::once_flag once;
    std::call_once(once, [] {
        CPLHTTPSetFetchCallback(refuseFetch, nullptr);
        OSRSetPROJEnableNetwork(FALSE);
        CPLSetErrorHandler(CPLQuietErrorHandler);
        for (const auto& [key, value] :
             {std::pair("DXF_MERGE_BLOCK_GEOMETRIES", "FALSE"), std::pair("OGR_ARC_STEPSIZE", "10"),
              std::pair("DXF_FEATURE_LIMIT_PER_BLOCK", "-1"), std::pair("GDAL_PAM_ENABLED", "NO")})
            CPLSetConfigOption(key, value);
        RegisterOGRDXF();
        RegisterOGRGeoJSON();
        GDALRegister_PNG();
        GDALRegister_MEM();
    });
    const std::array<const char*, 2> driver{
        std::array{"", "GeoJSON", "PNG", "DXF"}.at(static_cast<std::size_t>(format)), nullptr};
    CPLErrorReset();
    GDALDatasetUniquePtr dataset(GDALDataset::Open(absolute(file).string().c_str(),
                                                   format == Format::Png ? GDAL_OF_RASTER : GDAL_OF_VECTOR,
                                                   driver.data()));
    if (!dataset)
        throw InputError("", std::format("is no readable {} file. {}", driver[0], CPLGetLastErrorMsg()));
    return dataset;
}

Path pathOf(const OGRSimpleCurve& curve) {
    Path path;
    for (const auto& point : curve) {
        path.emplace_back(point.getX(), point.getY());
        if (!path.back().allFinite()) throw InputError("", "has a point that is no number");
    }
    path.erase(std::ranges::unique(path).begin(), path.end());
    return path;
}

/// Roughly, and without a look at each.
std::size_t verticesOf(const OGRGeometry& shape) {
    return shape.WkbSize() / (sizeof(double) * shape.CoordinateDimension());
}

void addShape(const OGRGeometry& shape, Layer& layer) {
    const OGRwkbGeometryType type = wkbFlatten(shape.getGeometryType());
    if (shape.hasCurveGeometry(TRUE) != 0) {
        addShape(*OGRGeometryUniquePtr(shape.getLinearGeometry()), layer);
    } else if (OGR_GT_IsSubClassOf(type, wkbGeometryCollection) != 0) {
        for (const OGRGeometry* part : *shape.toGeometryCollection()) addShape(*part, layer);
    } else if (type == wkbLineString) {
        if (Path path = pathOf(*shape.toLineString()); path.size() > 1)
            layer.paths.push_back(std::move(path));
    } else if (type == wkbPolygon) {
        if (verticesOf(shape) > 4 * detail::kMostVertices)
            throw InputError(
                "", std::format("has a polygon far past the limit of {} vertices", detail::kMostVertices));
        Polygon polygon;
        for (const OGRLinearRing* ring : *shape.toPolygon()) {
            Ring points = pathOf(*ring);
            if (points.size() > 1 && points.front() == points.back()) points.pop_back();
            if (points.size() >= 3)
                (polygon.outline.empty() ? polygon.outline : polygon.holes.emplace_back()) =
                    std::move(points);
        }
        std::ranges::move(detail::mended(polygon), std::back_inserter(layer.fills));
    }
}

/// Empty where the feature has no such field. GDAL ignores the case of its name.
std::string fieldOf(const OGRFeature& feature, const char* name) {
    const int index = feature.GetFieldIndex(name);
    return index >= 0 && feature.IsFieldSetAndNotNull(index) ? feature.GetFieldAsString(index) : "";
}

void readFeatures(OGRLayer& features, Drawing& drawing) {
    constexpr std::size_t kMostFeatures = 1'000'000;
    std::map<std::string, Layer> layers;
    std::size_t count = 0;
    std::size_t vertices = 0;
    CPLErrorReset();

    for (const auto& feature : features) {
        if (++count > kMostFeatures)
            throw InputError("", std::format("has more than the limit of {} entities", kMostFeatures));
        const std::string kind = fieldOf(*feature, "SubClasses");
        const bool annotation =
            kind.find("Dimension") != std::string::npos || kind.find("Leader") != std::string::npos;
        const OGRGeometry* shape = feature->GetGeometryRef();
        if (shape == nullptr || annotation || fieldOf(*feature, "PaperSpace") == "1") continue;
        checkVertexCount(vertices += verticesOf(*shape));
        std::string name;
        for (const char* key : {"layer", "role", "type", "kind"}) {
            if (name.empty()) name = fieldOf(*feature, key);
        }
        Layer& layer = layers[name.empty() ? "plan" : name];
        if (wkbFlatten(shape->getGeometryType()) == wkbPoint && shape->IsEmpty() == 0)
            layer.texts.emplace_back(Point(shape->toPoint()->getX(), shape->toPoint()->getY()),
                                     fieldOf(*feature, "Text"));
        addShape(*shape, layer);
    }
    if (CPLGetLastErrorType() >= CE_Failure)
        throw InputError("", std::string("is damaged or cut short: ") + CPLGetLastErrorMsg());
    for (auto& [name, layer] : layers) {
        layer.name = name;
        drawing.layers.push_back(std::move(layer));
    }
}

/// GDAL unfolds a block whole before it gives any of it, and blocks within blocks multiply.
void refuseHugeBlocks(const std::filesystem::path& file) {
    constexpr std::size_t kMostInBlock = 200'000;
    const CPLConfigOptionSetter folded("DXF_INLINE_BLOCKS", "FALSE", false);
    const GDALDatasetUniquePtr dataset = openWithGdal(file, Format::Dxf);
    OGRLayer* blocks = dataset->GetLayerByName("blocks");
    if (blocks == nullptr) return;
    std::map<std::pair<std::string, std::string>, std::size_t> inserts;  // what is no block has no name
    for (const auto& entity : *blocks) ++inserts[{fieldOf(*entity, "Block"), fieldOf(*entity, "BlockName")}];
    std::map<std::string, std::size_t> sizes;
    for (int depth = 0; depth < detail::kDeepestNesting; ++depth) {
        std::map<std::string, std::size_t> deeper;
        for (const auto& [names, count] : inserts) {
            const auto& [block, inner] = names;
            deeper[block] += count * std::max<std::size_t>(1, inner.empty() ? 0 : sizes[inner]);
            if (deeper[block] > kMostInBlock)
                throw InputError(
                    "", std::format(R"(its block "{}" unfolds to more than the limit of {} entities)", block,
                                    kMostInBlock));
        }
        sizes = std::move(deeper);
    }
}

std::optional<double> unitOfDxf(GDALDataset& dataset) {
    static const std::map<std::string, double> sizes{{"1", 0.0254},  {"2", 0.3048}, {"4", 0.001},
                                                     {"5", 0.01},    {"6", 1},      {"7", 1000},
                                                     {"10", 0.9144}, {"14", 0.1}};
    const char* code = dataset.GetMetadataItem("$INSUNITS", "DXF_HEADER_VARIABLES");
    const auto found = sizes.find(code != nullptr ? std::to_string(std::strtol(code, nullptr, 10)) : "");
    return found != sizes.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<double> unitOfMap(OGRLayer& features) {
    const OGRSpatialReference* system = features.GetSpatialRef();
    if (system == nullptr || system->IsProjected() == 0) return {};
    const char* projection = system->GetAttrValue("PROJECTION");
    if (projection != nullptr && std::string_view(projection).starts_with("Mercator"))
        throw InputError(
            "",
            "is in a Mercator projection, which stretches lengths; reproject it to UTM or a national grid");
    return system->GetLinearUnits();
}

}  // namespace

std::optional<Format> planFormatOf(const std::filesystem::path& file) {
    static const std::map<std::string, Format> formats{
        {".wkt", Format::Wkt},      {".txt", Format::Wkt}, {".geojson", Format::GeoJson},
        {".json", Format::GeoJson}, {".png", Format::Png}, {".dxf", Format::Dxf}};
    const auto found = formats.find(detail::lowerCase(file.extension().string()));
    return found != formats.end() ? std::optional(found->second) : std::nullopt;
}

Drawing readDrawing(const std::filesystem::path& file) {
    try {
        const auto format = planFormatOf(file);
        if (!format)
            throw InputError(
                "", "a plan's name must end in .dxf, .wkt, .geojson or .png; save a DWG file as DXF");
        if (!is_regular_file(file)) throw InputError("", "there is no such file");
        if (file_size(file) > detail::kLargestFile)
            throw InputError("", std::format("is larger than the limit of {} bytes", detail::kLargestFile));
        // GDAL needs 300 bytes for each, before it gives any.
        if (format == Format::GeoJson) checkVertexCount(std::ranges::count(detail::readText(file), '['));
        if (format == Format::Dxf) refuseHugeBlocks(file);
        Drawing drawing{.file = file, .format = *format};
        if (format == Format::Wkt) {
            drawing.layers = {{.name = "plan", .fills = detail::loadWkt(file)}};
        } else if (const GDALDatasetUniquePtr dataset = openWithGdal(file, *format); format == Format::Png) {
            readFeatures(*traceInk(*dataset)->GetLayer(0), drawing);
            drawing.paper = {Point::Zero(), Point(dataset->GetRasterXSize(), dataset->GetRasterYSize())};
        } else if (OGRLayer* features = dataset->GetLayer(0)) {
            drawing.metresPerUnit = format == Format::Dxf ? unitOfDxf(*dataset) : unitOfMap(*features);
            readFeatures(*features, drawing);
        }
        if (std::ranges::none_of(drawing.layers, &Layer::hasShapes))
            throw InputError("", format == Format::Png ? "has no black, which stands for walls"
                                                       : "holds no lines or polygons");
        return drawing;
    } catch (const InputError& error) {
        throw error.within(file.string());
    }
}

}  // namespace throng::imports
