#pragma once

#include <cmath>

// The values of the SFPE Handbook's chapter on the hydraulic model.

namespace throng::detail::handbook {

inline constexpr double kLevelK = 1.4;
inline constexpr double kFreeSpeedOverK = 0.85;
inline constexpr double kLevelSpeed = 1.19;      // m/s
inline constexpr double kKOverPeakFlow = 1.064;  // four times the 0.266 m² of the law of speed
inline constexpr double kDoorLayer = 0.15;       // metres on each side, on stairs too
inline constexpr double kCorridorLayer = 0.2;

inline double rounded(double value, int decimals) {
    const double scale = std::pow(10, decimals);
    return std::round(value * scale) / scale;
}

}  // namespace throng::detail::handbook
