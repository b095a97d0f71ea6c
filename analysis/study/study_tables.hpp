#pragma once

#include <iosfwd>

#include "analysis/study/study.hpp"

// docs/studies.md describes these files.

namespace throng::study {

/// Those of the search, or with `fresh` those of the finalists.
void writeRunsCsv(std::ostream& out, const Study& study, bool fresh);
void writeLayoutsCsv(std::ostream& out, const Study& study);
void writeLevelsCsv(std::ostream& out, const Study& study);
void writePlacesCsv(std::ostream& out, const Study& study);
void writeDifferenceCsv(std::ostream& out, const Grid& grid, const std::vector<Difference>& differences);
void writeVerdictJson(std::ostream& out, const Study& study);

}  // namespace throng::study
