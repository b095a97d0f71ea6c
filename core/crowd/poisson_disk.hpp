#pragma once

#include <vector>

#include "core/geometry/region.hpp"
#include "core/scenario/random.hpp"

namespace throng::detail {

/// Exactly `count` points spread evenly over all of a region that has an area, about as far apart as their
/// number allows. They come row by row from the south, so that near points have near numbers.
std::vector<Point> spreadEvenly(const Region& region, std::size_t count, Random random);

/// The same, such that a change of the region moves few points, and the others keep their numbers: points are
/// spread over a `frame` that holds the region, and those that miss it are thrown into its gaps.
std::vector<Point> spreadStably(const Region& region, const Region& frame, std::size_t count,
                                const Random& random);

/// Independent of each other, and so perhaps close together.
std::vector<Point> scatter(const Region& region, std::size_t count, Random random);

}  // namespace throng::detail
