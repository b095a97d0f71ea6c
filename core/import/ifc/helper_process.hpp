#pragma once

#include <filesystem>
#include <string>

namespace throng::imports::ifc {

/// Runs the Python program in `helper/` on a file, and gives the JSON that it writes. Throws InputError, also
/// where IfcOpenShell is not installed.
std::string runHelper(const std::filesystem::path& file);

}  // namespace throng::imports::ifc
