#pragma once

#include <filesystem>

#include "analysis/study/design.hpp"

namespace throng::study {

/// What to change. Every combination becomes a layout.
struct Sweep {
    std::string exit;  ///< or door, to move or widen; may be empty if there is only one exit
    std::optional<int> positions;
    std::optional<Segment>
        stretch;  ///< of wall, for the positions; by default all the outer walls, or a door's own
    std::vector<double> widths;
    std::vector<std::string> variations;  ///< each "KEY=A,B,..."
    bool closeEachExit = false;
    std::filesystem::path folder;  ///< in which files that a variation names are looked up
    std::string stair;             ///< a stairwell or one of its flights, for `widths` in place of `exit`
    bool closeEachStair = false;
};

/// Throws InputError.
Design designOf(const Scenario& scenario, const Sweep& sweep, const Settings& settings);

}  // namespace throng::study
