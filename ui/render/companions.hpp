#pragma once

#include <filesystem>

namespace throng::render {

/// A font or program of the environment that Throng's libraries come from, given its path from their folder.
/// So an installation can be moved.
std::filesystem::path companionFile(const char* fromLibraries);

}  // namespace throng::render
