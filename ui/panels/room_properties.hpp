#pragma once

#include "ui/panels/form.hpp"

namespace throng::gui {

/// A named room, with the people in it.
void fillSpace(Form& form, const Scenario& scenario, std::size_t room);

/// See buildOf.
std::string buildOfSpace(const Scenario& scenario, std::size_t room);

}  // namespace throng::gui
