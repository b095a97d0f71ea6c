#pragma once

#include <span>

#include "analysis/grid/fields.hpp"

// Fields with levels, from and to flat ones, which are all that look-ups by cell can take.

namespace throng::detail {

/// One set of fields of those of each surface. They must have the same options and window.
Fields stacked(const std::vector<Fields>& bySurface, std::vector<std::string> surfaceNames);

/// Flat fields of some surfaces, such as those of a Storey. A cell that two of them share goes to the one
/// that covers more of it, or else to the earlier. Numbers that the fields lack are passed over, and flat
/// fields stay as they are.
Fields fieldsOn(const Fields& fields, std::span<const std::uint32_t> surfaces);

/// Of one surface by its name; without cells if there is none.
Fields fieldsOn(const Fields& fields, const std::string& surface);

/// The index in `fields` of the cell that fieldsOn gives for a place.
std::optional<Eigen::Index> cellOn(const Fields& fields, std::span<const std::uint32_t> surfaces,
                                   const Point& place);

}  // namespace throng::detail
