#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace throng::imports {

bool isGzipped(const std::filesystem::path& file);

/// Calls `take` with each line of a text file and its number. The file may be gzipped, and have any line
/// ends. Throws InputError.
void forEachLine(const std::filesystem::path& file,
                 const std::function<void(std::string_view, std::size_t)>& take);

}  // namespace throng::imports
