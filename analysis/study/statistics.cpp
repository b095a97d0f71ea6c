#include "analysis/study/statistics.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <map>

namespace throng::study {
namespace {

using boost::math::policies::policy;
using StudentsT =
    boost::math::students_t_distribution<double, policy<boost::math::policies::promote_double<false>>>;

/// Half the width of the interval of a mean of `count` values, in their deviations.
double marginFactor(std::size_t count, double errorRate) {
    thread_local std::map<std::pair<std::size_t, double>, double> known;  // a map asks for every cell
    const auto [entry, added] = known.try_emplace({count, errorRate});
    const auto n = static_cast<double>(count);
    if (added) entry->second = quantile(complement(StudentsT(n - 1), errorRate / 2)) / std::sqrt(n);
    return entry->second;
}

int runsNeededFor(double mean, double deviation) {
    const double allowed = kWantedPrecision * mean;
    if (deviation == 0) return kFewestRuns;
    // The normal distribution's answer is a lower bound, and at most a few runs short.
    int runs = std::max(kFewestRuns, static_cast<int>(std::pow(1.959 * deviation / allowed, 2)));
    while (marginFactor(runs, kErrorRate) * deviation > allowed) ++runs;
    return runs;
}

}  // namespace

double Moments::deviation() const {
    return std::sqrt(squares_ / static_cast<double>(count_ - 1));
}

Estimate estimateOf(const Moments& values, double errorRate) {
    if (values.count() < 2) return {values.mean()};
    return {values.mean(), marginFactor(values.count(), errorRate) * values.deviation()};
}

double pValueOf(const Moments& values, double resolution) {
    const auto n = static_cast<double>(values.count());
    const double t = std::abs(values.mean()) * std::sqrt(n) / std::max(values.deviation(), resolution);
    return 2 * cdf(complement(StudentsT(n - 1), t));
}

double discoveryThreshold(std::vector<double> pValues, double rate) {
    std::ranges::sort(pValues);
    for (std::size_t rank = pValues.size(); rank > 0; --rank) {
        if (pValues[rank - 1] * static_cast<double>(pValues.size()) <= rate * static_cast<double>(rank))
            return pValues[rank - 1];
    }
    return -1;
}

TimeSummary summariseTimes(std::vector<double> times) {
    std::ranges::sort(times);
    Moments moments;
    for (const double time : times) moments.add(time);
    TimeSummary summary{.mean = estimateOf(moments),
                        .least = times.front(),
                        .greatest = times.back(),
                        .percentile95 = percentile95Of(times)};
    if (times.size() < 2) return summary;
    summary.deviation = moments.deviation();
    summary.runsNeeded = runsNeededFor(moments.mean(), moments.deviation());
    return summary;
}

}  // namespace throng::study
