#pragma once

#include <vector>

#include "core/scenario/scenario.hpp"

namespace throng::detail {

/// A published distribution of free speeds. docs/scenarios.md gives the sources.
struct StandardPopulation {
    const char* name;
    Distribution speed;
    std::optional<Distribution> down;  ///< along the slope of a stair
    std::optional<Distribution> up;
};

inline const std::vector<StandardPopulation>& standardPopulations() {
    static const std::vector<StandardPopulation> populations{
        {"weidmann-adults", CrowdSpec().speed},
        {"imo-women-under-30", Uniform{0.93, 1.55}, Uniform{0.56, 0.94}, Uniform{0.47, 0.79}},
        {"imo-women-30-50", Uniform{0.71, 1.19}, Uniform{0.49, 0.81}, Uniform{0.44, 0.74}},
        {"imo-women-over-50", Uniform{0.56, 0.94}, Uniform{0.45, 0.75}, Uniform{0.37, 0.61}},
        {"imo-women-impaired-1", Uniform{0.43, 0.71}, Uniform{0.34, 0.56}, Uniform{0.28, 0.46}},
        {"imo-women-impaired-2", Uniform{0.37, 0.61}, Uniform{0.29, 0.49}, Uniform{0.23, 0.39}},
        {"imo-men-under-30", Uniform{1.11, 1.85}, Uniform{0.76, 1.26}, Uniform{0.50, 0.84}},
        {"imo-men-30-50", Uniform{0.97, 1.62}, Uniform{0.64, 1.07}, Uniform{0.47, 0.79}},
        {"imo-men-over-50", Uniform{0.84, 1.40}, Uniform{0.50, 0.84}, Uniform{0.38, 0.64}},
        {"imo-men-impaired-1", Uniform{0.64, 1.06}, Uniform{0.38, 0.64}, Uniform{0.29, 0.49}},
        {"imo-men-impaired-2", Uniform{0.55, 0.91}, Uniform{0.33, 0.55}, Uniform{0.25, 0.41}},
        {"reduced-mobility", Uniform{0.46, 0.76}}};
    return populations;
}

}  // namespace throng::detail
