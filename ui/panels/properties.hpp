#pragma once

#include "ui/panels/form.hpp"

namespace throng::gui {

/// Adds the fields of an item.
void fill(Form& form, const Scenario& scenario, Item item);

/// While this stays the same, so do the fields that `fill` adds, and a refresh of their values will do.
std::string buildOf(const Scenario& scenario, Item item);

}  // namespace throng::gui
