#pragma once

#include "core/import/drawing.hpp"
#include "core/scenario/scenario.hpp"

namespace throng::imports {

struct PlanOptions {
    std::string unit;                 ///< empty: the file's own
    std::vector<std::string> layers;  ///< that hold the walls
    std::optional<double> scale;      ///< metres to a pixel
};

struct ImportedPlan {
    Scenario scenario;
    std::string summary;  ///< its size and contents
    std::vector<std::string> warnings;
};

/// Whether a layer is named for what it holds, as JuPedSim's are.
bool hasRole(const Layer& layer);

/// The scenario may lack exits. Throws InputError; where the drawing leaves something open, the problem's
/// place is the flag that settles it.
ImportedPlan importPlan(const Drawing& drawing, const PlanOptions& options);

}  // namespace throng::imports
