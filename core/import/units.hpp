#pragma once

#include <optional>
#include <string>
#include <vector>

namespace throng::imports {

/// "m", "cm", "mm", "in" and "ft".
const std::vector<std::string>& unitNames();

/// The metres in a unit of length, by its symbol or name in any case; nothing for any other word.
std::optional<double> metresIn(const std::string& unit);

/// For a unit that the user names. Throws InputError.
double metresInChosen(const std::string& unit);

}  // namespace throng::imports
