// For libFuzzer. The variable THRONG_FUZZ names the parser. Anything but an InputError is a finding.

#include <tbb/global_control.h>
#include <unistd.h>

#include <format>
#include <fstream>
#include <map>
#include <sstream>

#include "analysis/export/run_folder.hpp"
#include "core/environment/smoke.hpp"
#include "core/history/chunk_codec.hpp"
#include "core/history/old_chunk_decoder.hpp"
#include "core/import/plan_import.hpp"
#include "core/import/track_history.hpp"
#include "core/scenario/scenario_file.hpp"
#include "core/simulation/run.hpp"

namespace {

using namespace throng;
namespace fs = std::filesystem;

/// Larger input is as valid, but would slow the search.
constexpr double kLargestSide = 60;
constexpr std::size_t kMostFrames = 300;

fs::path scratchFile(const char* ending) {
    fs::path file = fs::temp_directory_path() / std::format("throng-fuzz-{}{}", getpid(), ending);
    fs::remove(file);
    return file;
}

fs::path fileOf(const std::string& bytes, const char* ending = ".input") {
    fs::path file = scratchFile(ending);
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

bool isSmall(const Scenario& scenario) {
    return std::ranges::all_of(floorsOf(scenario), [](const Region& floor) {
        return floor.empty() || bounds(floor).sizes().maxCoeff() <= kLargestSide;
    });
}

void readScenario(const std::string& bytes) {
    const Scenario scenario = parseScenario(bytes);
    if (!validate(scenario).empty()) return;
    if (toJson(parseScenario(toJson(scenario))) != toJson(scenario))
        throw std::logic_error("the scenario changes when it is saved");
    const auto isFew = [](const CrowdSpec& crowd) {
        return !crowd.density && crowd.areaPerPerson.value_or(10) >= 10 && crowd.count.value_or(0) <= 20;
    };
    if (!isSmall(scenario) || !std::ranges::all_of(scenario.crowds, isFew)) return;
    Simulation simulation{World(scenario)};
    run(simulation, {.until = 0.5});
}

void analyseIfSmall(const fs::path& file) {
    HistoryReader history(file);
    const Scenario& scenario = history.record().scenario;
    if (history.frameCount() > kMostFrames || !isSmall(scenario)) return;
    const Analysis analysis = analyse(history, {.cell = 2}, scenario.gauges).value_or(Analysis());
    std::ostringstream text;
    for (const detail::TableFile& table : detail::tablesOf(analysis)) {
        if (table.applies) table.write(text);
    }
    detail::writeSummary(text, analysis, {});
}

void readTracks(const std::string& bytes) {
    const imports::ImportedRun run(
        fileOf(bytes), bytes.size() % 2 == 0 ? imports::TrackOptions() : imports::TrackOptions{"m", 10});
    const RunRecord& record = run.record();
    if (record.outcome.endTime - record.startTime() > kMostFrames * record.frameInterval) return;
    const fs::path history = scratchFile(".throng");
    run.writeHistory(history);
    analyseIfSmall(history);
}

void readPlan(const std::string& bytes) {
    const imports::Drawing drawing = imports::readDrawing(fileOf(bytes, ".dxf"));
    imports::PlanOptions options{.autoExits = true, .people = 1};
    for (const imports::LayerChoice& layer : imports::surveyOf(drawing).layers) {
        if (layer.suggested) options.layers.push_back(layer.name);
    }
    imports::importPlan(drawing, options);
}

/// A checksum guards the frames in a file, so other input is taken as the content of a chunk.
void readHistory(const std::string& bytes) {
    if (bytes.starts_with("SQLite")) {
        analyseIfSmall(fileOf(bytes));
        return;
    }
    const auto packed = [](std::string_view text) {
        return detail::compress(detail::Bytes(text.begin(), text.end()));
    };
    std::vector<detail::Channel> channels{{detail::Channel::Kind::X, 0, 200},
                                          {detail::Channel::Kind::Y, 0, 200}};
    if (bytes.size() % 2 == 0)
        channels.push_back({detail::Channel::Kind::Facing, 0, detail::kStepsPerRadian});
    if (bytes.size() % 4 < 2) {
        detail::OldChunkDecoder decoder(8, channels);
        decoder.open(packed(bytes));
        for (Frame frame;;) decoder.next(frame);
    }
    const std::size_t share = bytes.size() / (1 + channels.size());
    detail::BlockData block;
    for (std::size_t i = 0; i <= channels.size(); ++i)
        block.push_back(packed(bytes.substr(i * share, share)));
    detail::ChunkDecoder decoder(8, channels);
    decoder.open({{0, block}});
    for (Frame frame;;) decoder.next(frame);
}

/// The index of a case, and then the slice files that it may name as 1.sf, 2.sf and so on.
void writeCase(const fs::path& folder, std::string_view bytes) {
    constexpr std::string_view kBeforeFile("\0FILE", 5);
    fs::remove_all(folder);
    fs::create_directories(folder);
    for (int number = 0;; ++number) {
        const std::size_t end = bytes.find(kBeforeFile);
        std::ofstream(folder / (number == 0 ? "case.smv" : std::format("{}.sf", number)), std::ios::binary)
            << bytes.substr(0, end);
        if (end == std::string_view::npos) return;
        bytes.remove_prefix(end + kBeforeFile.size());
    }
}

void readSlices(const std::string& bytes) {
    const fs::path folder = fs::temp_directory_path() / std::format("throng-fuzz-{}-fds", getpid());
    writeCase(folder, bytes);
    const Scenario scenario{.room = Room{.width = 8, .height = 4}, .smoke = {{.fds = folder / "case.smv"}}};
    detail::SmokeCursor cursor(std::make_shared<const detail::Smoke>(scenario));
    std::ignore = cursor.smoke().digest();
    for (const double time : cursor.smoke().changesOn(0)) {
        cursor.moveTo(time + 0.25);
        for (const Point& point : {Point(0, 0), Point(1.5, 1), Point(4, 2), Point(6.2, 3), Point(8.3, 4)}) {
            const detail::Air air = cursor.at(0, point);
            const double rate = detail::gasDoseRate(air).value_or(0) + detail::heatDoseRate(air).value_or(0);
            if (!std::isfinite(rate + detail::speedFactorIn(air)))
                throw std::logic_error("the air gives no speed or no dose");
        }
    }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const tbb::global_control oneThread(tbb::global_control::max_allowed_parallelism, 1);
    static const std::map<std::string, void (*)(const std::string&)> parsers{{"scenario", readScenario},
                                                                             {"tracks", readTracks},
                                                                             {"history", readHistory},
                                                                             {"dxf", readPlan},
                                                                             {"fds", readSlices}};
    static const auto parse = parsers.at(std::getenv("THRONG_FUZZ"));  // NOLINT(concurrency-mt-unsafe)
    try {
        parse({data, data + size});
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer
    }
    return 0;
}
