#pragma once

#include "ui/panels/form.hpp"

namespace throng::gui {

// The settings of what lies on people's way: when an exit is open, zones, and a crowd's via points.

void fillExitTimes(Form& form, std::size_t exit);
void fillZone(Form& form, const Scenario& scenario, std::size_t zone);
void fillViaCount(Form& form, std::size_t crowd);
void fillVias(Form& form, const Scenario& scenario, std::size_t crowd);

}  // namespace throng::gui
