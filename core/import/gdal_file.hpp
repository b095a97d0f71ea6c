#pragma once

#include <gdal_priv.h>
#include <ogr_geometry.h>

#include <filesystem>

#include "core/import/entity.hpp"

namespace throng::imports {

/// Registers the drivers that plans need, and shuts GDAL off from the network.
void startGdal();

/// `driver` is "GeoJSON" or "PNG". Throws InputError.
GDALDatasetUniquePtr openWithGdal(const std::filesystem::path& file, const std::string& driver);

/// Adds the lines, polygons and point of a geometry. Throws InputError.
void addGeometry(const OGRGeometry& shape, Entity& entity);

}  // namespace throng::imports
