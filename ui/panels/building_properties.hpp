#pragma once

#include "ui/panels/form.hpp"

// The settings of levels, stairs, lifts and refuges.

namespace throng::gui {

void fillLevel(Form& form, std::size_t level);
void fillFlight(Form& form, const Scenario& scenario, std::size_t flight);
void fillLift(Form& form, const Scenario& scenario, Item item);
void fillRefuge(Form& form, std::size_t refuge);

QStringList levelNamesOf(const Scenario& scenario);

/// A choice among the levels for the name that `reach` gives.
void fillLevelChoice(Form& form, const Scenario& scenario, const QString& label, auto reach) {
    form.choice(label, levelNamesOf(scenario),
                {[=](const Scenario& s) {
                     const auto level = detail::findLevel(s, reach(s));
                     return level ? static_cast<int>(*level) : -1;
                 },
                 [=](Scenario& s, int level) { reach(s) = s.levels[level].name; }});
}

/// See buildOf.
std::string buildOfBuilding(const Scenario& scenario, Item item);

}  // namespace throng::gui
