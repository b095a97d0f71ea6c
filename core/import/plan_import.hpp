#pragma once

#include "core/import/drawing.hpp"
#include "core/import/imported_plan.hpp"

namespace throng::imports {

struct PlanOptions {
    std::string unit;                     ///< empty: the file's own
    std::vector<std::string> layers;      ///< that hold the walls
    std::optional<double> scale;          ///< metres to a pixel
    bool autoExits = false;               ///< make an exit of each outer door
    std::string level;                    ///< one of DrawingSurvey::levels, or empty for a building of all
    std::vector<Segment> exits;           ///< in metres, beside those that are found
    std::optional<std::int64_t> people;   ///< in all, in place of 1 person/m²
    std::optional<double> areaPerPerson;  ///< in m², in place of 1 person/m²
};

/// A layer that may be named as one of walls.
struct LayerChoice {
    std::string name;
    std::size_t shapes = 0;
    bool suggested = false;
};

/// What there is to choose from in a drawing.
struct DrawingSurvey {
    std::vector<LayerChoice> layers;
    std::vector<std::string> levels;  ///< or heights, from the lowest; empty unless there are several
};

/// Whether a layer is named for what it holds, as JuPedSim's are.
bool hasRole(const Layer& layer);

/// Answers also where importPlan refuses. The levels are those of the layers that `options` would use.
DrawingSurvey surveyOf(const Drawing& drawing, const PlanOptions& options = {});

/// The scenario may lack exits. Throws InputError; where the drawing leaves something open, the problem
/// blames the setting that settles it.
ImportedPlan importPlan(const Drawing& drawing, const PlanOptions& options);

/// Such as "A-WALL (walls): 170 used; 2 ignored (dimensions)".
std::string textOf(const LayerReport& layer);

}  // namespace throng::imports
