#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <format>

#include "analysis/export/run_folder.hpp"
#include "analysis/fields/crowding.hpp"
#include "analysis/fields/recorder.hpp"
#include "analysis/fields/running_analysis.hpp"
#include "app/python/bindings/job.hpp"
#include "app/python/bindings/results.hpp"
#include "app/python/bindings/segments.hpp"
#include "core/import/floor_file.hpp"
#include "core/import/track_history.hpp"
#include "core/import/track_levels.hpp"
#include "core/scenario/scenario_file.hpp"
#include "core/simulation/run.hpp"

namespace throng::python {
namespace {

namespace nb = nanobind;
namespace fs = std::filesystem;
using namespace nb::literals;
using imports::TrackOptions;

template <typename Value>
using Column = nb::ndarray<const Value, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

/// What a run and an analysis both take.
struct Request {
    FieldOptions fields;
    fs::path history;  ///< to be written
    std::optional<int> threads;
    Gauges gauges;

    void addLine(const std::string& name, const Ends& ends) {
        gauges.lines.push_back({name, segmentOf(ends)});
    }
    void addArea(const std::string& name, const std::string& wkt) {
        gauges.areas.push_back({name, regionFromWkt(wkt)});
    }
};

Scenario withRequest(Scenario scenario, const Request& request) {
    return interruptibly(
        [scenario = std::move(scenario), request](const std::stop_token&) mutable {
            scenario.gauges = detail::withGauges(scenario.gauges, request.gauges);
            checkFieldOptions(request.fields, detail::allFloors(floorsOf(scenario)));
            return std::move(scenario);
        },
        {request.threads});
}

Result simulate(const World& world, std::optional<double> until, const Request& request,
                const std::stop_token& stop) {
    Simulation simulation(world, world.scenario().seed, {.stop = stop});
    Recorder recorder(request.history, simulation.record(), request.fields);
    Result result{.history = request.history};
    result.extras.stepTime = run(simulation, {.until = until, .stop = stop, .frames = &recorder});
    if (stop.stop_requested()) throw Stopped();
    result.extras.frames = recorder.frameCount();
    result.analysis = recorder.finish();
    std::vector<std::string> late = simulation.record().outcome.warnings;
    std::erase_if(late,
                  [&](const std::string& line) { return std::ranges::count(world.warnings(), line) > 0; });
    result.warnings = detail::asWarnings(late);
    return result;
}

Result runWorld(const World& world, std::optional<double> until, const Request& request) {
    return interruptibly([=](const std::stop_token& stop) { return simulate(world, until, request, stop); },
                         {request.threads});
}

Result readThrough(HistoryReader& history, const Request& request, std::vector<Problem> warnings,
                   const std::stop_token& stop) {
    const RunRecord& record = history.record();
    const Gauges gauges = detail::withGauges(record.scenario.gauges, request.gauges);
    auto analysis = analyse(history, request.fields,
                            record.source ? imports::onEveryStorey(record.scenario, gauges) : gauges, stop);
    if (!analysis) throw Stopped();
    if (request.fields.to > analysis->fields.to + analysis->record.frameInterval)
        warnings.push_back(detail::warningAt(
            Setting::WindowEnd,
            std::format("the window ends with the last frame, at {:.1f} s", analysis->fields.to)));
    return {std::move(*analysis), {.frames = history.frameCount()}, request.history, std::move(warnings)};
}

Result analyseTracks(imports::ImportedRun tracks, Request request, const std::stop_token& stop) {
    tracks.setGauges(detail::withGauges(tracks.record().scenario.gauges, std::exchange(request.gauges, {})));
    request.fields.crowding = request.fields.crowding || detail::kCrowdingCells.contains(request.fields.cell);
    const FieldAccumulator checked(tracks.record(), request.fields);
    tracks.writeHistory(request.history);
    HistoryReader history(request.history);
    return readThrough(history, request, tracks.warnings(), stop);
}

Result analyseHistory(const fs::path& file, const TrackOptions& options, const Request& request,
                      const std::stop_token& stop) {
    HistoryReader history(file);
    std::vector<Problem> warnings = detail::asWarnings(history.record().outcome.warnings);
    if (!options.unit.empty() || options.frameRate || !options.walkable.empty() || options.floor ||
        !options.columns.empty())
        warnings.push_back(
            detail::warningAt("", "unit, fps, columns and walkable are not used: a history has its own"));
    // The result's trajectories are read later, when another run may have replaced the file.
    copy_file(file, request.history);
    Result result = readThrough(history, request, std::move(warnings), stop);
    result.isOfHistory = true;
    return result;
}

Result analyseFile(const fs::path& file, const TrackOptions& options, const Request& request) {
    const auto work = [=](const std::stop_token& stop) {
        return imports::isHistory(file) ? analyseHistory(file, options, request, stop)
                                        : analyseTracks({file, options}, request, stop);
    };
    return interruptibly(work, {request.threads});
}

/// `people` are indices into `ids`, and any `levels` into `levelNames`.
Result analyseArrays(const std::vector<std::string>& ids, const Column<std::int64_t>& people,
                     const Column<double>& when, bool byFrame, const Column<double>& x,
                     const Column<double>& y, const std::optional<Column<double>>& z,
                     const std::vector<std::string>& levelNames,
                     const std::optional<Column<std::int64_t>>& levels, const TrackOptions& options,
                     const Request& request) {
    const std::size_t rows = people.size();
    if (when.size() != rows || x.size() != rows || y.size() != rows || (z && z->size() != rows) ||
        (levels && levels->size() != rows))
        throw InputError("tracks", "its columns differ in length");
    imports::Tracks tracks;
    tracks.byFrame = byFrame;
    if (options.unit.empty()) tracks.metresPerUnit = tracks.metresPerUnitOfZ = 1;
    try {
        const nb::gil_scoped_release released;
        imports::checkRowCount(rows);
        for (std::size_t i = 0; i < rows; ++i) {
            tracks.add(ids.at(people(i)), when(i), x(i), y(i), z ? (*z)(i) : NAN,
                       levels ? std::string_view(levelNames.at((*levels)(i))) : "");
        }
    } catch (const InputError& error) {
        throw error.within("tracks");
    }
    auto work = [=, tracks = std::move(tracks)](const std::stop_token& stop) mutable {
        return analyseTracks({std::move(tracks), "tracks", options}, request, stop);
    };
    return interruptibly(std::move(work), {request.threads});
}

void setFloor(TrackOptions& options, const std::string& scenario) {
    options.floor = interruptibly(
        [=](const std::stop_token&) { return imports::floorWithGauges(parseScenario(scenario)); });
}

}  // namespace

void bindRuns(nb::module_& module) {
    nb::class_<Request>(module, "Request")
        .def(nb::init<FieldOptions, fs::path, std::optional<int>>(), "fields"_a, "history"_a,
             "threads"_a.none())
        .def("add_line", &Request::addLine, "name"_a, "ends"_a)
        .def("add_area", &Request::addArea, "name"_a, "wkt"_a);
    nb::class_<TrackOptions>(module, "TrackOptions")
        .def(nb::init<std::string, std::optional<double>>(), "unit"_a, "fps"_a.none())
        .def(
            "set_columns", [](TrackOptions& options, const std::string& names) { options.columns = names; },
            "names"_a)
        .def(
            "set_floor_file", [](TrackOptions& options, const fs::path& file) { options.walkable = file; },
            "file"_a)
        .def("set_floor", setFloor, "scenario"_a);
    module.def("with_request", withRequest, "scenario"_a, "request"_a);
    module.def("run", runWorld, "world"_a, "until"_a.none(), "request"_a);
    module.def("analyse_file", analyseFile, "file"_a, "options"_a, "request"_a);
    module.def("analyse_arrays", analyseArrays, "ids"_a, "people"_a, "when"_a, "by_frame"_a, "x"_a, "y"_a,
               "z"_a.none(), "level_names"_a, "levels"_a.none(), "options"_a, "request"_a);
}

}  // namespace throng::python
