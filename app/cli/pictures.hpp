#pragma once

#include <array>
#include <utility>

#include "analysis/export/output_folder.hpp"
#include "analysis/fields/accumulator.hpp"

namespace throng::cli {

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

void writePictures(detail::OutputFolder& folder, const Analysis& analysis, const FieldOptions& options);

}  // namespace throng::cli
