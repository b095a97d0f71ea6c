#pragma once

#include <filesystem>
#include <iosfwd>

#include "analysis/study/design.hpp"

namespace throng::study {

/// The study format that this version writes. It reads this one and all earlier ones.
inline constexpr int kStudyFormat = 1;

// In a study's folder. The second stands there from the start of a study until its results do.
inline constexpr const char* kDesignName = "study.json";
inline constexpr const char* kUnfinishedName = "study.unfinished.json";

void writeDesign(std::ostream& out, const Design& design);

/// Throws InputError.
Design readDesign(const std::filesystem::path& file);

}  // namespace throng::study
