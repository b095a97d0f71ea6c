#pragma once

#include "ui/panels/form.hpp"

namespace throng::gui {

/// The choice of model, and each of its options and parameters.
void fillModel(Form& form, const Scenario& scenario);

}  // namespace throng::gui
