#pragma once

#include "analysis/study/study.hpp"

namespace throng::study {

/// Warnings of runs that differ only in their numbers.
struct RunWarning {
    std::string pattern;  ///< what they share
    std::size_t runs = 0;
    std::size_t outOf = 0;
    std::uint64_t seed = 0;  ///< the first that has one
    std::string text;        ///< on that seed

    /// Such as "in 12 of 20 runs, such as seed 3: 43 people found no room on arriving".
    [[nodiscard]] std::string line() const;
};

/// Every warning of a layout's runs, and of its `fresh` ones too if they are given, in order of appearance.
/// Those that are known before any run are in `layout.warnings`, and are left out here.
std::vector<RunWarning> runWarningsOf(const Layout& layout, const Ensemble& ensemble,
                                      const Ensemble* fresh = nullptr);

/// Sentences on those of all layouts.
std::vector<std::string> runCautionsOf(const Study& study);

}  // namespace throng::study
