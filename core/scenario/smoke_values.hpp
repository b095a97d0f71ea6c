#pragma once

#include <array>

#include "core/scenario/json_values.hpp"
#include "core/scenario/scenario.hpp"
#include "core/scenario/value_checks.hpp"

// The keys `smoke` and `tenability`.

namespace throng::detail {

template <typename Member>
struct NumberKey {
    const char* key;
    Member member;
    Range range;
};

inline constexpr auto kAirKeys = std::to_array<NumberKey<std::optional<double> SmokeSource::*>>(
    {{"extinction", &SmokeSource::extinction, kExtinctionRange},
     {"co_ppm", &SmokeSource::coPpm, kPpmRange},
     {"co2_percent", &SmokeSource::co2Percent, kPercentRange},
     {"o2_percent", &SmokeSource::o2Percent, kPercentRange},
     {"temperature_c", &SmokeSource::temperature, kTemperatureRange}});

inline constexpr auto kTenabilityKeys = std::to_array<NumberKey<double Tenability::*>>(
    {{"visibility_m", &Tenability::visibility, kVisibilityRange},
     {"visibility_factor", &Tenability::visibilityFactor, kVisibilityFactorRange},
     {"temperature_c", &Tenability::temperature, kTemperatureRange},
     {"fed", &Tenability::dose, kDoseRange}});

void readSmoke(const JsonNode& root, Sources& sources, Scenario& scenario);

/// It opens no file, so that a history is read whole where its slices are gone.
void checkSmoke(const Scenario& scenario, ValueChecks& checks);

}  // namespace throng::detail
