#pragma once

#include "ui/panels/form.hpp"

// The fields of a value that is drawn for each person.

namespace throng::gui {

struct Attribute {
    const char* label;
    detail::Range possible;
    double step;
    const char* tip;
};

inline constexpr Attribute kSpeedAttribute{"Speed", detail::kSpeedRange, 0.05, "When walking freely"};
inline constexpr Attribute kRadiusAttribute{"Radius", detail::kRadiusRange, 0.01, "Of a body"};
inline constexpr Attribute kDelayAttribute{"Delay", detail::kDelayRange, 1,
                                           "The time that people stand before they start"};
inline constexpr Attribute kSpeedUpAttribute{"Speed up stairs", detail::kSpeedRange, 0.05,
                                             "Along the slope of stairs and ramps"};
inline constexpr Attribute kSpeedDownAttribute{"Speed down stairs", detail::kSpeedRange, 0.05,
                                               "Along the slope of stairs and ramps"};
inline constexpr Attribute kGroupAttribute{"Group size", detail::kGroupSizeRange, 1,
                                           "A group keeps together, and waits for its slowest"};

// What a value starts from when it is first given.
inline constexpr double kFirstStairSpeed = 0.7;
inline constexpr double kFirstGroupSize = 2;

double inHundredths(double value);

void fillSpread(Form& form, const Scenario& scenario, const Attribute& attribute,
                const Access<Distribution>& reach);

/// See buildOf.
std::size_t buildOfSpread(const std::optional<Distribution>& given);

}  // namespace throng::gui
