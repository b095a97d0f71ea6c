#pragma once

#include "analysis/verification/verification.hpp"

namespace throng::exports {

/// One HTML page that needs no other file.
void writeVerificationReport(std::ostream& out, const ModelChoice& model,
                             const std::vector<verification::Finding>& findings);

}  // namespace throng::exports
