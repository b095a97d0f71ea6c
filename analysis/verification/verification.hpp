#pragma once

#include <iosfwd>

#include "analysis/verification/check.hpp"

namespace throng::verification {

struct Finding {
    std::string name;
    std::string topic;
    Check check;

    /// "pass", "fail" or "not run".
    [[nodiscard]] const char* result() const;
};

/// The standards' cases by their numbers, and then the experiments.
std::vector<Case> allCases();

void writeCsv(std::ostream& out, const std::vector<Finding>& findings);

/// Such as "30 cases pass, 0 fail, and 2 were not run."
std::string tallyOf(const std::vector<Finding>& findings);

}  // namespace throng::verification
