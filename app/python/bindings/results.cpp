#include "app/python/bindings/results.hpp"

#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <cmath>
#include <sstream>

#include "analysis/export/csv_row.hpp"
#include "analysis/export/run_folder.hpp"
#include "analysis/export/trajectories.hpp"
#include "analysis/measures/evacuation.hpp"
#include "app/python/bindings/arrays.hpp"
#include "app/python/bindings/fields.hpp"
#include "app/python/bindings/job.hpp"
#include "app/python/bindings/problems.hpp"

namespace throng::python {
namespace {

namespace nb = nanobind;
using namespace nb::literals;

std::string summaryOf(const Result& result) {
    std::ostringstream out;
    detail::writeSummary(out, result.analysis, result.extras);
    return out.str();
}

nb::str tableOf(const Result& result, const std::string& name) {
    std::ostringstream out;
    {
        const nb::gil_scoped_release released;
        if (name == "curves.csv") writeCurvesCsv(out, result.analysis.record);
        for (const detail::TableFile& table : detail::tablesOf(result.analysis)) {
            if (table.name == name) table.write(out);
        }
    }
    return textOf(out.str());
}

void writeFolder(const Result& result, const std::filesystem::path& path, const std::string& historyName) {
    const nb::gil_scoped_release released;
    detail::OutputFolder folder(path);
    if (!historyName.empty()) {
        // SQLite would apply the journal of a killed run to the history that replaces that run's.
        folder.retire(historyName + "-journal");
        copy_file(result.history, folder.stage(historyName));
    }
    detail::publishRun(folder, result.analysis, result.extras);
}

struct Samples {
    std::vector<std::uint32_t> people;
    std::vector<std::int64_t> frames;
    std::vector<double> times;
    std::vector<double> x;
    std::vector<double> y;
    std::vector<double> z;
    std::vector<std::uint32_t> surfaces;
};

Samples readSamples(const std::filesystem::path& file, std::optional<std::uint32_t> only,
                    const std::stop_token& stop) {
    HistoryReader history(file);
    const double rate = detail::frameRateOf(history.record());
    Samples samples;
    detail::forEachFrame(history, only, [&](const Frame& frame) {
        if (stop.stop_requested()) throw Stopped();
        for (std::size_t i = 0; i < frame.ids.size(); ++i) {
            const std::uint32_t surface = frame.surfaces.empty() ? 0 : frame.surfaces[i];
            if (surface != only.value_or(surface)) continue;
            samples.people.push_back(frame.ids[i]);
            samples.frames.push_back(std::llround(frame.time * rate));
            samples.times.push_back(detail::rounded(frame.time));
            samples.x.push_back(detail::rounded(frame.positions[i].x()));
            samples.y.push_back(detail::rounded(frame.positions[i].y()));
            samples.z.push_back(frame.elevations.empty() ? 0 : detail::rounded(frame.elevations[i]));
            samples.surfaces.push_back(surface);
        }
    });
    return samples;
}

nb::dict samplesOf(const Result& result, std::optional<std::uint32_t> surface) {
    Samples samples = interruptibly([file = result.history, surface](const std::stop_token& stop) {
        return readSamples(file, surface, stop);
    });
    nb::dict columns;
    columns["id"] = arrayOf(std::move(samples.people));
    columns["frame"] = arrayOf(std::move(samples.frames));
    columns["time_s"] = arrayOf(std::move(samples.times));
    columns["x"] = arrayOf(std::move(samples.x));
    columns["y"] = arrayOf(std::move(samples.y));
    columns["z"] = arrayOf(std::move(samples.z));
    columns["level"] = arrayOf(std::move(samples.surfaces));
    return columns;
}

}  // namespace

void bindResults(nb::module_& module) {
    nb::class_<Result>(module, "Result")
        .def_prop_ro("scenario",
                     [](const Result& result) -> const Scenario& { return result.analysis.record.scenario; })
        .def_prop_ro("grid", [](const Result& result) -> const Grid& { return result.analysis.fields.grid; })
        .def_prop_ro("surface_names",
                     [](const Result& result) { return surfaceNamesOf(result.analysis.record.scenario); })
        .def_prop_ro("frame_rate",
                     [](const Result& result) { return detail::frameRateOf(result.analysis.record); })
        .def_prop_ro("outcome",
                     [](const Result& result) { return textOf(describeOutcome(result.analysis.record)); })
        .def_prop_ro("warnings", [](const Result& result) { return listOf(result.warnings); })
        .def_ro("is_of_history", &Result::isOfHistory)
        .def("summary", summaryOf)
        .def("table", tableOf, "name"_a)
        .def("fields", [](const Result& result) { return columnsOf(result.analysis.fields.all()); })
        .def("samples", samplesOf, "surface"_a.none())
        .def("write", writeFolder, "folder"_a, "history_name"_a);
}

}  // namespace throng::python
