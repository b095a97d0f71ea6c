#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// What the names of layers and blocks say.

namespace throng::imports {

enum class Role : std::uint8_t {
    Floor,
    Obstacles,
    Exits,
    Crowds,
    Parameters,
    Walls,
    Doors,
    Windows,
    Openings,  ///< doors and windows together
    Unused
};

/// For reports, such as "walls".
std::string nameOf(Role role);

/// In lower case, for the letters of Latin-1, Greek and Cyrillic too.
std::string folded(const std::string& name);

/// In lower case. Anything but a letter parts them, and so does a capital after a small letter.
std::vector<std::string> wordsOf(const std::string& name);

/// Of a layer that is named as JuPedSim's are.
std::optional<Role> roleInName(const std::string& layer);

/// Doors, Windows or Openings.
std::optional<Role> openingNamed(const std::string& name);

bool namesWalls(const std::string& layer);
bool namesStairs(const std::string& layer);
bool namesRooms(const std::string& layer);

}  // namespace throng::imports
