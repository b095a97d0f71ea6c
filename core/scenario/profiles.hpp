#pragma once

#include <vector>

#include "core/scenario/scenario.hpp"

namespace throng::detail {

/// A pre-travel time of PD 7974-6. Scenarios store only its name, so none may change.
struct Preset {
    Profile profile;
    bool isLowerBound = false;  ///< the standard only says that people take longer than this
};

const std::vector<Preset>& presets();

/// The scenario's own, or else a preset in any letter case. Null if there is neither.
const Profile* findProfile(const std::vector<Profile>& own, const std::string& name);

/// The preset that gives a crowd its delay: the one that it names, or else the first with just that delay. Or
/// null.
const Preset* presetOf(const CrowdSpec& crowd);

/// Replaces what the profile gives. A mobility brings its own size and speed.
void applyProfile(const Profile& profile, CrowdSpec& crowd);

/// Presets that are only a lower bound, and defaults that hide a profile's values, as those of a saved crowd
/// do.
std::vector<Problem> doubtsOnProfiles(const Scenario& scenario);

}  // namespace throng::detail
