#pragma once

#include "core/import/building/opening.hpp"
#include "core/import/building/wall_faces.hpp"

namespace throng::imports {

/// Between the end of a wall and what faces it.
struct Gap {
    /// What it may be even if nothing is drawn in it.
    enum class Role : std::uint8_t { AnyDoor, OuterDoor, Nothing };

    Opening opening;
    Role role = Role::Nothing;
    bool inLine = false;             ///< two ends of one wall
    std::vector<std::size_t> jambs;  ///< which no other gap may have
};

/// All that there could be. Some exclude each other.
std::vector<Gap> possibleGaps(const Region& walls, const WallFaces& faces);

/// The likeliest of those that share a jamb or cross. Those with a sign come first.
std::vector<Gap> withoutRivals(std::vector<Gap> gaps);

}  // namespace throng::imports
