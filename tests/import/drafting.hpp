#pragma once

#include <random>
#include <string>
#include <vector>

#include "core/geometry/region.hpp"

// Makes up buildings, and draws them in the ways that drawing offices do.

namespace throng::test {

struct Building {
    struct Opening {
        enum class Kind : std::uint8_t { Exit, Door, Window };
        Kind kind = Kind::Exit;
        double from = 0;  ///< along its wall
        double to = 0;
    };

    struct Wall {
        Segment axis;
        double thickness = 0;
        std::vector<Opening> openings;  ///< in order
    };

    std::vector<Wall> walls;
    std::vector<std::pair<std::string, Point>> rooms;
    double floor = 0;  ///< with the doorways, by formula

    /// From the narrowest.
    [[nodiscard]] std::vector<double> widths(Opening::Kind kind) const;
};

/// With one door, in the first wall.
Building hallOf(const Point& size, double thickness, double doorAt, double doorWidth);

/// Two rows of rooms on a corridor, with windows.
Building randomOffices(std::mt19937& random);

enum class WallStyle : std::uint8_t { Faces, OpenFaces, SloppyFaces, Outlines, Hatch, Solids, WideLines };
enum class DoorStyle : std::uint8_t { Gap, Swing, SwingAmongWalls, Block, BlockOnUncutWall };

struct Draft {
    WallStyle walls = WallStyle::Faces;
    DoorStyle doors = DoorStyle::Gap;
    double angle = 0;
    Point origin = Point::Zero();
    int unit = 6;  ///< as in $INSUNITS
};

Draft randomDraft(std::mt19937& random);

/// With the walls on the layer A-WALL.
std::string dxfOf(const Building& building, const Draft& draft);

}  // namespace throng::test
