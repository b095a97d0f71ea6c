#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

namespace throng::detail {

/// Applies each "KEY=VALUE" to a scenario document. KEY is a dotted path that picks list items by name or by
/// position. VALUE is JSON, or else taken as text; null removes the key. Another model.name drops the
/// parameters that the document had for its own model. Throws InputError.
void applyOverrides(nlohmann::json& scenario, std::vector<std::string> assignments);

}  // namespace throng::detail
