#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/scenario/model_parameters.hpp"

namespace throng::detail {

/// Named as "name-version", with the default first and each name's newest version before its older ones.
/// Stored scenarios name a version, so its values must never change: a recalibration is a new version.
inline std::vector<std::pair<std::string, HeadwayParameters>> headwaySets() {
    const HeadwayParameters measured2{.standstillGap = 0.065,
                                      .repulsionLength = 0.275,
                                      .smoothingTime = 0.15,
                                      .weightBehind = 1,
                                      .overtaking = 3.6F,
                                      .pullingOut = 5.5F,
                                      .keepRight = 1,
                                      .wallRepulsion = 0.15F,
                                      .wallBias = 0.1F,
                                      .leastDrive = 0.65F,
                                      .inLineShare = 0.25F,
                                      .sideShare = 0.88F,
                                      .mergingShare = 1.35F,
                                      .openShare = 1.12F,
                                      .anticipation = 0.33F,
                                      .yieldsAfter = 40,
                                      .habits = {.berth = 0.35, .avoidsJams = true, .doorFlow = 2.2}};
    HeadwayParameters design1 = measured2;
    design1.timeGap = 0.56;
    design1.inLineShare = 0.1F;
    design1.mergingShare = 0.5F;
    design1.openShare = 0.3F;
    design1.habits.sluggishness = 0.85;
    design1.habits.doorFlow = 1.25;
    design1.habits.stairSpacing = 1.1;
    return {{"measured-2", measured2}, {"design-1", design1}, {"measured-1", {}}};
}

}  // namespace throng::detail
