#pragma once

#include <functional>
#include <string>

#include "core/scenario/scenario.hpp"

// Changes to parts that other parts name.

namespace throng::gui {

/// Its crowds follow. A name that is empty or taken is refused, since they would end up elsewhere.
void renameRoom(Scenario& scenario, std::size_t index, const std::string& name);

/// Crowds and profiles that are sent to it, know it or give it a share follow.
void renameExit(Scenario& scenario, std::size_t index, const std::string& name);
void renameRefuge(Scenario& scenario, std::size_t index, const std::string& name);

/// Nobody knows them any more, and their shares go to the other exits in proportion. Where no other exit has
/// a share, they keep theirs, as a problem for the user to settle.
void removeExits(Scenario& scenario, const std::function<bool(const Exit&)>& isRemoved);

/// The smoke on it follows, unless another level or stair has the name.
void renameFlight(Scenario& scenario, std::size_t index, const std::string& name);

/// With the smoke on it.
void removeFlight(Scenario& scenario, std::size_t index);

/// The exits that are reserved for it follow.
void renameCrowd(Scenario& scenario, std::size_t index, const std::string& name);

/// An exit that was reserved for these alone keeps their names, as a problem, lest it open to all unnoticed.
void removeCrowds(Scenario& scenario, const std::function<bool(const CrowdSpec&)>& isRemoved);

/// Lets the copy of a crowd take the exits that are reserved for the original.
void shareReservedExits(Scenario& scenario, const std::string& original, const std::string& copy);

}  // namespace throng::gui
