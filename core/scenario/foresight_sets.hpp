#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/scenario/model_parameters.hpp"

namespace throng::detail {

/// Named and frozen as headwaySets are. `./dev calibrate` finds the values.
inline std::vector<std::pair<std::string, ForesightParameters>> foresightSets() {
    const ForesightParameters measured3{.relaxationTime = 0.15,
                                        .jamDensity = 5.51,
                                        .crowdFlow = 2.52,
                                        .creepSpeed = 0.259,
                                        .sideAwareness = 0.18,
                                        .wallCrowding = 1.59,
                                        .counterflowCrowding = 0.412,
                                        .followingTime = 1.81,
                                        .queueGap = 0.0442,
                                        .staggering = 0.504,
                                        .leaderTrust = 0.743,
                                        .packingDensity = 2.05,
                                        .packingPace = 0.167,
                                        .personalSpace = 0.186,
                                        .rearAwareness = 0.48,
                                        .courtesy = 6.32,
                                        .elbowRoom = 0.0853,
                                        .overtaking = 2.73,
                                        .passingDistance = 1.32,
                                        .dodging = 0.5,
                                        .rightDrift = 0.0564,
                                        .passingBehind = 1.2,
                                        .wallDistance = 0.616,
                                        .wallShyness = 0.961,
                                        .laneDensity = 2.82,
                                        .cornerMargin = 0.335,
                                        .laneShare = 0.684,
                                        .berth = 0.12,
                                        .bendSlowing = 0.0788,
                                        .bendCut = 0.917,
                                        .urgedDensity = 1.69,
                                        .urgedFollowing = 0.589,
                                        .stairSpacing = 0.66,
                                        .stairMargins = 0.3,
                                        .doorFlow = 1.9};
    ForesightParameters design2 = measured3;
    design2.jamDensity = 9.9;
    design2.crowdFlow = 1.8;
    design2.creepSpeed = 0.227;
    design2.sideAwareness = 1;
    design2.wallCrowding = 6.65;
    design2.counterflowCrowding = 0.446;
    design2.followingTime = 0.976;
    design2.queueGap = 0.0288;
    design2.staggering = 0.383;
    design2.leaderTrust = 0.0673;
    design2.packingDensity = 50;
    design2.packingPace = 0.12;
    design2.personalSpace = 0.173;
    design2.courtesy = 6.92;
    design2.elbowRoom = 0.116;
    design2.overtaking = 2.89;
    design2.passingDistance = 1.12;
    design2.dodging = 0.568;
    design2.rightDrift = 0.0629;
    design2.passingBehind = 0.607;
    design2.wallDistance = 0.693;
    design2.wallShyness = 1.58;
    design2.laneDensity = 3;
    design2.cornerMargin = 0.356;
    design2.laneShare = 0.768;
    design2.berth = 0.105;
    design2.bendSlowing = 0.0925;
    design2.bendCut = 1.19;
    design2.urgedDensity = 1;
    design2.urgedFollowing = 1;
    design2.stairSpacing = 1.25;
    design2.stairMargins = 0;
    design2.doorFlow = 1;
    return {{"measured-3", measured3}, {"design-2", design2}};
}

}  // namespace throng::detail
