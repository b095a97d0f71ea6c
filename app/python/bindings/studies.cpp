#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <mutex>
#include <sstream>

#include "analysis/study/findings.hpp"
#include "analysis/study/study_folder.hpp"
#include "analysis/study/study_tables.hpp"
#include "analysis/study/sweep.hpp"
#include "app/python/bindings/fields.hpp"
#include "app/python/bindings/job.hpp"
#include "app/python/bindings/problems.hpp"
#include "app/python/bindings/segments.hpp"
#include "core/phrase.hpp"
#include "core/scenario/names.hpp"

namespace throng::python {
namespace {

namespace nb = nanobind;
namespace fs = std::filesystem;
using namespace nb::literals;
using study::Design;
using study::Settings;

struct StudyResult {
    std::shared_ptr<const study::Study> study;
    std::vector<std::string> warnings;
};

/// A stage, and how much of it is done out of how much.
using Progress = std::tuple<std::string, std::size_t, std::size_t>;

/// What the runs leave for the calling thread.
struct Mailbox {
    std::mutex guard;
    std::optional<Progress> progress;

    void put(Progress latest) {
        const std::scoped_lock lock(guard);
        progress = std::move(latest);
    }

    std::optional<Progress> take() {
        const std::scoped_lock lock(guard);
        return std::exchange(progress, {});
    }
};

StudyResult carryOut(const Design& design, const fs::path& folder, std::optional<int> threads,
                     const std::optional<nb::callable>& progress) {
    const auto mailbox = std::make_shared<Mailbox>();
    const auto work = [=](const std::stop_token& stop) {
        StudyResult result;
        const study::Watcher watcher{[&](const std::string& stage, std::size_t done, std::size_t total) {
                                         mailbox->put({stage, done, total});
                                     },
                                     [&] { return stop.stop_requested(); },
                                     [&](const std::string& line) { result.warnings.push_back(line); }};
        result.study = runInFolder(design, folder, watcher);
        if (!result.study) throw Stopped();
        return result;
    };
    const auto report = [&] {
        if (const auto latest = mailbox->take(); latest && progress) std::apply(*progress, *latest);
    };
    StudyResult result = interruptibly(work, {threads, report});
    report();
    return result;
}

Design sweepOf(const Scenario& scenario, const Settings& settings, const fs::path& folder,
               const std::string& openingArgument, const std::string& opening, std::optional<int> positions,
               const std::optional<Ends>& along, const std::vector<double>& widths,
               const std::vector<std::string>& variations, bool closeEachExit, bool closeEachStair) try {
    study::Sweep sweep{.positions = positions,
                       .widths = widths,
                       .variations = variations,
                       .closeEachExit = closeEachExit,
                       .folder = folder,
                       .closeEachStair = closeEachStair};
    (openingArgument == "stair" ? sweep.stair : sweep.exit) = opening;
    if (along) sweep.stretch = segmentOf(*along);
    return interruptibly([=](const std::stop_token&) { return designOf(scenario, sweep, settings); });
} catch (const InputError& error) {
    setError(error, openingArgument);
    throw nb::python_error();
}

StudyResult openFolder(const fs::path& folder) {
    return interruptibly([=](const std::stop_token&) {
        return StudyResult{std::make_shared<study::Study>(study::openStudy(folder))};
    });
}

nb::str fileOf(const StudyResult& result, const std::string& name) {
    const study::Study& study = *result.study;
    std::ostringstream out;
    if (name == "runs.csv" || name == "confirmation.csv") writeRunsCsv(out, study, name != "runs.csv");
    if (name == "layouts.csv") writeLayoutsCsv(out, study);
    if (name == "levels.csv") writeLevelsCsv(out, study);
    if (name == "places.csv") writePlacesCsv(out, study);
    if (name == "verdict.json") writeVerdictJson(out, study);
    return textOf(out.str());
}

nb::list warningsOf(const StudyResult& result) {
    nb::list warnings = listOf(detail::asWarnings(result.warnings));
    warnings.extend(listOf(findingsOf(*result.study).cautions));
    return warnings;
}

nb::object timeDifference(const StudyResult& result, std::size_t layout, std::size_t reference) {
    const auto gap = differenceOf(result.study->ensembles.at(layout), result.study->ensembles.at(reference));
    return gap ? nb::object(nb::make_tuple(gap->mean, gap->low(), gap->high())) : nb::none();
}

/// The means, the ends of their intervals, and 1 where they are significant.
nb::list fieldDifferences(const StudyResult& result, std::size_t layout, std::size_t reference) {
    const std::size_t count = result.study->design.layouts.size();
    if (layout >= count || reference >= count) throw nb::index_error();
    const auto differences = interruptibly([=, held = result.study](const std::stop_token&) {
        return differencesOf(held->design, held->maps, held->store, layout, reference);
    });
    std::array<nb::list, 4> parts;
    for (const auto& [mean, margin, significant] : differences) {
        const Field low{mean.name, mean.unit, mean.values - margin.values, margin.hasData};
        const Field high{mean.name, mean.unit, mean.values + margin.values, margin.hasData};
        const Field flags{mean.name, "", significant.cast<double>(), mean.hasData};
        parts[0].extend(columnsOf({&mean}));
        parts[1].extend(columnsOf({&low}));
        parts[2].extend(columnsOf({&high}));
        parts[3].extend(columnsOf({&flags}));
    }
    return nb::list(nb::cast(parts));
}

}  // namespace

void bindStudies(nb::module_& module) {
    nb::class_<Settings>(module, "Settings")
        .def(nb::init<int, std::optional<double>, FieldOptions, bool>(), "runs"_a, "until"_a.none(),
             "fields"_a, "histories"_a);
    nb::class_<Design>(module, "Design")
        .def_prop_ro("names", [](const Design& design) { return detail::namesOf(design.layouts); })
        .def(
            "scenario",
            [](const Design& design, std::size_t layout) { return design.layouts.at(layout).scenario; },
            "layout"_a);
    nb::class_<StudyResult>(module, "Study")
        .def_prop_ro("design",
                     [](const StudyResult& result) -> const Design& { return result.study->design; })
        .def_prop_ro(
            "grid",
            [](const StudyResult& result) -> const Grid& { return result.study->maps.fields.at(0)->grid; })
        .def_prop_ro("warnings", warningsOf)
        .def("file", fileOf, "name"_a)
        .def(
            "fields",
            [](const StudyResult& result, std::size_t layout) {
                return columnsOf(result.study->maps.fields.at(layout)->all());
            },
            "layout"_a)
        .def("time_difference", timeDifference, "layout"_a, "reference"_a)
        .def("field_differences", fieldDifferences, "layout"_a, "reference"_a);
    module.def("check_size", study::checkSize, "layouts"_a, "settings"_a);
    module.def("comparison_of", study::comparisonOf, "scenarios"_a, "settings"_a);
    module.def("sweep_of", sweepOf, "scenario"_a, "settings"_a, "folder"_a, "opening_argument"_a, "opening"_a,
               "positions"_a.none(), "along"_a.none(), "widths"_a, "variations"_a, "close_each_exit"_a,
               "close_each_stair"_a);
    module.def("conduct", carryOut, "design"_a, "folder"_a, "threads"_a.none(), "progress"_a.none());
    module.def("open_study", openFolder, "folder"_a);
}

}  // namespace throng::python
