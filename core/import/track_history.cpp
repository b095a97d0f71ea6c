#include "core/import/track_history.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <cmath>
#include <format>
#include <fstream>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "core/history/history_file.hpp"
#include "core/import/floor_file.hpp"
#include "core/import/levels_between.hpp"
#include "core/import/track_levels.hpp"
#include "core/import/units.hpp"
#include "core/import/walking_check.hpp"
#include "core/phrase.hpp"
#include "core/scenario/levels.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/names.hpp"
#include "core/scenario/validation.hpp"
#include "core/version.hpp"

namespace throng::imports {
namespace {

constexpr detail::Range kFrameRates{0.001, 10'000, "frames a second"};

/// Whether the lowest z but for a few is that of a head in centimetres or millimetres.
bool beginsAtBodyHeights(const TrackRows& rows) {
    constexpr std::size_t kSamples = 10'000;
    std::vector<double> heights;
    for (std::size_t i = 0; i < rows.size(); i += 1 + rows.size() / kSamples) {
        if (std::isfinite(rows[i].z)) heights.push_back(rows[i].z);
    }
    return std::ranges::any_of(std::array{0.0, 0.2}, [&](double share) {
        const double z = valueAtShare(heights, share).value_or(0);
        return (z >= 90 && z <= 220) || (z >= 900 && z <= 2200);
    });
}

}  // namespace

bool isHistory(const std::filesystem::path& file) {
    std::string header(72, '\0');  // SQLite's, up to the application's id
    std::ifstream(file, std::ios::binary).read(header.data(), std::ssize(header));
    return header.ends_with("THRG") || detail::lowerCase(file.extension().string()) == ".throng";
}

ImportedRun::ImportedRun(const std::filesystem::path& file, const TrackOptions& options)
    : ImportedRun(file, options, [&] { return readTracks(file, options.columns); }) {}

ImportedRun::ImportedRun(Tracks tracks, const std::string& name, const TrackOptions& options)
    : ImportedRun(name, options, [&] { return std::move(tracks); }) {}

ImportedRun::ImportedRun(const std::filesystem::path& file, const TrackOptions& options,
                         const std::function<Tracks()>& read)
    : record_{.scenario = {.name = file.stem().string()}, .version = version(), .resolution = 1e-6},
      source_{.file = file.filename().string()} {
    if (options.frameRate && !kFrameRates.contains(*options.frameRate))
        throw detail::errorAt(Setting::FrameRate, kFrameRates.refusal(*options.frameRate));
    if (!options.unit.empty()) metresInChosen(options.unit);
    if (const auto floor = options.walkable.empty() ? options.floor : readFloor(options.walkable)) {
        record_.scenario.walkable = floor->walkable;
        record_.scenario.gauges = floor->gauges;
        record_.scenario.levels = floor->levels;
        record_.scenario.stairs = floor->stairs;
        record_.scenario.lifts = floor->lifts;
    }
    try {
        tracks_ = read();
        if (tracks_.rows.empty()) throw InputError("", "holds no row with a position");
    } catch (const InputError& error) {
        throw error.within(file.string());
    }
    warnings_ = detail::asWarnings(tracks_.warnings);
    settleUnits(options);
    orderByPerson();
    warnOf(mendHeights(tracks_, secondsPerUnit()));
    countFromStart();
    describePeople();
    putOnFrames(options);
    countGaps();
    settleLevels();
    formCrowds();
    checkFloor();
    warnOf(checkWalking(tracks_.rows, record_.frameInterval));
    tbb::parallel_sort(tracks_.rows, [](const TrackRow& a, const TrackRow& b) {
        return std::tie(a.when, a.person) < std::tie(b.when, b.person);
    });
    record_.outcome.status = Status::Complete;
    record_.outcome.warnings = detail::linesOf(warnings_);
    for (const Person& person : record_.people)
        record_.outcome.endTime =
            std::max(record_.outcome.endTime, person.departure.value_or(Departure()).time);
    record_.source = std::move(source_);
}

void ImportedRun::settleUnits(const TrackOptions& options) {
    std::vector<Problem> missing;
    const auto unit = options.unit.empty() ? tracks_.metresPerUnit : metresInChosen(options.unit);
    const auto rate = options.frameRate ? options.frameRate : tracks_.frameRate;
    Box extent;
    for (const TrackRow& row : tracks_.rows) extent.extend(positionOf(row));
    if (!unit) {
        missing.push_back(detail::problemAt(
            Setting::Unit,
            std::format("{} does not say its unit, and its tracks span {:.4g} × {:.4g}; give m, cm or mm",
                        source_.file, extent.sizes().x(), extent.sizes().y()),
            Problem::Kind::Unset));
    }
    if (tracks_.byFrame && !kFrameRates.contains(rate.value_or(0)))
        missing.push_back(detail::problemAt(
            Setting::FrameRate, source_.file + " does not say its frame rate; give the frames a second",
            Problem::Kind::Unset));
    if (!unit || !missing.empty()) throw InputError(std::move(missing));
    if (tracks_.metresPerUnit && unit != tracks_.metresPerUnit)
        warn(detail::mention(Setting::Unit) + " differs from the file's own unit, and replaces it");
    if (tracks_.byFrame && tracks_.frameRate && rate != tracks_.frameRate)
        warn(detail::mention(Setting::FrameRate) +
             std::format(" replaces the file's own rate of {}", *tracks_.frameRate));
    if (!(extent.sizes() * *unit).allFinite() ||
        extent.sizes().maxCoeff() * *unit > detail::kLargestExtent - 2) {
        throw detail::errorAt(
            Setting::Unit,
            std::format("the tracks of {} span {:.4g} × {:.4g} m, and the limit is {} m each way",
                        source_.file, extent.sizes().x() * *unit, extent.sizes().y() * *unit,
                        detail::kLargestExtent));
    }
    for (TrackRow& row : tracks_.rows) {
        row.x *= *unit;
        row.y *= *unit;
    }
    settleHeights(*unit);
    source_.frameRate = rate.value_or(0);
    if (tracks_.rowsWithoutPosition > 0)
        warn(detail::countOf(tracks_.rowsWithoutPosition, "row has no position, and is left out",
                             "rows have no position, and are left out"));
}

/// z has the unit of x and y, unless the file gives it another.
void ImportedRun::settleHeights(double metresPerUnit) {
    Eigen::AlignedBox1d& heights = tracks_.heights;
    if (heights.isEmpty()) return;
    const std::optional<double> own = tracks_.metresPerUnitOfZ;
    const double unit = own && own != tracks_.metresPerUnit ? *own : metresPerUnit;
    if (!own && unit == 1 && heights.sizes()[0] >= kLowestStorey && tracks_.levelNames.empty() &&
        record_.scenario.levels.empty() && beginsAtBodyHeights(tracks_.rows))
        throw detail::errorAt(
            detail::Phrase(Setting::Unit) + ", " + Setting::TrackColumns,
            std::format("z runs from {:.4g} to {:.4g}, as people's heights do in cm or mm, so x and y may "
                        "have that unit "
                        "too. If they are in m, name z's column z/cm or z/mm, or z/m for elevations",
                        heights.min()[0], heights.max()[0]));
    for (TrackRow& row : tracks_.rows) row.z = static_cast<float>(row.z * unit);
    heights = {heights.min() * unit, heights.max() * unit};
}

/// People are numbered by their ids, so that the order of the rows changes nothing.
void ImportedRun::orderByPerson() {
    TrackRows& rows = tracks_.rows;
    std::vector<bool> placed(tracks_.people.size());
    for (const TrackRow& row : rows) placed[row.person] = true;
    std::vector<std::pair<std::string, std::uint32_t>> people(tracks_.people.begin(), tracks_.people.end());
    if (const auto unplaced =
            std::erase_if(people, [&](const auto& person) { return !placed[person.second]; }))
        warn(detail::countOf(unplaced, "person has no position in any row, and is left out",
                             "people have no position in any row, and are left out"));
    std::ranges::stable_sort(people, {}, [](const auto& person) { return person.first.size(); });
    std::vector<std::uint32_t> numbers(placed.size());
    for (const auto& [id, person] : people) {
        numbers[person] = source_.ids.size();
        source_.ids.push_back(id);
    }
    for (TrackRow& row : rows) row.person = numbers[row.person];
    tbb::parallel_sort(rows, [](const TrackRow& a, const TrackRow& b) {
        return std::tie(a.person, a.when) < std::tie(b.person, b.when);
    });

    const auto repeats = std::ranges::unique(rows, [&](const TrackRow& a, const TrackRow& b) {
        if (a.person != b.person || a.when != b.when) return false;
        const bool isAbove =
            std::abs(a.z - b.z) >= kLowestStorey || (tracks_.namesAreLevels && a.level != b.level);
        if (positionOf(a) == positionOf(b) && !isAbove) return true;
        throw detail::errorAt(
            tracks_.columnsAssumed ? detail::Phrase(Setting::TrackColumns) : source_.file,
            std::format(
                "person {} is in two places at {} {}: {} and {}{}{}", source_.ids[a.person],
                tracks_.byFrame ? "frame" : "time", a.when, detail::describe(positionOf(a)),
                detail::describe(positionOf(b)), isAbove ? ", on two storeys" : "",
                tracks_.columnsAssumed ? ", if the table's columns are id, frame, x and y; name them" : ""));
    });
    if (!repeats.empty())
        warn(detail::countOf(repeats.size(), "row repeats another, and counts once",
                             "rows repeat another, and count once"));
    rows.erase(repeats.begin(), repeats.end());
}

/// From the rows as the file has them, so that the ends of a track do not depend on frames.
void ImportedRun::describePeople() {
    constexpr double kStandInRadius = 0.18;
    constexpr double kTopSpeed = 2;  // of the colours that people are drawn in
    forEachTrack(tracks_.rows, [&](const TrackSpan& track) {
        double distance = 0;
        for (auto row = track.begin() + 1; row != track.end(); ++row) distance += planDistance(row[-1], *row);
        record_.people.push_back({.start = positionOf(track.front()),
                                  .speed = kTopSpeed,
                                  .radius = kStandInRadius,
                                  .delay = track.front().when * secondsPerUnit(),
                                  .departure = Departure{0, track.back().when * secondsPerUnit()},
                                  .distance = distance});
    });
}

void ImportedRun::countGaps() {
    double missing = 0;
    forEachStep(tracks_.rows, [&](const TrackRow& a, const TrackRow& b) { missing += b.when - a.when - 1; });
    if (missing > 0)
        warn(std::format("tracks have gaps of {} in all, in which people count in no density",
                         detail::countOf(static_cast<std::size_t>(missing), "sample", "samples")));
}

void ImportedRun::settleLevels() {
    Scenario& scenario = record_.scenario;
    const bool hadLevels = !scenario.levels.empty();
    if (!hadLevels && scenario.walkable.empty()) scenario.walkable = tracks_.floor;
    source_.hasFloor = hadLevels || !scenario.walkable.empty();
    if (!source_.hasFloor) {
        Box extent;
        for (const TrackRow& row : tracks_.rows) extent.extend(positionOf(row));
        scenario.walkable = boxRound(extent);
        warn("the file has no floor, so a box round the tracks stands in; " +
             detail::mention(Setting::Floor) + " gives one, which Voronoi values need");
    }
    warnOf(placeOnLevels(tracks_, source_.ids, scenario));
    if (hadLevels || scenario.levels.empty()) return;
    if (tracks_.columnsAssumed)
        throw detail::errorAt(
            Setting::TrackColumns,
            "the table has no header, and its fifth column may be the z of several storeys; "
            "give id,frame,x,y,z if it is, and id,frame,x,y if it is not");
    if (source_.hasFloor)
        warn("each storey is taken to have the same floor; " + detail::mention(Setting::Floor) +
             " takes a scenario with levels");
}

/// One for each level on which people are first seen. On a stair or in a lift, that is the nearest storey.
void ImportedRun::formCrowds() {
    Scenario& scenario = record_.scenario;
    if (scenario.levels.empty()) {
        scenario.crowds = {{.name = "tracked", .count = std::ssize(record_.people)}};
        return;
    }
    const std::vector<detail::Storey> storeys = detail::storeysOf(scenario);
    std::map<std::size_t, std::vector<std::uint32_t>> starters;
    forEachTrack(tracks_.rows, [&](const TrackSpan& track) {
        const TrackRow& first = track.front();
        const auto nearest = std::ranges::min_element(storeys, {}, [&](const detail::Storey& storey) {
            return std::abs(scenario.levels[storey.level].elevation - first.z);
        });
        const std::size_t storey = nearest != storeys.end() ? nearest->level : 0;
        starters[first.level < scenario.levels.size() ? first.level : storey].push_back(first.person);
    });
    for (const auto& [level, people] : starters) {
        for (const std::uint32_t person : people) record_.people[person].crowd = scenario.crowds.size();
        const std::string& name = scenario.levels[level].name;
        scenario.crowds.push_back(
            {.name = "tracked (" + name + ")", .count = std::ssize(people), .level = name});
    }
}

void ImportedRun::checkFloor() {
    try {
        setGauges(record_.scenario.gauges);
    } catch (const InputError& error) {
        throw error.within(source_.file);
    }
    if (!source_.hasFloor) return;
    std::vector<detail::Locator> floors;
    for (const Region& floor : floorsOf(record_.scenario)) floors.emplace_back(detail::Shape(floor));
    const auto outside = std::ranges::count_if(tracks_.rows, [&](const TrackRow& row) {
        return row.level < floors.size() && !floors[row.level].contains(positionOf(row));
    });
    if (10 * outside > 9 * std::ssize(tracks_.rows)) {
        throw detail::errorAt(
            detail::Phrase(Setting::Unit) + ", " + Setting::Floor,
            std::format("{} of {} samples lie outside the floor; one of the two has another unit or origin",
                        outside, tracks_.rows.size()));
    }
    if (outside > 0)
        warn(std::format("{} of {} samples lie outside the floor; they count in all but Voronoi values",
                         outside, tracks_.rows.size()));
}

void ImportedRun::setGauges(Gauges gauges) {
    record_.scenario.gauges = std::move(gauges);
    detail::checkFloorAndGauges(record_.scenario);
    if (record_.scenario.levels.empty()) return;
    record_.scenario.gauges = onEveryStorey(record_.scenario, record_.scenario.gauges);
    detail::checkFloorAndGauges(record_.scenario);
}

void ImportedRun::writeHistory(const std::filesystem::path& file) const {
    HistoryWriter writer(file, record_);
    auto row = tracks_.rows.begin();
    Frame frame;
    for (std::int64_t number = 0; row != tracks_.rows.end(); ++number) {
        frame.ids.clear();
        frame.positions.clear();
        frame.surfaces.clear();
        frame.elevations.clear();
        for (; row != tracks_.rows.end() && row->when == static_cast<double>(number); ++row) {
            frame.ids.push_back(row->person);
            frame.positions.push_back(positionOf(*row));
            if (record_.scenario.levels.empty()) continue;
            frame.surfaces.push_back(row->level);
            frame.elevations.push_back(row->z);
        }
        writer.add(frame);
    }
    writer.finish();
}

}  // namespace throng::imports
