#include "analysis/hydraulic/pre_travel.hpp"

#include <boost/math/distributions/normal.hpp>

#include "analysis/hydraulic/handbook.hpp"
#include "core/scenario/distribution.hpp"

namespace throng::detail {
namespace {

double quantileOfCutBell(double centre, double spread, double min, double max, double share) {
    if (spread == 0) return centre;
    const boost::math::normal bell(centre, spread);
    return quantile(bell, std::lerp(cdf(bell, min), cdf(bell, max), share));
}

double quantileOfDelay(const Distribution& delay, double share) {
    const Range support = supportOf(delay, kDelayRange);
    if (const auto* normal = std::get_if<Normal>(&delay))
        return quantileOfCutBell(normal->mean, normal->sd, support.min, support.max, share);
    if (const auto* log = std::get_if<LogNormal>(&delay))
        return std::exp(
            quantileOfCutBell(log->mu, log->sigma, std::log(support.min), std::log(support.max), share));
    return std::lerp(support.min, support.max, share);
}

}  // namespace

PreTravel preTravelOf(const CrowdSpec& crowd, std::size_t people) {
    const double arriving = crowd.rate && people > 0 ? static_cast<double>(people - 1) / *crowd.rate : 0;
    return {handbook::rounded(quantileOfDelay(crowd.delay, 0.01), 1),
            handbook::rounded(quantileOfDelay(crowd.delay, 0.99) + arriving, 1)};
}

}  // namespace throng::detail
