#pragma once

#include <array>

#include "analysis/study/study.hpp"

// A study in words, the same for the terminal, the report and the window.

namespace throng::study {

struct Findings {
    std::string headline;
    std::vector<std::string> details;
    std::vector<Problem> cautions;  ///< whole sentences, without a place
};

Findings findingsOf(const Study& study);

inline constexpr std::array kTableHeadings{"Rank",
                                           "Layout",
                                           "Complete runs",
                                           "Mean (s)",
                                           "Deviation (s)",
                                           "Range (s)",
                                           "95th percentile (s)",
                                           "Against the first (s)",
                                           "95 % interval (s)"};

/// A layout's cells under kTableHeadings.
std::array<std::string, kTableHeadings.size()> tableRowOf(const Study& study, std::size_t layout);

/// A difference in seconds, and its interval; a dash where there is none.
std::string gapText(const std::optional<Estimate>& gap);
std::string intervalText(const std::optional<Estimate>& gap);

/// "best", "tie", "people left inside", or nothing.
std::string standingOf(const Study& study, std::size_t layout);

}  // namespace throng::study
