#include "core/environment/air.hpp"

#include <algorithm>
#include <cmath>

namespace throng::detail {
namespace {

constexpr double kSecondsPerMinute = 60;

}  // namespace

Air worseOf(Air air, const Air& other) {
    for (const auto member : kAirMembers) {
        const std::optional<double>& theirs = other.*member;
        if (!theirs) continue;
        const double ours = (air.*member).value_or(*theirs);
        air.*member = member == &Air::o2Percent ? std::min(ours, *theirs) : std::max(ours, *theirs);
    }
    return air;
}

bool isUntenable(const Air& air, const Tenability& limits) {
    return (air.extinction && *air.extinction >= extinctionLimit(limits)) ||
           (air.temperature && *air.temperature >= limits.temperature);
}

double speedFactorIn(const Air& air) {
    return std::clamp(1 - 0.057 / 0.706 * air.extinction.value_or(0), 0.1, 1.0);
}

std::optional<double> gasDoseRate(const Air& air) {
    if (!air.coPpm && !air.o2Percent) return {};
    double perMinute = 0;
    if (const double co = air.coPpm.value_or(0); co > 0) {
        const double co2 = air.co2Percent.value_or(0);
        const double hyperventilation = co2 > 0 ? std::exp(0.1903 * co2 + 2.0004) / 7.1 : 1;
        perMinute += 2.764e-5 * std::pow(co, 1.036) * hyperventilation;
    }
    if (air.o2Percent && *air.o2Percent < 20) perMinute += std::exp(0.54 * (20.9 - *air.o2Percent) - 8.13);
    return perMinute / kSecondsPerMinute;
}

std::optional<double> heatDoseRate(const Air& air) {
    if (!air.temperature) return {};
    return std::pow(std::max(*air.temperature, 0.0), 3.4) / 5e7 / kSecondsPerMinute;
}

}  // namespace throng::detail
