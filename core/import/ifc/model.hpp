#pragma once

#include "core/import/drawing.hpp"

namespace throng::imports::ifc {

/// Elements of one type that fared alike.
struct Elements {
    std::string type;
    std::string takenAs;
    std::vector<std::string> levels;  ///< that use them
    std::string rule;                 ///< by which they are ignored, if no level uses them
    std::string fault;                ///< or why they are not understood
    std::size_t count = 0;
};

/// What the helper has found in a file, whatever the options.
struct Model {
    Scenario building;                 ///< without crowds, and with an exit at each way out
    std::vector<std::string> storeys;  ///< the levels that are no landings, from the lowest
    double ground = 0;
    std::vector<LevelLine> shutDoors;  ///< that lead to no safe place
    std::vector<Elements> elements;
};

/// Gives the drawing its model. Throws InputError.
void read(Drawing& drawing);

}  // namespace throng::imports::ifc
