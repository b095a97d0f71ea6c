#pragma once

#include <nanobind/nanobind.h>

#include "analysis/grid/fields.hpp"

namespace throng::python {

/// A list of (name, unit, values by cell), with NaN for no data.
nanobind::list columnsOf(const std::vector<const Field*>& fields);

}  // namespace throng::python
