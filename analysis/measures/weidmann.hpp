#pragma once

#include <cmath>

namespace throng::detail {

/// The usual speed at a density in persons/m², on the level unless a stair's constants are given (Weidmann
/// 1993).
inline double weidmannSpeed(double density, double free = 1.34, double gamma = 1.913) {
    return density < 5.4 ? free * (1 - std::exp(-gamma * (1 / density - 1 / 5.4))) : 0;
}

}  // namespace throng::detail
