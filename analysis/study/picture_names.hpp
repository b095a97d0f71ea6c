#pragma once

#include <array>

#include "analysis/study/design.hpp"

// A study that draws nothing needs these too, to clear away the pictures of the one before it.

namespace throng::study::pictures {

inline constexpr std::array kMapped{"density", "direction", "time_to_exit"};
inline constexpr std::array kMappedChanges{"density", "time_to_exit"};
inline constexpr const char* kClearingsName = "levels.png";

std::string exitMapName(std::size_t number);

/// What follows a field's name in a file's; nothing without levels.
std::string suffixOf(const std::vector<std::string>& storeys, std::size_t storey);

std::string mapName(const Design& design, std::size_t layout, const std::string& field, bool change);

/// Every name that a picture of a study with this design may have.
std::vector<std::string> pictureNamesOf(const Design& design);

}  // namespace throng::study::pictures
