#pragma once

// Fields and their grid. The measures use these types too, and lie below this folder.
#include "analysis/grid/fields.hpp"  // IWYU pragma: export
