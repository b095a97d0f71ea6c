#pragma once

#include "analysis/export/run_folder.hpp"

namespace throng::cli {

void writePictures(detail::OutputFolder& folder, const Analysis& analysis, const FieldOptions& options);

}  // namespace throng::cli
