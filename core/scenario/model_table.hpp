#pragma once

#include <functional>
#include <map>

#include "core/scenario/catalogue.hpp"
#include "core/scenario/model_parameters.hpp"

namespace throng::detail {

struct ModelEntry {
    const char* name;
    bool movesOvals = false;
    std::vector<ParameterInfo> parameters;
    std::vector<OptionInfo> options;

    /// Needs a value for every option.
    std::function<std::map<std::string, double>(const ModelChoice&)> defaults;

    /// Needs a value for every parameter and option.
    std::function<ModelParameters(const ModelChoice&)> read;
};

/// The default model comes first.
const std::vector<ModelEntry>& modelTable();

/// Needs a choice without problems.
ModelParameters readParameters(const ModelChoice& choice);

}  // namespace throng::detail
