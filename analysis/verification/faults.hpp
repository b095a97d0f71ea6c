#pragma once

#include "analysis/verification/subject.hpp"

// Some set parameters of the default model, and so spoil no other.

namespace throng::verification::faults {

Fault tooSlow();
Fault sluggish();
Fault oneSpeed();
Fault slowInTheEast();
Fault noStairSpeeds();
Fault stairsLikeFloors();
Fault narrowStairs();
Fault slowEscalators();
Fault overfullLifts();
Fault noWheelchairs();

Fault noBodies();
Fault noWalls();
Fault cuttingCorners();
Fault scrapingWalls();
Fault noForesight();
Fault noUrgency();
Fault noGroups();
Fault allExitsAlike();

Fault nearestExitOnly();
Fault oneGoal();
Fault exitsNeverClose();
Fault noViaPoints();

}  // namespace throng::verification::faults
