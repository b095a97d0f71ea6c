#pragma once

#include <filesystem>
#include <string>

#include "core/geometry/region.hpp"

// Both throw an InputError that leaves naming the file to the caller.

namespace throng::detail {

std::string readText(const std::filesystem::path& file);
Region loadWkt(const std::filesystem::path& file);

}  // namespace throng::detail
