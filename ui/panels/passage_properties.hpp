#pragma once

#include "ui/panels/form.hpp"

namespace throng::gui {

// The settings of what lies on people's way: what an exit or door lets through, zones, and a crowd's via
// points.

void fillExitFlowLimit(Form& form, std::size_t exit);
void fillExitControls(Form& form, const Scenario& scenario, std::size_t exit);

/// Those that an exit can be reserved for: all crowds, and any other name that it has.
std::vector<std::string> crowdNamesFor(const Scenario& scenario, std::size_t exit);

void fillDoorControls(Form& form, const Scenario& scenario, std::size_t door);

/// Both ways, and then each of the two.
QStringList directionsOf(const Door& door);

void fillZone(Form& form, const Scenario& scenario, std::size_t zone);
void fillViaCount(Form& form, std::size_t crowd);
void fillVias(Form& form, const Scenario& scenario, std::size_t crowd);

}  // namespace throng::gui
