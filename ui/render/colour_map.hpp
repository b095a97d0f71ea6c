#pragma once

#include <cstdint>
#include <vector>

namespace throng::render {

/// 0xRRGGBB.
using Colour = std::uint32_t;

/// Perceptually uniform maps by Smith and van der Walt (CC0). In each, what is worse for a crowd is darker.
enum class ColourMap : std::uint8_t { Viridis, MagmaReversed, PlasmaReversed };

/// 256 colours, from the lowest value to the highest.
std::vector<Colour> coloursOf(ColourMap map);

}  // namespace throng::render
