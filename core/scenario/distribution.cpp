#include "core/scenario/distribution.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace throng::detail {
namespace {

/// A normal distribution of the value or of its logarithm.
struct Bell {
    double centre = 0;
    double spread = 0;
    bool logarithmic = false;
    std::optional<double> min;
    std::optional<double> max;

    [[nodiscard]] double valueAt(double deviations) const {
        const double value = centre + spread * deviations;
        return logarithmic ? std::exp(value) : value;
    }

    [[nodiscard]] double shareBelow(double value) const {
        const double deviations = ((logarithmic ? std::log(value) : value) - centre) / spread;
        return std::erfc(-deviations / std::numbers::sqrt2) / 2;
    }
};

std::optional<Bell> asBell(const Distribution& distribution) {
    if (const auto* normal = std::get_if<Normal>(&distribution)) {
        return Bell{normal->mean, normal->sd, false, normal->min, normal->max};
    }
    if (const auto* log = std::get_if<LogNormal>(&distribution)) {
        return Bell{log->mu, log->sigma, true, log->min, log->max};
    }
    return {};
}

// Marsaglia's polar method.
double standardNormal(Random& random) {
    const Point point = random.inDisc();
    return point.x() * std::sqrt(-2 * std::log(point.squaredNorm()) / point.squaredNorm());
}

std::optional<std::string> flawInBell(const Bell& bell, const Range& support, const Range& possible) {
    // Below this share the bounds, not the stated parameters, would shape the values.
    constexpr double kLeastShare = 0.01;
    if (!std::isfinite(bell.spread) || bell.spread < 0) {
        return std::format("{} is {}, but must be 0 or more", bell.logarithmic ? "sigma" : "sd", bell.spread);
    }
    if (!possible.contains(bell.valueAt(0))) {
        return (bell.logarithmic ? "mu is of the logarithm: the median exp(mu) = " : "the mean ") +
               possible.refusal(bell.valueAt(0));
    }
    const bool drawable = bell.spread == 0
                              ? support.contains(bell.valueAt(0))
                              : bell.shareBelow(support.max) - bell.shareBelow(support.min) >= kLeastShare;
    if (drawable) return {};
    return std::format("less than 1 % of this distribution lies between {} and {} {}", support.min,
                       support.max, possible.unit);
}

}  // namespace

Range supportOf(const Distribution& distribution, const Range& possible) {
    if (const auto bell = asBell(distribution)) {
        return {std::max(possible.min, bell->min.value_or(possible.min)),
                std::min(possible.max, bell->max.value_or(possible.max))};
    }
    if (const auto* uniform = std::get_if<Uniform>(&distribution)) return {uniform->min, uniform->max};
    return {std::get<double>(distribution), std::get<double>(distribution)};
}

std::optional<std::string> flawIn(const Distribution& distribution, const Range& possible) {
    const Range support = supportOf(distribution, possible);
    for (const double bound : {support.min, support.max}) {
        if (!possible.contains(bound)) return possible.refusal(bound);
    }
    if (support.min > support.max) return std::format("min {} is above max {}", support.min, support.max);
    if (const auto bell = asBell(distribution)) return flawInBell(*bell, support, possible);
    return {};
}

double draw(const Distribution& distribution, const Range& possible, Random random) {
    const Range support = supportOf(distribution, possible);
    const auto bell = asBell(distribution);
    if (!bell) return std::lerp(support.min, support.max, random.uniform());
    while (true) {
        const double value = bell->valueAt(standardNormal(random));
        if (support.contains(value)) return value;
    }
}

}  // namespace throng::detail
