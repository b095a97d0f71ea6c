#pragma once

#include "ui/panels/form.hpp"

namespace throng::gui {

/// Of a crowd or a profile: the exit that its people take or their shares, and the exits that they know.
void fillExitChoice(Form& form, const Scenario& scenario, Item people);

/// See buildOf.
std::string buildOfExitChoice(const Scenario& scenario, Item people);

}  // namespace throng::gui
