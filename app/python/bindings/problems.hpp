#pragma once

#include <nanobind/nanobind.h>

#include <string>
#include <vector>

#include "core/input_error.hpp"

// An InputError that leaves a binding becomes throng.InputError by itself.

namespace throng::python {

/// A list of throng.Problem, in which a setting is called by its argument. Needs the GIL.
nanobind::list listOf(const std::vector<Problem>& problems, const std::string& openingArgument = "exit");

/// Makes it Python's current exception. `openingArgument` is the one that named what a sweep changes.
void setError(const InputError& error, const std::string& openingArgument = "exit");

/// Bytes that are no UTF-8, as old drawings have them, become U+FFFD. Needs the GIL.
nanobind::str textOf(const std::string& bytes);

}  // namespace throng::python
