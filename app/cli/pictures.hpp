#pragma once

#include "analysis/export/run_folder.hpp"

namespace throng::cli {

/// Null where pictures can be drawn. Otherwise it says why not, and what to install.
const char* whyNoPictures();

void writePictures(detail::OutputFolder& folder, const Analysis& analysis, const FieldOptions& options);

}  // namespace throng::cli
