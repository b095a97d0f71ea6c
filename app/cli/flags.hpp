#pragma once

#include <string>
#include <vector>

#include "core/input_error.hpp"

// Problems in the command line's words, in which a setting is called by its flag.

namespace throng::cli {

/// The flag of a sweep's opening, unless the user typed its other name.
inline constexpr const char* kExitFlag = "--exit";

std::string lineWithFlags(const Problem& problem, const std::string& openingFlag = kExitFlag);

void printWarnings(const std::vector<Problem>& warnings);
void printWarning(const std::string& text);

}  // namespace throng::cli
