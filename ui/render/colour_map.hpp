#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "ui/render/palette.hpp"

namespace throng::render {

/// The first three are perceptually uniform maps by Smith and van der Walt (CC0), turned so that what is
/// worse for a crowd is darker. Fruin has the six usual colours of the levels of service, from blue to red.
/// Ember is magma for a value that is worse when low. Margin jumps from red to pale blue in its middle.
enum class ColourMap : std::uint8_t {
    Viridis,
    MagmaReversed,
    PlasmaReversed,
    BlueRed,
    Greys,
    Fruin,
    Ember,
    Margin
};

/// In the order of ColourMap.
inline const std::vector<std::string>& colourMapNames() {
    static const std::vector<std::string> names{"viridis", "magma", "plasma", "blue-red",
                                                "greys",   "fruin", "ember",  "margin"};
    return names;
}

/// 256 colours, from the lowest value to the highest.
const std::vector<Colour>& coloursOf(ColourMap map);

/// Turns values into colours. Those beyond an end take that end's colour.
struct ColourScale {
    ColourMap map = ColourMap::Viridis;
    double low = 0;
    double high = 1;
    std::string label;  ///< with its unit
    bool valuesBelow = false;
    bool valuesAbove = false;
    std::vector<std::string>
        classes;         ///< if any: names of equal steps from `low` to `high`, in place of numbers
    std::string method;  ///< a second line for the label

    /// An index into coloursOf(map).
    [[nodiscard]] std::size_t shadeOf(double value) const {
        return static_cast<std::size_t>(std::clamp((value - low) / (high - low) * 256, 0.0, 255.0));
    }
};

/// A round number at or a little above `greatest`, and above 0.
double topOfScale(double greatest);

}  // namespace throng::render
