// For libFuzzer. The variable THRONG_FUZZ names the parser. Anything but an InputError is a finding.

#include <tbb/global_control.h>
#include <unistd.h>

#include <format>
#include <fstream>
#include <map>

#include "analysis/fields/accumulator.hpp"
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
    const Region floor = floorOf(scenario);
    return floor.empty() || bounds(floor).sizes().maxCoeff() <= kLargestSide;
}

void readScenario(const std::string& bytes) {
    const Scenario scenario = parseScenario(bytes);
    if (!validate(scenario).empty()) return;
    if (toJson(parseScenario(toJson(scenario))) != toJson(scenario))
        throw std::logic_error("the scenario changes when it is saved");
    const auto isFew = [](const CrowdSpec& crowd) { return !crowd.density && crowd.count.value_or(0) <= 20; };
    if (!isSmall(scenario) || !std::ranges::all_of(scenario.crowds, isFew)) return;
    Simulation simulation{World(scenario)};
    run(simulation, {.until = 0.5});
}

void analyseIfSmall(const fs::path& file) {
    HistoryReader history(file);
    const Scenario& scenario = history.record().scenario;
    if (history.frameCount() <= kMostFrames && isSmall(scenario))
        analyse(history, {.cell = 2}, scenario.gauges);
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

/// The index of a case, and from the first zero byte on the slice file that it may name as "slice".
void readSlices(const std::string& bytes) {
    const std::size_t split = std::min(bytes.find('\0'), bytes.size());
    const fs::path folder = fs::temp_directory_path() / std::format("throng-fuzz-{}-fds", getpid());
    fs::create_directories(folder);
    std::ofstream(folder / "case.smv", std::ios::binary) << bytes.substr(0, split);
    std::ofstream(folder / "slice", std::ios::binary) << bytes.substr(std::min(split + 1, bytes.size()));
    detail::SmokeCursor cursor(std::make_shared<const detail::Smoke>(
        Scenario{.room = Room(), .smoke = {{.fds = folder / "case.smv"}}}));
    for (const double time : cursor.smoke().changesOn(0)) {
        cursor.moveTo(time);
        std::ignore = cursor.at(0, {1, 1});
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
