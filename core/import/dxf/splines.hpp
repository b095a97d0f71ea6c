#pragma once

#include "core/import/dxf/records.hpp"
#include "core/import/entity.hpp"

namespace throng::imports::dxf {

/// Points along a SPLINE, or such an edge of a hatch, closely spaced. Empty if its numbers make no spline.
Path sampleSpline(const Record& record, int degree, const std::vector<double>& weights, bool closed);

}  // namespace throng::imports::dxf
