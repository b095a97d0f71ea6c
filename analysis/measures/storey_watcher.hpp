#pragma once

#include <cmath>

#include "analysis/measures/measures.hpp"
#include "core/history/frame.hpp"
#include "core/history/record.hpp"

namespace throng::detail {

/// Notes how many of each storey's own people are still on it. Those who only pass its landing do not count.
class StoreyWatcher {
public:
    /// `record` must outlive this.
    explicit StoreyWatcher(const RunRecord& record);

    /// Takes every frame from the start.
    void add(const Frame& frame);

    [[nodiscard]] std::vector<StoreyMeasure> measures() const;

private:
    struct Home {
        std::uint32_t level = 0;
        std::uint32_t storey = 0;
        double safeAt = HUGE_VAL;  ///< out, or in a refuge
    };

    const RunRecord* record_;
    std::vector<Home> homes_;  ///< by id
    std::vector<StoreyMeasure> measures_;
    std::vector<bool> staying_;  ///< by storey: the latest frame has someone on it who never gets to safety
};

}  // namespace throng::detail
