#pragma once

#include <vector>

#include "core/scenario/limits.hpp"
#include "core/scenario/scenario.hpp"

namespace throng::detail {

struct ParameterInfo {
    const char* name;
    const char* meaning;
    Range allowed;
    bool whole = false;
};

/// A setting that is a word.
struct OptionInfo {
    const char* name;
    const char* meaning;
    std::vector<std::string> words;  ///< the first is the default

    /// The value is all of the words in some order, with commas between. Those left out follow by default.
    bool isOrder = false;
};

std::vector<std::string> modelNames();

// None for an unknown model.
std::vector<ParameterInfo> parametersOf(const std::string& model);
std::vector<OptionInfo> optionsOf(const std::string& model);

/// An unknown model, unknown parameters, values out of range, and bodies that the model cannot move.
std::vector<Problem> problemsIn(const ModelChoice& choice, const std::vector<CrowdSpec>& crowds);

/// The parameters that differ from the defaults, or for a model with sets from the chosen one.
std::map<std::string, double> changesToSet(const ModelChoice& choice);

/// Such as "headway, set design-1", for captions.
std::string describeModel(const ModelChoice& choice);

/// With a value for every parameter and option, and a version for its set. An unknown model is returned as it
/// is.
ModelChoice withDefaults(ModelChoice choice);

/// Whether it is fitted to real crowds.
bool isCalibrated(const ModelChoice& choice);

bool heedsUrgency(const ModelChoice& choice);

/// The model that a choice stands for. `headway` was once the default, so its sets and keys still choose it
/// unless another than the default is named.
std::string modelOf(const ModelChoice& choice);

}  // namespace throng::detail
