#pragma once

#include "ui/panels/form.hpp"

namespace throng::gui {

/// How a crowd's size is given.
enum class Counting : std::uint8_t { HeadCount, Density, AreaPerPerson };

/// In the order of Counting.
QStringList countingNames();

Counting countingOf(const CrowdSpec& crowd);

/// Keeps about the same number of people.
void setCounting(Scenario& scenario, std::size_t index, Counting counting);

void fillCrowd(Form& form, const Scenario& scenario, std::size_t crowd);

/// Only the number that gives its size.
void fillHeadCount(Form& form, const Scenario& scenario, std::size_t crowd);

/// See buildOf.
std::string buildOfCrowd(const Scenario& scenario, std::size_t crowd);

/// The same for the place where it starts, which several crowds do not share.
std::string buildOfStart(const Scenario& scenario, std::size_t crowd);

}  // namespace throng::gui
