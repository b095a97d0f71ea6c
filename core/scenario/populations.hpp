#pragma once

#include <vector>

#include "core/scenario/scenario.hpp"

namespace throng::detail {

/// A published distribution of free speeds. docs/scenarios.md gives the sources.
struct StandardPopulation {
    const char* name;
    Distribution speed;
};

inline const std::vector<StandardPopulation>& standardPopulations() {
    static const std::vector<StandardPopulation> populations{
        {"weidmann-adults", CrowdSpec().speed},        {"imo-women-under-30", Uniform{0.93, 1.55}},
        {"imo-women-30-50", Uniform{0.71, 1.19}},      {"imo-women-over-50", Uniform{0.56, 0.94}},
        {"imo-women-impaired-1", Uniform{0.43, 0.71}}, {"imo-women-impaired-2", Uniform{0.37, 0.61}},
        {"imo-men-under-30", Uniform{1.11, 1.85}},     {"imo-men-30-50", Uniform{0.97, 1.62}},
        {"imo-men-over-50", Uniform{0.84, 1.40}},      {"imo-men-impaired-1", Uniform{0.64, 1.06}},
        {"imo-men-impaired-2", Uniform{0.55, 0.91}},   {"reduced-mobility", Uniform{0.46, 0.76}}};
    return populations;
}

}  // namespace throng::detail
