#pragma once

#include "ui/panels/form.hpp"

namespace throng::gui {

/// The fields of an item, or those that several share.
Form formOf(const Scenario& scenario, const Selection& selection);

/// While this stays the same, so do the fields of `formOf`, and a refresh of their values will do.
std::string buildOf(const Scenario& scenario, const Selection& selection);

}  // namespace throng::gui
