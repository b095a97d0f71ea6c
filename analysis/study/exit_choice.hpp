#pragma once

#include "core/scenario/scenario.hpp"

namespace throng::study {

/// Those who took the nearest exit take the quickest.
Scenario withQuickestExits(Scenario scenario);

/// Whether people who take their nearest exit queue much longer than if they shared the exits by width. Then
/// losing an exit that they hardly use seems to cost nothing. Throws InputError.
bool nearestIsPoorChoice(const Scenario& scenario);

}  // namespace throng::study
