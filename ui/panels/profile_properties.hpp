#pragma once

#include "ui/panels/form.hpp"

namespace throng::gui {

void fillProfile(Form& form, const Scenario& scenario, std::size_t profile);

/// Which profile or preset a crowd has, with its source.
void fillProfileChoice(Form& form, const Scenario& scenario, std::size_t crowd);

/// See buildOf.
std::string buildOfProfile(const Scenario& scenario, std::size_t profile);

}  // namespace throng::gui
