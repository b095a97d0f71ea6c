#pragma once

#include "core/import/building/linework.hpp"

namespace throng::imports {

/// Of a wall that is drawn as one line.
inline constexpr double kLineThickness = 0.02;

/// How to tell the inside of a wall from a room, among the areas that lines enclose.
enum class Enclosed : std::uint8_t {
    ByShape,   ///< a wall is thin, and a pillar is a small closed outline
    OnlyThin,  ///< for a plan that would have no floor by shape
    AllSolid   ///< on a layer of obstacles
};

struct Walls {
    Region thick;                     ///< fills, and what lies between a wall's faces
    std::vector<Segment> lines;       ///< that are walls by themselves
    std::vector<Segment> closedGaps;  ///< between lines that nearly meet
    std::vector<Point> blocks;  ///< in each outline that is taken as solid though people could stand in it
    double thickest = 0;        ///< of the walls between faces, on average along each

    /// The lines get a thickness. Where two run closer than a body's width, they are the faces of one wall.
    [[nodiscard]] Region solid() const;
};

/// What a room has and a pillar has not.
struct SignsOfUse {
    std::vector<Point> doors;  ///< and exits
    std::vector<Point> names;
};

Walls wallsOf(const Figure& figure, Enclosed rule, const SignsOfUse& signsOfUse = {});

}  // namespace throng::imports
