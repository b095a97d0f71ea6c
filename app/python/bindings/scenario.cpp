#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "app/python/bindings/job.hpp"
#include "app/python/bindings/problems.hpp"
#include "core/scenario/scenario_file.hpp"
#include "core/simulation/world.hpp"

namespace throng::python {
namespace {

namespace nb = nanobind;
using namespace nb::literals;
using Overrides = std::vector<std::string>;

Scenario scenarioOfFile(const std::filesystem::path& file, const Overrides& overrides) {
    return interruptibly([=](const std::stop_token&) { return loadScenario(file, overrides); });
}

Scenario scenarioOfText(const std::string& text, const Overrides& overrides, const std::string& name) {
    return interruptibly([=](const std::stop_token&) {
        Scenario scenario = parseScenario(text, {}, overrides);
        if (scenario.name.empty()) scenario.name = name;
        if (auto problems = validate(scenario); !problems.empty()) throw InputError(std::move(problems));
        return scenario;
    });
}

World worldOf(const Scenario& scenario) {
    return interruptibly([=](const std::stop_token&) { return World(scenario); });
}

}  // namespace

void bindScenario(nb::module_& module) {
    nb::class_<Scenario>(module, "Scenario")
        .def_ro("name", &Scenario::name)
        .def_ro("seed", &Scenario::seed)
        .def("to_json", [](const Scenario& scenario) { return toJson(scenario); });
    nb::class_<World>(module, "World")
        .def_prop_ro("scenario", &World::scenario)
        .def_prop_ro("warnings", [](const World& world) { return listOf(world.warningsAsProblems()); });
    module.def("load_scenario", scenarioOfFile, "file"_a, "overrides"_a);
    module.def("parse_scenario", scenarioOfText, "text"_a, "overrides"_a, "name"_a);
    module.def("make_world", worldOf, "scenario"_a);
}

}  // namespace throng::python
