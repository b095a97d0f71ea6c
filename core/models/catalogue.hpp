#pragma once

#include <memory>
#include <vector>

#include "core/scenario/limits.hpp"
#include "core/scenario/scenario.hpp"

namespace throng::detail {

class MovementModel;

struct ParameterInfo {
    const char* name;
    const char* meaning;
    Range allowed;
};

std::vector<std::string> modelNames();

/// None for an unknown model.
std::vector<ParameterInfo> parametersOf(const std::string& model);

/// An unknown model, unknown parameters, and values out of range.
std::vector<Problem> problemsIn(const ModelChoice& choice);

/// With a value for every parameter. An unknown model is returned as it is.
ModelChoice withDefaults(ModelChoice choice);

/// Needs a choice without problems.
std::unique_ptr<MovementModel> makeModel(const ModelChoice& choice);

}  // namespace throng::detail
