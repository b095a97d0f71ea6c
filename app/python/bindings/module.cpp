#include <nanobind/nanobind.h>
#include <nanobind/stl/string.h>

#include "core/version.hpp"

namespace throng::python {

// Each is in the file of its name.
void bindProblems(nanobind::module_& module);
void bindScenario(nanobind::module_& module);

}  // namespace throng::python

NB_MODULE(_core, module) {
    using namespace throng::python;
    module.def("version", throng::version);
    bindProblems(module);
    bindScenario(module);
}
