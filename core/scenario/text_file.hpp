#pragma once

#include <filesystem>
#include <string>

#include "core/geometry/region.hpp"

// Both throw an InputError that leaves naming the file to the caller.

namespace throng::detail {

std::string readText(const std::filesystem::path& file);
Region loadWkt(const std::filesystem::path& file, std::size_t* verticesSoFar = nullptr);

/// Both refuse text that is far past the limit of vertices before they parse it, and add to the running
/// count.
Region readWkt(const std::string& wkt, std::size_t* verticesSoFar = nullptr);

}  // namespace throng::detail
