#pragma once

#include <cstdint>
#include <format>
#include <string>

namespace throng::detail {

/// Allowed values, both ends included.
struct Range {
    double min = 0;
    double max = 0;
    const char* unit = "";

    [[nodiscard]] bool contains(double value) const { return value >= min && value <= max; }

    [[nodiscard]] std::string refusal(double value) const {
        return std::format("{} is outside the allowed range of {} to {}{}{}", value, min, max,
                           *unit == '\0' ? "" : " ", unit);
    }
};

// docs/scenarios.md and resources/scenario.schema.json state these too.
inline constexpr Range kSpeedRange{0.05, 5, "m/s"};
inline constexpr Range kRadiusRange{0.05, 0.5, "m"};
inline constexpr Range kAspectRange{0.4, 1};
inline constexpr Range kUrgencyRange{0, 1};
inline constexpr double kUsualUrgency = 0.3;  ///< that of the people in the corridor experiments
inline constexpr Range kDelayRange{0, 86'400, "s"};
inline constexpr Range kDensityRange{0, 20, "persons/m²"};
inline constexpr Range kAreaPerPersonRange{0.05, 10'000, "m²"};
inline constexpr Range kFlowLimitRange{0.01, 1000, "persons/s"};
inline constexpr Range kRateRange{0.001, 10'000, "persons/s"};
inline constexpr Range kViaRadiusRange{0.3, 100, "m"};
inline constexpr Range kSpeedFactorRange{0.05, 1};
inline constexpr Range kWalkOnRange{0, 10, "m"};
inline constexpr Range kElevationRange{-10'000, 10'000, "m"};
inline constexpr Range kRiserRange{0.05, 0.3, "m"};
inline constexpr Range kTreadRange{0.1, 1, "m"};
inline constexpr Range kEscalatorSpeedRange{0.1, 1.5, "m/s"};
inline constexpr Range kLiftCapacityRange{1, 100, "persons"};
inline constexpr Range kLiftSpeedRange{0.05, 20, "m/s"};
inline constexpr Range kLiftAccelerationRange{0.05, 10, "m/s²"};
inline constexpr Range kLiftTimeRange{0, 60, "s"};
inline constexpr Range kGroupSizeRange{1, 50, "persons"};
inline constexpr Range kSliceHeightRange{0, 100, "m"};
inline constexpr Range kExtinctionRange{0, 1000, "/m"};
inline constexpr Range kPpmRange{0, 1e6, "ppm"};
inline constexpr Range kPercentRange{0, 100, "%"};
inline constexpr Range kTemperatureRange{-50, 2000, "°C"};
inline constexpr Range kVisibilityRange{0.1, 30, "m"};
inline constexpr Range kVisibilityFactorRange{1, 10};
inline constexpr Range kDoseRange{0.001, 10};
inline constexpr Range kPictureWidthRange{0.1, 50'000, "m"};

/// An exit that is this close to a wall lies on it. In metres.
inline constexpr double kOnWall = 0.05;

/// The thickest wall that a door or exit opens. In metres.
inline constexpr double kThickestWall = 2;

/// Positions are floats around the plan's centre; at this size they still resolve a quarter of a millimetre.
inline constexpr double kLargestExtent = 5000;
inline constexpr double kLargestCoordinate = 1e8;
inline constexpr std::int64_t kMostPeople = 5'000'000;
inline constexpr std::size_t kMostVertices = 500'000;
inline constexpr std::size_t kMostDrawnVertices = 50'000;  ///< of a drawing in which walls are to be found
inline constexpr std::size_t kMostExits = 1000;
inline constexpr std::size_t kMostDoors = 5000;
inline constexpr std::size_t kMostRooms = 5000;
inline constexpr std::size_t kMostGauges = 100;  ///< lines, and as many areas
inline constexpr std::size_t kMostZones = 100;
inline constexpr std::size_t kMostLevels = 1000;  ///< landings count
inline constexpr std::size_t kMostFlights = 2000;
inline constexpr std::size_t kMostLifts = 100;
inline constexpr std::size_t kMostLiftStops = 5000;  ///< of all lifts
inline constexpr std::size_t kMostRefuges = 1000;
inline constexpr std::size_t kMostVias = 100;  ///< of one crowd
inline constexpr std::size_t kMostCrowds = 10'000;
inline constexpr std::size_t kMostProfiles = 1000;
inline constexpr std::size_t kMostSmokeSources = 1000;
inline constexpr std::uintmax_t kLargestFile = 100'000'000;
inline constexpr std::int64_t kLongestListOfObjects = 50'000;
inline constexpr int kDeepestNesting = 32;

}  // namespace throng::detail
