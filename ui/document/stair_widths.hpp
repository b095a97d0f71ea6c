#pragma once

#include <stop_token>

#include "analysis/study/stair_widener.hpp"
#include "ui/document/item.hpp"

namespace throng::gui {

/// With this width for every flight in the stairwells of `flights`. It takes as long as checking the scenario
/// a few times. Throws InputError if the scenario cannot run, or if a stairwell does not fit, and then names
/// a width that does.
study::WidenedStair withStairWidth(const Scenario& scenario, const std::vector<Item>& flights, double width,
                                   const std::stop_token& stop = {});

}  // namespace throng::gui
