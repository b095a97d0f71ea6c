#pragma once

#include "ui/panels/form.hpp"

namespace throng::gui {

void fillSmoke(Form& form, const Scenario& scenario, std::size_t source);

/// The scenario's times of detection and alarm, and its limits.
void fillFire(Form& form);

/// See buildOf.
std::string buildOfSmoke(const Scenario& scenario, std::size_t source);

}  // namespace throng::gui
