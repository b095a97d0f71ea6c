#pragma once

#include "analysis/fields/fields.hpp"

namespace throng::detail {

/// `first` less `second`, on the cells of `first`; both need the same options. A cell has a value where both
/// have one. The samples are summed instead, and the walkable fraction is that of `first`. Levels and stairs
/// are matched by name.
Fields differenceOf(Fields first, const Fields& second);

}  // namespace throng::detail
