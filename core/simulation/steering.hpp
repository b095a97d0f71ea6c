#pragma once

// What a person knows and wants. The models use these types too, and lie below this folder.
#include "core/models/steering.hpp"  // IWYU pragma: export
