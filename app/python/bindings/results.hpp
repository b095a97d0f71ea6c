#pragma once

#include <filesystem>

#include "analysis/export/tables.hpp"
#include "analysis/fields/accumulator.hpp"

namespace throng::python {

/// Of a run, or of an analysis of a history or tracks.
struct Result {
    Analysis analysis;
    SummaryExtras extras;
    std::filesystem::path history;
    std::vector<Problem> warnings;  ///< that have not been issued yet
    bool isOfHistory = false;
};

}  // namespace throng::python
