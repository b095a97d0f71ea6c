#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/scenario/scenario.hpp"

namespace throng {

/// The scenario format that this version writes. It reads this one and all earlier ones.
inline constexpr int kScenarioFormat = 1;

/// Reads and validates a scenario file; one without a name takes the file's.
/// Each override is "KEY=VALUE" with a dotted path, such as "crowds.visitors.count=200".
/// Throws InputError.
Scenario loadScenario(const std::filesystem::path& file, const std::vector<std::string>& overrides = {});

/// Reads a scenario file that may be unfinished, for an editor. Throws InputError only for a file that cannot
/// be parsed or is past a size limit.
Scenario loadDraft(const std::filesystem::path& file);

/// Reads a scenario's text without validating its values. Files that it names are looked up in `folder`.
/// Throws InputError.
Scenario parseScenario(const std::string& json, const std::filesystem::path& folder = {},
                       const std::vector<std::string>& overrides = {});

/// A self-contained text, with every default spelt out, that parseScenario restores exactly.
std::string toJson(const Scenario& scenario);

}  // namespace throng
