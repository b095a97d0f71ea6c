#pragma once

#include <filesystem>
#include <iosfwd>

#include "core/history/history_file.hpp"

namespace throng::detail {

/// As the Jülich archive's text, frame by frame. The height is the elevation underfoot.
void writeArchiveText(std::ostream& out, HistoryReader& history);

/// As JuPedSim's SQLite, version 2. `file` is empty or absent. The format has one floor, so of a building it
/// gets the level or stair `surface` and the samples on that.
void writeJuPedSim(const std::filesystem::path& file, HistoryReader& history, std::uint32_t surface = 0);

}  // namespace throng::detail
