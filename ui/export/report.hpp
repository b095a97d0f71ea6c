#pragma once

#include "ui/export/study_pictures.hpp"

namespace throng::exports {

/// One page of HTML that needs no other file.
void writeReport(std::ostream& out, const study::Study& study, const std::vector<Picture>& overview,
                 const std::vector<Gallery>& galleries);

}  // namespace throng::exports
