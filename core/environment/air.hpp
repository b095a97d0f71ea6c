#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "core/scenario/scenario.hpp"

namespace throng::detail {

/// What smoke data say of one place and time. What they do not give is unknown, which is not the same as
/// clean.
struct Air {
    std::optional<double> extinction;  ///< per metre
    std::optional<double> coPpm;
    std::optional<double> co2Percent;
    std::optional<double> o2Percent;
    std::optional<double> temperature;  ///< °C

    [[nodiscard]] bool isKnown() const {
        return extinction || coPpm || co2Percent || o2Percent || temperature;
    }

    bool operator==(const Air&) const = default;
};

enum class AirQuantity : std::uint8_t { Extinction, CarbonMonoxide, CarbonDioxide, Oxygen, Temperature };

/// In the order of AirQuantity.
inline constexpr std::array kAirMembers{&Air::extinction, &Air::coPpm, &Air::co2Percent, &Air::o2Percent,
                                        &Air::temperature};
inline constexpr std::array kAirNames{"extinction", "CO", "CO2", "O2", "temperature"};

/// The worse of each quantity: the less oxygen, and the more of the others.
Air worseOf(Air air, const Air& other);

/// The extinction at which visibility is down to its limit.
inline double extinctionLimit(const Tenability& limits) {
    return limits.visibilityFactor / limits.visibility;
}

/// By visibility or temperature. What is unknown passes no limit.
bool isUntenable(const Air& air, const Tenability& limits);

/// On free speed, after Frantzich and Nilsson (2003).
double speedFactorIn(const Air& air);

/// Purser's fractional effective dose for each second. Nothing if both CO and O2 are unknown.
std::optional<double> gasDoseRate(const Air& air);

/// The same of convected heat, for someone lightly clothed.
std::optional<double> heatDoseRate(const Air& air);

}  // namespace throng::detail
