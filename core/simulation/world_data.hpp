#pragma once

#include <memory>
#include <vector>

#include "core/crowd/grouping.hpp"
#include "core/crowd/occupants.hpp"
#include "core/environment/refuges.hpp"
#include "core/environment/smoke.hpp"
#include "core/models/movement_model.hpp"

namespace throng::detail {

/// What a World holds.
struct WorldData {
    /// Needs a scenario in which `validate` finds no problem. Throws InputError.
    explicit WorldData(Scenario valid);

    Scenario scenario;
    std::unique_ptr<const MovementModel> model;
    double reach;  ///< of the model, for the largest and fastest that any seed can bring
    Building building;
    Occupants occupants;
    Grouping grouping;
    std::vector<Shelter> shelters;
    Scenery scenery;
    SegmentGrid thresholdGrid;           ///< reaches as far as anyone moves in one step
    std::shared_ptr<const Smoke> smoke;  ///< null without any
    std::vector<Problem> doubts;
    std::vector<std::string> warnings;  ///< the same, as a record keeps them
};

}  // namespace throng::detail
