#pragma once

#include <array>
#include <utility>

#include "analysis/export/output_folder.hpp"
#include "analysis/export/tables.hpp"
#include "analysis/fields/accumulator.hpp"

// The files that a run or an analysis of tracks ends with.

namespace throng::detail {

/// The maps of `run` and `analyze`, with the option that each needs, if any.
inline constexpr auto kImages = std::to_array<std::pair<const char*, bool FieldOptions::*>>(
    {{"direction", nullptr},
     {"density", nullptr},
     {"time_to_exit", nullptr},
     {"overlap", &FieldOptions::diagnostics},
     {"stuck_s", &FieldOptions::diagnostics},
     {"psi6", &FieldOptions::diagnostics},
     {"voronoi_density", &FieldOptions::voronoi},
     {"peak_density", &FieldOptions::crowding},
     {"level_of_service", &FieldOptions::crowding},
     {"time_above_s", &FieldOptions::crowding},
     {"pressure", &FieldOptions::crowding}});

/// Those that a scenario with smoke adds.
inline constexpr std::array kSmokeImages{"aset", "last_occupied", "margin"};

struct TableFile {
    std::string name;
    std::function<void(std::ostream&)> write;
    bool applies = true;  ///< else it has no rows, and is left out of a folder
};

/// They refer to `analysis`.
std::vector<TableFile> tablesOf(const Analysis& analysis);

/// Of a folder that has the tables alone.
void writeSummary(std::ostream& out, const Analysis& analysis, SummaryExtras extras);

/// Puts the tables, whatever `paint` stages and the summary in place of an earlier result.
void publishRun(
    OutputFolder& folder, const Analysis& analysis, SummaryExtras extras,
    const std::function<void()>& paint = [] {});

/// Those that are added come first, and get a free name where they have none.
Gauges withGauges(const Gauges& stored, const Gauges& added);

}  // namespace throng::detail
