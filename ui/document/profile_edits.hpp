#pragma once

#include <functional>

#include "ui/document/item.hpp"

// Changes to profiles. A crowd holds the values that its profile gives. As in a saved file, a value is the
// crowd's own where it differs from those.

namespace throng::gui {

/// One that gives nothing yet.
Item addProfile(Scenario& scenario);

/// Its crowds follow. A name that is empty, taken or a preset's is refused.
void renameProfile(Scenario& scenario, std::size_t index, const std::string& name);

/// Calls `edit`, and passes what that has changed in the profile on to its crowds, where they have no value
/// of their own.
void editProfile(Scenario& scenario, std::size_t index, const std::function<void()>& edit);

/// Its crowds keep their values.
void removeProfile(Scenario& scenario, std::size_t index);

/// The crowd loses what its old profile gave, and takes all that the new one gives. An empty name is none.
void setProfile(Scenario& scenario, std::size_t crowd, const std::string& name);

/// A crowd with the usual values, and over them those of this one's profile.
CrowdSpec inheritedBy(const Scenario& scenario, const CrowdSpec& crowd);

}  // namespace throng::gui
