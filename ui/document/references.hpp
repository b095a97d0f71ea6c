#pragma once

#include <functional>
#include <string>

#include "core/scenario/scenario.hpp"

// Changes to parts that other parts name.

namespace throng::gui {

/// Its crowds follow. A name that is empty or taken is refused, since they would end up elsewhere.
void renameRoom(Scenario& scenario, std::size_t index, const std::string& name);

/// Crowds that are sent to it follow.
void renameExit(Scenario& scenario, std::size_t index, const std::string& name);
void renameRefuge(Scenario& scenario, std::size_t index, const std::string& name);

/// The exits that are reserved for it follow.
void renameCrowd(Scenario& scenario, std::size_t index, const std::string& name);

/// An exit that was reserved for these alone keeps their names, as a problem, lest it open to all unnoticed.
void removeCrowds(Scenario& scenario, const std::function<bool(const CrowdSpec&)>& isRemoved);

/// Lets the copy of a crowd take the exits that are reserved for the original.
void shareReservedExits(Scenario& scenario, const std::string& original, const std::string& copy);

}  // namespace throng::gui
