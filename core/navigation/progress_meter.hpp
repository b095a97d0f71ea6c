#pragma once

#include <algorithm>

#include "core/set_up.hpp"

namespace throng::detail {

/// Counts the items of one stage of finding routes, reports now and then, and throws SetUpStopped if asked.
class ProgressMeter {
public:
    /// The stage takes the whole from the share `from` to `to`. `options` must outlive this.
    ProgressMeter(const SetUpOptions& options, double from, double to, std::size_t items)
        : options_(&options), from_(from), to_(to), items_(static_cast<double>(items)) {}

    void count() {
        constexpr std::size_t kItemsPerReport = 256;
        if (done_++ % kItemsPerReport != 0) return;
        if (options_->onProgress)
            options_->onProgress(from_ + (to_ - from_) * std::min(1.0, static_cast<double>(done_) / items_));
        if (options_->stop.stop_requested()) throw SetUpStopped();
    }

private:
    const SetUpOptions* options_;
    double from_;
    double to_;
    double items_;
    std::size_t done_ = 0;
};

/// Of the work for a first goal, that of finding the turning points.
inline constexpr double kShareOfRoadmap = 0.1;

}  // namespace throng::detail
