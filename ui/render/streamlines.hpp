#pragma once

#include <vector>

#include "analysis/fields/fields.hpp"

namespace throng::render {

/// Lines that follow the mean direction, about `spacing` metres apart and in the order of walking.
/// A line ends at a wall, where people disagree on the direction, and where it closes in on another line.
std::vector<std::vector<Point>> streamlinesOf(const Fields& fields, const Region& floor, double spacing);

}  // namespace throng::render
