#include "core/import/gdal_file.hpp"

#include <cpl_http.h>
#include <gdal_frmts.h>
#include <ogr_srs_api.h>
#include <ogrsf_frmts.h>

#include <algorithm>
#include <array>
#include <format>
#include <mutex>

#include "core/geometry/shape.hpp"
#include "core/input_error.hpp"
#include "core/scenario/limits.hpp"

namespace throng::imports {
namespace {

/// A plan must never make the program open an address, as a link to a coordinate system would.
CPLHTTPResult* refuseFetch(const char* /*url*/, CSLConstList /*options*/, GDALProgressFunc /*progress*/,
                           void* /*progressData*/, CPLHTTPFetchWriteFunc /*write*/, void* /*writeData*/,
                           void* /*userData*/) {
    auto* result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
    result->nStatus = 1;
    return result;
}

Path pointsOf(const OGRSimpleCurve& curve) {
    Path path;
    for (const auto& point : curve) {
        path.emplace_back(point.getX(), point.getY());
        if (!path.back().allFinite()) throw InputError("", "has a point that is no number");
    }
    path.erase(std::ranges::unique(path).begin(), path.end());
    return path;
}

Region regionOf(const OGRPolygon& shape) {
    if (shape.WkbSize() / (sizeof(double) * shape.CoordinateDimension()) > 4 * detail::kMostDrawnVertices)
        throw InputError(
            "", std::format("has a polygon far past the limit of {} vertices", detail::kMostDrawnVertices));
    Polygon polygon;
    for (const OGRLinearRing* ring : shape) {
        Ring points = pointsOf(*ring);
        if (points.size() > 1 && points.front() == points.back()) points.pop_back();
        if (points.size() >= 3)
            (polygon.outline.empty() ? polygon.outline : polygon.holes.emplace_back()) = std::move(points);
    }
    return detail::mended(polygon);
}

}  // namespace

void startGdal() {
    static std::once_flag once;
    std::call_once(once, [] {
        CPLHTTPSetFetchCallback(refuseFetch, nullptr);
        OSRSetPROJEnableNetwork(FALSE);
        CPLSetErrorHandler(CPLQuietErrorHandler);
        CPLSetConfigOption("GDAL_PAM_ENABLED", "NO");
        RegisterOGRGeoJSON();
        GDALRegister_PNG();
        GDALRegister_MEM();
    });
}

GDALDatasetUniquePtr openWithGdal(const std::filesystem::path& file, const std::string& driver) {
    startGdal();
    const std::array<const char*, 2> drivers{driver.c_str(), nullptr};
    CPLErrorReset();
    GDALDatasetUniquePtr dataset(GDALDataset::Open(
        absolute(file).string().c_str(), driver == "PNG" ? GDAL_OF_RASTER : GDAL_OF_VECTOR, drivers.data()));
    if (!dataset)
        throw InputError("", std::format("is no readable {} file. {}", driver, CPLGetLastErrorMsg()));
    return dataset;
}

void addGeometry(const OGRGeometry& shape, Entity& entity) {
    const OGRwkbGeometryType type = wkbFlatten(shape.getGeometryType());
    if (shape.IsEmpty() != 0) return;
    if (OGR_GT_IsSubClassOf(type, wkbGeometryCollection) != 0) {
        for (const OGRGeometry* part : *shape.toGeometryCollection()) addGeometry(*part, entity);
    } else if (type == wkbPoint) {
        entity.point = Point(shape.toPoint()->getX(), shape.toPoint()->getY());
        if (!entity.point->allFinite()) throw InputError("", "has a point that is no number");
    } else if (type == wkbLineString) {
        Curve& curve = entity.curves.emplace_back();
        for (const Point& point : pointsOf(*shape.toLineString())) curve.vertices.push_back({point});
    } else if (type == wkbPolygon) {
        std::ranges::move(regionOf(*shape.toPolygon()), std::back_inserter(entity.polygons));
    } else {
        entity.understood = false;
    }
}

}  // namespace throng::imports
