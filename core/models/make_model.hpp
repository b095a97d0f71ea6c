#pragma once

#include <memory>

#include "core/models/movement_model.hpp"

namespace throng::detail {

/// Needs a choice without problems.
std::unique_ptr<MovementModel> makeModel(const ModelChoice& choice);

}  // namespace throng::detail
