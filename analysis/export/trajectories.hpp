#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>

#include "core/history/history_file.hpp"

namespace throng::detail {

/// Of the frame numbers in exported trajectories.
double frameRateOf(const RunRecord& record);

/// The frames as they are exported. A history may round someone's last sample onto their exit, where PedPy
/// would take it for off the floor. The same goes for the ends of flights, if one `surface` is to stand
/// alone.
void forEachFrame(HistoryReader& history, std::optional<std::uint32_t> surface,
                  const std::function<void(const Frame&)>& take);

/// As the Jülich archive's text, frame by frame. The height is the elevation underfoot.
void writeArchiveText(std::ostream& out, HistoryReader& history);

/// As JuPedSim's SQLite, version 2. `file` is empty or absent. The format has one floor, so of a building it
/// gets the level or stair `surface` and the samples on that.
void writeJuPedSim(const std::filesystem::path& file, HistoryReader& history, std::uint32_t surface = 0);

}  // namespace throng::detail
