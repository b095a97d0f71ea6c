#pragma once

#include <filesystem>
#include <iosfwd>

#include "core/history/history_file.hpp"

namespace throng::detail {

/// As the Jülich archive's text, frame by frame.
void writeArchiveText(std::ostream& out, HistoryReader& history);

/// As JuPedSim's SQLite, version 2. `file` is empty or absent.
void writeJuPedSim(const std::filesystem::path& file, HistoryReader& history);

}  // namespace throng::detail
