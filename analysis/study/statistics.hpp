#pragma once

#include <optional>
#include <span>
#include <vector>

namespace throng::study {

/// The mean and spread of values that come one at a time (Welford 1962).
class Moments {
public:
    void add(double value) {
        const double step = value - mean_;
        mean_ += step / static_cast<double>(++count_);
        squares_ += step * (value - mean_);
    }

    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] double mean() const { return mean_; }

    /// Of the sample, with n - 1. Needs two values.
    [[nodiscard]] double deviation() const;

private:
    std::size_t count_ = 0;
    double mean_ = 0;
    double squares_ = 0;
};

/// A mean, with half the width of its confidence interval by Student's t. One value gives no interval.
struct Estimate {
    double mean = 0;
    std::optional<double> margin;

    [[nodiscard]] std::optional<double> low() const {
        return margin ? std::optional(mean - *margin) : margin;
    }
    [[nodiscard]] std::optional<double> high() const {
        return margin ? std::optional(mean + *margin) : margin;
    }
};

inline constexpr double kErrorRate = 0.05;

/// The interval misses the true mean with the probability `errorRate`.
Estimate estimateOf(const Moments& values, double errorRate = kErrorRate);

/// Of the two-sided test that the true mean is zero. A deviation under `resolution` counts as that, since a
/// few coarse values may agree by chance. Needs two values.
double pValueOf(const Moments& values, double resolution);

/// The greatest p-value that counts as a discovery, so that at most `rate` of the discoveries are expected to
/// be false (Benjamini and Hochberg 1995). Negative if there is none.
double discoveryThreshold(std::vector<double> pValues, double rate = kErrorRate);

/// The mean is known well enough once its interval is within this share of it.
inline constexpr double kWantedPrecision = 0.02;
inline constexpr int kFewestRuns = 10;
inline constexpr int kRunsForPercentile = 50;

/// The least that is above 95 % of the values, as the IMO has it. Needs one or more.
inline double percentile95Of(std::span<const double> sorted) {
    return sorted[95 * sorted.size() / 100];
}

struct TimeSummary {
    Estimate mean;
    std::optional<double> deviation;
    double least = 0;
    double greatest = 0;
    double percentile95 = 0;
    int runsNeeded = kFewestRuns;  ///< for kWantedPrecision, if the deviation stays as it is
};

/// Needs one time or more.
TimeSummary summariseTimes(std::vector<double> times);

}  // namespace throng::study
