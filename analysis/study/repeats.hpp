#pragma once

#include "analysis/study/design.hpp"

namespace throng::study {

/// Sets `sameAs` for each layout whose openings turn out as an earlier one's, all else being equal. Needs
/// scenarios that make a World.
void markRepeats(Design& design);

}  // namespace throng::study
