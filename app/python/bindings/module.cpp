#include <nanobind/nanobind.h>
#include <nanobind/stl/string.h>

#include "core/version.hpp"

namespace throng::python {

// Each is in the file of its name.
void bindEpisodes(nanobind::module_& module);
void bindFields(nanobind::module_& module);
void bindPlans(nanobind::module_& module);
void bindProblems(nanobind::module_& module);
void bindResults(nanobind::module_& module);
void bindRuns(nanobind::module_& module);
void bindStepping(nanobind::module_& module);
void bindStudies(nanobind::module_& module);
void bindScenario(nanobind::module_& module);

}  // namespace throng::python

NB_MODULE(_core, module) {
    using namespace throng::python;
    module.def("version", throng::version);
    bindEpisodes(module);
    bindFields(module);
    bindPlans(module);
    bindProblems(module);
    bindResults(module);
    bindRuns(module);
    bindStepping(module);
    bindStudies(module);
    bindScenario(module);
}
