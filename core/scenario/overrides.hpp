#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace throng::detail {

/// Applies "KEY=VALUE" to a scenario document. KEY is a dotted path that picks list items by name or by
/// position. VALUE is JSON, or else taken as text; null removes the key. Throws InputError.
void applyOverride(nlohmann::json& scenario, const std::string& assignment);

}  // namespace throng::detail
