#pragma once

#include <algorithm>

#include "core/scenario/scenario.hpp"

namespace throng::detail {

/// A body's depth over its width.
inline double aspectOf(const CrowdSpec& crowd) {
    return crowd.shape == BodyShape::Oval ? crowd.aspect : 1;
}

inline bool hasOvals(const Scenario& scenario) {
    return std::ranges::find(scenario.crowds, BodyShape::Oval, &CrowdSpec::shape) != scenario.crowds.end();
}

}  // namespace throng::detail
