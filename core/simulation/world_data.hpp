#pragma once

#include <memory>
#include <vector>

#include "core/crowd/population.hpp"
#include "core/models/movement_model.hpp"
#include "core/navigation/router.hpp"

namespace throng::detail {

/// What a World holds.
struct WorldData {
    /// Needs a scenario in which `validate` finds no problem. Throws InputError.
    explicit WorldData(Scenario valid);

    Scenario scenario;
    Router router;
    Population population;
    std::unique_ptr<const MovementModel> model;
    Scenery scenery;
    SegmentGrid thresholdGrid;  ///< reaches as far as anyone moves in one step
    std::vector<Problem> doubts;
    std::vector<std::string> warnings;  ///< the same, as a record keeps them
};

}  // namespace throng::detail
