#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/scenario/scenario.hpp"

// What an import gives. Plain data, so that it can be shown without linking the importer.

namespace throng::imports {

/// Points joined by straight lines. A closed one ends where it began.
using Path = std::vector<Point>;

/// What became of a layer's entities. Each is counted once.
struct LayerReport {
    std::string name;
    std::string takenAs;  ///< such as "walls", "doors" or "unused"
    std::size_t used = 0;
    std::map<std::string, std::size_t> ignored;        ///< by the rule
    std::map<std::string, std::size_t> notUnderstood;  ///< by the entity's type
};

struct DrawnPath {
    Path path;
    bool used = false;
};

/// For one level of a building, what ImportedPlan holds for a plan without levels.
struct LevelMarks {
    std::string level;
    std::vector<Segment> outerDoors;
    std::vector<Segment> closedOpenings;
    std::vector<DrawnPath> drawn;
};

/// All lengths are in metres, and all places in the scenario's coordinates.
struct ImportedPlan {
    Scenario scenario;
    std::string summary;  ///< its size and contents
    std::vector<Problem> warnings;
    std::vector<std::string> assumptions;  ///< whole sentences
    std::vector<LayerReport> layers;
    std::vector<Segment> outerDoors;      ///< that were not made exits, the likeliest exit first
    std::vector<Segment> closedOpenings;  ///< in the outer wall: windows, and gaps taken for windows
    std::vector<Space> sealedRooms;       ///< floor without a way out, which gets no people
    std::vector<DrawnPath> drawn;         ///< all that the drawing shows on the chosen level
    std::vector<LevelMarks> levels;
};

}  // namespace throng::imports
