#pragma once

#include <iosfwd>

#include "analysis/fields/fields.hpp"

namespace throng::exports {

/// VTK image data with a cell array for each field, and `velocity` and `direction` as vectors. "No data" is
/// NaN, and cells that are not in the grid are hidden. Throws InputError if the grid's bounding box is too
/// large.
void writeVti(std::ostream& out, const Fields& fields);

}  // namespace throng::exports
