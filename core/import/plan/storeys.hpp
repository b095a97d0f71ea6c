#pragma once

#include "core/import/plan/sheet.hpp"

namespace throng::imports {

/// The rule for what lies on another level.
inline constexpr const char* kOtherLevel = "on another level";

/// By a map's tags, or else by height in metres, from the lowest. Empty unless there are several.
std::vector<std::string> levelsOf(const Sheet& sheet);

/// Ignores what is not on that level, where "all" lays the levels over each other. Gives the height, in the
/// drawing's unit, at which to cut bodies. Throws InputError.
std::optional<double> chooseLevel(Sheet& sheet, const std::string& level, Notes& notes);

}  // namespace throng::imports
