#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/scenario/model_parameters.hpp"

namespace throng::detail {

/// Named and frozen as headwaySets are. `./dev calibrate` finds the values.
inline std::vector<std::pair<std::string, ForesightParameters>> foresightSets() {
    const ForesightParameters measured3{.relaxationTime = 0.15,
                                        .jamDensity = 6.7,
                                        .crowdFlow = 2.02,
                                        .creepSpeed = 0.118,
                                        .sideAwareness = 0.11,
                                        .wallCrowding = 1.29,
                                        .counterflowCrowding = 0.416,
                                        .followingTime = 1.03,
                                        .queueGap = 0.0407,
                                        .staggering = 1,
                                        .leaderTrust = 0.7,
                                        .packingDensity = 2.65,
                                        .packingPace = 0.141,
                                        .personalSpace = 0.214,
                                        .rearAwareness = 0.52,
                                        .courtesy = 6.81,
                                        .elbowRoom = 0.0958,
                                        .overtaking = 2.02,
                                        .passingDistance = 1.27,
                                        .dodging = 0.675,
                                        .rightDrift = 0.0646,
                                        .passingBehind = 1.68,
                                        .wallDistance = 0.62,
                                        .wallShyness = 0.8,
                                        .laneDensity = 2.07,
                                        .cornerMargin = 0.33,
                                        .laneShare = 0.74,
                                        .berth = 0.15,
                                        .bendSlowing = 0.0949,
                                        .bendCut = 1.1,
                                        .urgedDensity = 1.85,
                                        .urgedFollowing = 0.418,
                                        .stairSpacing = 0.68,
                                        .doorFlow = 2};
    ForesightParameters design2 = measured3;
    design2.jamDensity = 10.8;
    design2.crowdFlow = 2.73;
    design2.creepSpeed = 0.138;
    design2.sideAwareness = 1;
    design2.wallCrowding = 8.21;
    design2.followingTime = 0.889;
    design2.queueGap = 0.0318;
    design2.staggering = 0.29;
    design2.leaderTrust = 0;
    design2.packingDensity = 50;
    design2.personalSpace = 0.196;
    design2.rearAwareness = 0.45;
    design2.wallDistance = 1;
    design2.wallShyness = 0.647;
    design2.urgedDensity = 1;
    design2.urgedFollowing = 1;
    design2.stairSpacing = 1.87;
    design2.doorFlow = 1;
    return {{"measured-3", measured3}, {"design-2", design2}};
}

}  // namespace throng::detail
