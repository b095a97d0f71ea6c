#pragma once

#include <filesystem>

#include "core/scenario/scenario.hpp"

namespace throng::imports {

/// All that tracks take of a scenario: its floor, or its levels, stairs and lifts, and its lines and areas.
/// Throws InputError.
Scenario floorWithGauges(const Scenario& scenario);

/// The floor in a WKT file, a Vadere scenario or one of ours, which also gives its lines and areas. Throws
/// InputError.
Scenario readFloor(const std::filesystem::path& file);

}  // namespace throng::imports
