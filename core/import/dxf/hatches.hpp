#pragma once

#include "core/import/dxf/records.hpp"
#include "core/import/entity.hpp"

namespace throng::imports::dxf {

/// The boundaries of a HATCH or MPOLYGON, in its own plane. Empty if one of them cannot be read.
std::vector<Curve> boundariesOf(const Record& hatch);

/// An arc that starts at the angle `from` and turns by `angle`, both in radians and anticlockwise.
Curve arcCurve(const Point& centre, double radius, double from, double angle);

/// How far it is anticlockwise from one angle to another: a whole turn if they are the same.
double turnBetween(double from, double to);

}  // namespace throng::imports::dxf
