#pragma once

#include <optional>
#include <vector>

#include "core/geometry/shape.hpp"
#include "core/history/record.hpp"

namespace throng::detail {

/// Pushes overlapping people apart, each within the `grounds` of their crowd; crowds without one stay put.
/// Earlier crowds give way to later ones only if nothing else helps.
/// Returns a person who still overlaps another when the people cannot be made to fit.
std::optional<std::size_t> separate(std::vector<Person>& people,
                                    const std::vector<std::optional<Locator>>& grounds);

}  // namespace throng::detail
