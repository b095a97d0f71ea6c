#pragma once

#include <Eigen/Geometry>

#include "core/import/dxf/records.hpp"
#include "core/import/entity.hpp"

namespace throng::imports::dxf {

/// From the plane that a record is drawn in to the block or drawing that holds it.
Eigen::Affine3d planeOf(const Record& record);

/// `vertices` are the records that follow a POLYLINE, and `placement` is that of the block. Throws
/// InputError.
Entity entityOf(const File& file, const Record& record, std::span<const Record> vertices,
                const Eigen::Affine3d& placement);

}  // namespace throng::imports::dxf
