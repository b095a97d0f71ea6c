#pragma once

#include "ui/panels/form.hpp"

namespace throng::gui {

void fillCrowd(Form& form, const Scenario& scenario, std::size_t crowd);

/// Only its count or density.
void fillHeadCount(Form& form, const Scenario& scenario, std::size_t crowd);

/// See buildOf.
std::string buildOfCrowd(const Scenario& scenario, std::size_t crowd);

}  // namespace throng::gui
