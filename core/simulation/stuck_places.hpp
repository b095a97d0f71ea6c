#pragma once

#include <vector>

#include "core/history/record.hpp"

namespace throng::detail {

/// Groups people who are linked by gaps of under 2 m between centres.
std::vector<StuckPlace> groupByPlace(const std::vector<Point>& positions, bool trapped);

}  // namespace throng::detail
