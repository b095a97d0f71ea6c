#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "analysis/study/design.hpp"
#include "app/python/bindings/arrays.hpp"
#include "app/python/bindings/job.hpp"
#include "app/python/bindings/problems.hpp"
#include "app/python/bindings/segments.hpp"
#include "core/import/plan_import.hpp"
#include "core/scenario/levels.hpp"
#include "core/scenario/scenario_file.hpp"

namespace throng::python {
namespace {

namespace nb = nanobind;
using namespace nb::literals;
using imports::ImportedPlan;

nb::object arrayOfSegment(const Segment& line) {
    return arrayOfPoints(std::array{line.from, line.to});
}

nb::list polygonsOf(const Region& region) {
    nb::list polygons;
    for (const Polygon& polygon : region) {
        nb::list rings;
        rings.append(arrayOfPoints(polygon.outline));
        for (const Ring& hole : polygon.holes) rings.append(arrayOfPoints(hole));
        polygons.append(rings);
    }
    return polygons;
}

nb::dict floorsByName(const Scenario& scenario) {
    const auto floors = interruptibly([=](const std::stop_token&) { return floorsOf(scenario); });
    const std::vector<std::string> names = study::floorNamesOf(scenario);
    nb::dict byName;
    for (std::size_t i = 0; i < floors.size(); ++i) byName[textOf(names[i])] = polygonsOf(floors[i]);
    return byName;
}

std::vector<std::vector<std::string>> surfacesByStorey(const Scenario& scenario) {
    if (scenario.levels.empty()) return {{""}};
    const std::vector<std::string> names = surfaceNamesOf(scenario);
    std::vector<std::vector<std::string>> storeys;
    for (const detail::Storey& storey : detail::storeysOf(scenario)) {
        storeys.emplace_back();
        for (const std::uint32_t surface : storey.surfaces) storeys.back().push_back(names[surface]);
    }
    return storeys;
}

nb::list openingsOf(const Scenario& scenario) {
    nb::list openings;
    const auto add = [&](const char* kind, const std::string& level, const nb::object& points) {
        openings.append(
            nb::make_tuple(kind, detail::levelName(scenario, detail::levelIndex(scenario, level)), points));
    };
    for (const Door& door : scenario.doors) add("door", door.level, arrayOfSegment(door.line));
    for (const Exit& exit : exitsOf(scenario)) {
        if (const auto* line = std::get_if<Segment>(&exit.shape)) {
            add("exit", exit.level, arrayOfSegment(*line));
            continue;
        }
        for (Polygon polygon : std::get<Region>(exit.shape)) {
            polygon.outline.push_back(polygon.outline.front());
            add("exit", exit.level, arrayOfPoints(polygon.outline));
        }
    }
    return openings;
}

ImportedPlan importFile(const std::filesystem::path& file, const std::string& unit,
                        const std::vector<std::string>& layers, std::optional<double> scale,
                        const std::string& level, bool autoExits, const std::vector<Ends>& exits,
                        std::optional<std::int64_t> people, std::optional<double> areaPerPerson,
                        std::optional<int> threads) {
    imports::PlanOptions options{unit, layers, scale, autoExits, level, {}, people, areaPerPerson};
    std::ranges::transform(exits, std::back_inserter(options.exits), segmentOf);
    return interruptibly(
        [=](const std::stop_token&) { return importPlan(imports::readDrawing(file), options); }, {threads});
}

nb::list assumptionsOf(const ImportedPlan& plan) {
    nb::list lines;
    for (const std::string& assumption : plan.assumptions) lines.append(textOf(assumption));
    return lines;
}

nb::list layersOf(const ImportedPlan& plan) {
    nb::list lines;
    for (const imports::LayerReport& layer : plan.layers) lines.append(textOf(imports::textOf(layer)));
    return lines;
}

}  // namespace

void bindPlans(nb::module_& module) {
    module.def("floors_of", floorsByName, "scenario"_a);
    module.def("storeys_of", surfacesByStorey, "scenario"_a);
    module.def("openings_of", openingsOf, "scenario"_a);
    nb::class_<ImportedPlan>(module, "ImportedPlan")
        .def_ro("scenario", &ImportedPlan::scenario)
        .def_prop_ro("summary", [](const ImportedPlan& plan) { return textOf(plan.summary); })
        .def_prop_ro("warnings", [](const ImportedPlan& plan) { return listOf(plan.warnings); })
        .def_prop_ro("assumptions", assumptionsOf)
        .def_prop_ro("layers", layersOf);
    module.def("import_plan", importFile, "file"_a, "unit"_a, "layers"_a, "scale"_a.none(), "level"_a,
               "auto_exits"_a, "exits"_a, "people"_a.none(), "area_per_person"_a.none(), "threads"_a.none());
}

}  // namespace throng::python
