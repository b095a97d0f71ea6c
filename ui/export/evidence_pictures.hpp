#pragma once

#include "analysis/evidence/dossier.hpp"
#include "analysis/evidence/evidence.hpp"
#include "ui/export/study_pictures.hpp"

namespace throng::exports {

/// They refer to `evidence`.
std::vector<Picture> picturesFor(evidence::Plate plate, const evidence::Evidence& evidence);

}  // namespace throng::exports
