#pragma once

#include "analysis/hydraulic/hydraulic.hpp"

namespace throng::detail {

/// Such as "12.0 m / 1.19 m/s = 10.1 s".
std::string sumOf(const HydraulicWalk& walk);

/// "1 person" or "2 persons".
std::string countOfPersons(std::size_t persons);

/// Such as `the door "lobby"`.
std::string titleOf(const HydraulicElement& element);

}  // namespace throng::detail
