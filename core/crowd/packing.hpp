#pragma once

#include <optional>
#include <vector>

#include "core/geometry/shape.hpp"
#include "core/history/record.hpp"

namespace throng::detail {

struct Jam {
    std::size_t person = 0;    ///< who still overlaps another
    std::uint64_t rounds = 0;  ///< of pushing, before it was given up
};

/// Pushes overlapping people apart, each within the `grounds` of their crowd; crowds without one stay put.
/// Earlier crowds give way to later ones only if nothing else helps.
/// Returns a jam when the people cannot be made to fit.
std::optional<Jam> separate(std::vector<Person>& people, const std::vector<std::optional<Locator>>& grounds);

}  // namespace throng::detail
