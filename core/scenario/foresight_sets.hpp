#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/scenario/model_parameters.hpp"

namespace throng::detail {

/// Named and frozen as headwaySets are. `./dev calibrate` finds the values.
inline std::vector<std::pair<std::string, ForesightParameters>> foresightSets() {
    const ForesightParameters measured3{.relaxationTime = 0.151,
                                        .jamDensity = 9.21,
                                        .crowdFlow = 2.48,
                                        .creepSpeed = 0.21,
                                        .sideAwareness = 0.34,
                                        .wallCrowding = 2.73,
                                        .counterflowCrowding = 0.489,
                                        .followingTime = 1.18,
                                        .queueGap = 0.0153,
                                        .staggering = 0.759,
                                        .leaderTrust = 0.528,
                                        .packingDensity = 2.7,
                                        .personalSpace = 0.152,
                                        .rearAwareness = 0.598,
                                        .courtesy = 5.92,
                                        .overtaking = 1.1,
                                        .passingDistance = 1.23,
                                        .dodging = 0.495,
                                        .rightDrift = 0.118,
                                        .elbowRoom = 0.144,
                                        .passingBehind = 1.18,
                                        .wallDistance = 0.8,
                                        .wallShyness = 0.714,
                                        .laneDensity = 2.5,
                                        .cornerMargin = 0.35,
                                        .laneShare = 0.9,
                                        .berth = 0.117,
                                        .bendSlowing = 0.0949,
                                        .bendCut = 0.9,
                                        .urgedDensity = 1.54,
                                        .urgedFollowing = 0.377,
                                        .urgedSpace = 0.464,
                                        .stairSpacing = 0.55,
                                        .doorFlow = 1.9};
    ForesightParameters design2 = measured3;
    design2.doorFlow = 1;
    return {{"measured-3", measured3}, {"design-2", design2}};
}

}  // namespace throng::detail
