#pragma once

#include <filesystem>
#include <optional>

#include "analysis/verification/passage_runs.hpp"

namespace throng::verification {

/// The measured paths of a run, from NAME.txt or NAME.txt.gz as the archive has them; nothing if the folder
/// has neither. Throws InputError.
std::optional<Paths> readPaths(const std::filesystem::path& folder, const PassageRun& run);

}  // namespace throng::verification
