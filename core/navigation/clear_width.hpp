#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/geometry/region.hpp"

namespace throng::detail {

/// The least width that those must pass who cross a line, within `left` and `right` metres to its sides and a
/// step more. It is the shortest way from one end of the line to the other that goes along walls for nothing.
double clearWidth(const Segment& line, const std::vector<Segment>& walls, double left, double right);

/// What to say of an opening that is narrower than its line.
std::optional<std::string> narrowingOf(const Segment& line, double clear);

}  // namespace throng::detail
