#pragma once

#include <gdal_priv.h>

namespace throng::imports {

/// One layer with the outlines of what is black, in pixels from the lower left corner. Throws InputError.
GDALDatasetUniquePtr traceInk(GDALDataset& picture);

}  // namespace throng::imports
