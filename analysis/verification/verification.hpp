#pragma once

#include <iosfwd>

#include "analysis/verification/check.hpp"

namespace throng::verification {

struct Finding {
    std::string name;
    std::string topic;
    Check check;
    std::string fault;
    std::optional<Check> spoiled;  ///< with that fault, if it was tried

    /// It fails, or it passes on the spoiled model.
    [[nodiscard]] bool isBad() const;

    /// Empty unless it was tried.
    [[nodiscard]] std::string spoiledResult() const;

    /// "pass", "miss", "fail" or "not run".
    [[nodiscard]] const char* result() const;
};

/// The standards' cases by their numbers, and then the experiments.
std::vector<Case> allCases();

/// With `spoiledToo`, it is run once more with its fault.
Finding examine(const Case& one, const Subject& subject, bool spoiledToo);

/// The scenarios of all cases, as JSON by their names.
std::map<std::string, std::string> allScenarios();

void writeCsv(std::ostream& out, const std::vector<Finding>& findings);

/// Such as "Passed: 30. Known misses: 1. Failed: 0. Not run: 2."
std::string tallyOf(const std::vector<Finding>& findings);

}  // namespace throng::verification
