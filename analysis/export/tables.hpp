#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "analysis/fields/fields.hpp"
#include "analysis/measures/measures.hpp"
#include "core/history/record.hpp"

namespace throng {

// docs/outputs.md describes these files.

void writePeopleCsv(std::ostream& out, const RunRecord& record);
void writeFieldsCsv(std::ostream& out, const Fields& fields);
void writeCurvesCsv(std::ostream& out, const RunRecord& record);

/// A row for each crossing, and one for each area and frame.
void writeLinesCsv(std::ostream& out, const RunRecord& record, const Measures& measures);
void writeAreasCsv(std::ostream& out, const Measures& measures);

/// A row for each exit, door, stair and lift; one for each room; and one for each storey.
void writeDoorsCsv(std::ostream& out, const Measures& measures);
void writeRoomsCsv(std::ostream& out, const Measures& measures);
void writeLevelsCsv(std::ostream& out, const Measures& measures);

struct SummaryExtras {
    std::optional<double> stepTime;     ///< wall-clock seconds; known only to whoever ran the simulation
    std::optional<std::size_t> frames;  ///< in the history
    const Measures* measures = nullptr;
    std::optional<std::vector<std::string>> optionalFiles;  ///< the images and tables that lie beside it
};

void writeSummaryJson(std::ostream& out, const RunRecord& record, const Fields& fields,
                      const SummaryExtras& extras = {});

}  // namespace throng
