#pragma once

#include <iosfwd>

#include "analysis/fields/fields.hpp"
#include "core/scenario/levels.hpp"

namespace throng::exports {

/// VTK image data with a cell array for each field, and `velocity` and `direction` as vectors. "No data" is
/// NaN, and cells that are not in the grid are hidden. Throws InputError if the grid's bounding box is too
/// large. Fields with levels get a layer for each of `storeys`, with each cell's `elevation` and `surface`.
void writeVti(std::ostream& out, const Fields& fields, const Scenario& scenario,
              const std::vector<detail::Storey>& storeys);

}  // namespace throng::exports
