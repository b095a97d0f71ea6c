#pragma once

#include <algorithm>

#include "core/scenario/scenario.hpp"

namespace throng::detail {

/// A body's depth over its width.
inline double aspectOf(const CrowdSpec& crowd) {
    return crowd.shape == BodyShape::Oval ? crowd.aspect : 1;
}

inline bool usesLifts(const CrowdSpec& crowd) {
    return crowd.usesLifts.value_or(crowd.mobility == Mobility::Wheelchair);
}

inline bool mayTake(const CrowdSpec& crowd, const Exit& exit) {
    return exit.crowds.empty() || std::ranges::count(exit.crowds, crowd.name) > 0;
}

/// A crowd with the size and speed of people in manual wheelchairs. docs/buildings.md gives the sources.
inline CrowdSpec wheelchairUsers() {
    return {.speed = Normal{0.69, 0.35, 0.3, 1.35}, .radius = 0.36, .mobility = Mobility::Wheelchair};
}

inline bool hasOvals(const Scenario& scenario) {
    return std::ranges::find(scenario.crowds, BodyShape::Oval, &CrowdSpec::shape) != scenario.crowds.end();
}

}  // namespace throng::detail
