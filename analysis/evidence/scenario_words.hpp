#pragma once

#include <string>
#include <vector>

#include "core/scenario/scenario.hpp"

// A scenario in words, for reports.

namespace throng::evidence {

std::string inWords(const Distribution& distribution, const char* unit);
std::string inWords(const Exit& exit);
std::string inWords(const Door& door);
std::string inWords(const Zone& zone);
std::string inWords(const SmokeSource& source);

/// Such as " on “first”", or nothing.
std::string onLevel(const std::string& level);

/// Such as "80 people" or "2 persons/m²".
std::string headCountOf(const CrowdSpec& crowd);

/// Where a crowd starts.
std::string whereaboutsOf(const CrowdSpec& crowd);

/// How it chooses among the exits, and which it knows.
std::string exitChoiceOf(const CrowdSpec& crowd);

/// A sentence on the floor, or one on the levels and on each stairwell, lift and refuge.
std::vector<std::string> floorInWords(const Scenario& scenario);

/// A sentence on the model and on each part.
std::vector<std::string> assumptionsOf(const Scenario& scenario);

}  // namespace throng::evidence
