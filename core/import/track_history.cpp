#include "core/import/track_history.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <cmath>
#include <format>
#include <fstream>
#include <numeric>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "core/history/history_file.hpp"
#include "core/import/floor_file.hpp"
#include "core/import/units.hpp"
#include "core/phrase.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/names.hpp"
#include "core/scenario/validation.hpp"
#include "core/version.hpp"

namespace throng::imports {
namespace {

using Row = Tracks::Row;
using Rows = std::deque<Row>;

constexpr double kMostFrames = 10'000'000;
constexpr detail::Range kFrameRates{0.001, 10'000, "frames a second"};

Point positionOf(const Row& row) {
    return {row.x, row.y};
}

/// Calls `visit(earlier, later)` for each two rows that follow each other in a track.
template <typename Visit>
void forEachStep(const Rows& rows, const Visit& visit) {
    for (auto row = rows.begin(); row != rows.end() && row + 1 != rows.end(); ++row) {
        if (row->person == row[1].person) visit(*row, row[1]);
    }
}

/// Of at most a million steps, taken evenly.
template <typename Value>
std::optional<double> medianOfSteps(const Rows& rows, const Value& valueOf) {
    std::vector<double> values;
    std::size_t seen = 0;
    forEachStep(rows, [&, stride = 1 + rows.size() / 1'000'000](const Row& a, const Row& b) {
        if (seen++ % stride == 0) values.push_back(valueOf(a, b));
    });
    if (values.empty()) return {};
    const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

/// The step of an even grid from `first` that all rows lie on, as far as rounding lets them.
std::optional<double> gridStep(const Rows& rows, double first, double usual, double tolerance) {
    double sum = 0;
    double count = 0;
    forEachStep(rows, [&](const Row& a, const Row& b) {
        sum += b.when - a.when;
        count += std::round((b.when - a.when) / usual);
    });
    const double mean = sum / count;
    for (const double step : {std::round(mean), 1 / std::round(1 / mean), std::round(mean * 100) / 100,
                              100 / std::round(100 / mean), mean}) {
        const auto fits = [&](const Row& row) {
            return std::abs(std::remainder(row.when - first, step)) <= tolerance * step;
        };
        if (std::abs(step / mean - 1) < 0.01 && std::ranges::all_of(rows, fits)) return step;
    }
    return {};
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
    putOnFrames(options);
    describePeople();
    settleFloor();
    tbb::parallel_sort(tracks_.rows, [](const Row& a, const Row& b) {
        return std::tie(a.when, a.person) < std::tie(b.when, b.person);
    });
    record_.outcome.status = Status::Complete;
    record_.outcome.warnings = detail::linesOf(warnings_);
    record_.outcome.endTime = source_.startTime + tracks_.rows.back().when * record_.frameInterval;
    record_.source = std::move(source_);
}

void ImportedRun::settleUnits(const TrackOptions& options) {
    std::vector<Problem> missing;
    const auto unit = options.unit.empty() ? tracks_.metresPerUnit : metresInChosen(options.unit);
    const auto rate = options.frameRate ? options.frameRate : tracks_.frameRate;
    Box extent;
    for (const Row& row : tracks_.rows) extent.extend(positionOf(row));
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
    for (Row& row : tracks_.rows) {
        row.x *= *unit;
        row.y *= *unit;
    }
    source_.frameRate = rate.value_or(0);
    if (constexpr double kLowestStorey = 2.3;
        !tracks_.heights.isEmpty() && tracks_.heights.sizes()[0] * *unit > kLowestStorey) {
        warn(
            std::format("z runs from {:.3g} to {:.3g} m, so the tracks seem to be on several storeys; all "
                        "are laid on one floor, "
                        "where their densities add up. Give each storey a file of its own",
                        tracks_.heights.min()[0] * *unit, tracks_.heights.max()[0] * *unit));
    }
    if (tracks_.rowsWithoutPosition > 0)
        warn(std::format("{} rows have no position, and are left out", tracks_.rowsWithoutPosition));
}

/// People are numbered by their ids, so that the order of the rows changes nothing.
void ImportedRun::orderByPerson() {
    Rows& rows = tracks_.rows;
    std::vector<bool> placed(tracks_.people.size());
    for (const Row& row : rows) placed[row.person] = true;
    std::vector<std::pair<std::string, std::uint32_t>> people(tracks_.people.begin(), tracks_.people.end());
    if (const auto unplaced =
            std::erase_if(people, [&](const auto& person) { return !placed[person.second]; }))
        warn(std::format("{} people have no position in any row, and are left out", unplaced));
    std::ranges::stable_sort(people, {}, [](const auto& person) { return person.first.size(); });
    std::vector<std::uint32_t> numbers(placed.size());
    for (const auto& [id, person] : people) {
        numbers[person] = source_.ids.size();
        source_.ids.push_back(id);
    }
    for (Row& row : rows) row.person = numbers[row.person];
    tbb::parallel_sort(rows, [](const Row& a, const Row& b) {
        return std::tie(a.person, a.when) < std::tie(b.person, b.when);
    });

    const auto repeats = std::ranges::unique(rows, [&](const Row& a, const Row& b) {
        if (a.person != b.person || a.when != b.when) return false;
        if (positionOf(a) == positionOf(b)) return true;
        throw InputError(source_.file,
                         std::format("person {} is in two places at {} {}: {} and {}", source_.ids[a.person],
                                     tracks_.byFrame ? "frame" : "time", a.when,
                                     detail::describe(positionOf(a)), detail::describe(positionOf(b))));
    });
    if (!repeats.empty()) warn(std::format("{} rows repeat another, and count once", repeats.size()));
    rows.erase(repeats.begin(), repeats.end());
}

void ImportedRun::countFromStart(double secondsPerUnit) {
    constexpr double kLatestStart = 1e6;  // seconds; later times are a clock's
    const double first = std::ranges::min(tracks_.rows, {}, &Row::when).when;
    if (first >= 0 && first * secondsPerUnit <= kLatestStart) return;
    warn(
        std::format("the file starts at {:.15g} s, from which all times here count", first * secondsPerUnit));
    for (Row& row : tracks_.rows) row.when -= first;
}

/// Turns each row's `when` into the number of a frame of the history.
void ImportedRun::putOnFrames(const TrackOptions& options) {
    constexpr double kFootstepRate = 25;
    Rows& rows = tracks_.rows;
    const double secondsPerUnit = tracks_.byFrame ? 1 / source_.frameRate : 1;
    countFromStart(secondsPerUnit);
    const auto [first, last] = std::ranges::minmax(rows, {}, &Row::when);
    const double usual =
        medianOfSteps(rows, [](const Row& a, const Row& b) { return b.when - a.when; }).value_or(1);
    std::optional<double> step =
        tracks_.byFootstep ? std::nullopt : gridStep(rows, first.when, usual, tracks_.byFrame ? 1e-9 : 0.25);
    if (step && !tracks_.byFrame && options.frameRate && std::abs(*step * *options.frameRate - 1) > 0.01)
        warn(detail::mention(Setting::FrameRate) + " is not used: the file has times at a steady interval");

    double interval = step.value_or(usual) * secondsPerUnit;
    if (!step && !tracks_.byFrame)
        interval = 1 / options.frameRate.value_or(tracks_.byFootstep ? kFootstepRate : 1 / usual);
    if (const double frames = (last.when - first.when) * secondsPerUnit / interval; !(frames < kMostFrames)) {
        throw InputError(
            source_.file,
            std::format(
                "spans {:.4g} frames of {:.4g} s, and the limit is {:.0f}; is a frame or time mistyped?",
                frames, interval, kMostFrames));
    }
    record_.frameInterval = interval;
    if (!tracks_.byFrame) source_.frameRate = 1 / interval;
    if (step) {
        source_.startTime = first.when * secondsPerUnit;
        for (Row& row : rows) row.when = std::round((row.when - first.when) / *step);
        if (std::ranges::adjacent_find(rows, [](const Row& a, const Row& b) {
                return a.person == b.person && a.when == b.when;
            }) != rows.end())
            throw InputError(source_.file,
                             "a person has two rows within one frame; are two tracks under one id?");
        return;
    }
    for (Row& row : rows) row.when *= secondsPerUnit / interval;
    resample(interval);
    if (!options.frameRate || tracks_.byFrame) {
        warn(std::format(
                 "the rows share no steady interval, so tracks are interpolated at {:.4g} frames a second",
                 1 / interval) +
             (tracks_.byFrame ? "" : "; " + detail::mention(Setting::FrameRate) + " sets another rate"));
    }
}

/// From frame numbers with fractions to whole ones. A track between two frames keeps a sample in the nearest.
void ImportedRun::resample(double interval) {
    constexpr double kRounding = 1e-9;
    double count = 0;
    forEachStep(tracks_.rows, [&](const Row& a, const Row& b) { count += b.when - a.when; });
    if (count > kMostRows)
        throw detail::errorAt(Setting::FrameRate,
                              std::format("this rate gives more than the limit of {} rows", kMostRows));
    Rows old = std::exchange(tracks_.rows, {});
    Rows& rows = tracks_.rows;
    for (; !old.empty(); old.pop_front()) {
        const Row& from = old.front();
        const bool ends = old.size() == 1 || old[1].person != from.person;
        const Row& to = ends ? from : old[1];
        const auto last = static_cast<std::int64_t>(std::floor(to.when + (ends ? kRounding : -kRounding)));
        for (auto frame = static_cast<std::int64_t>(std::ceil(from.when - kRounding)); frame <= last;
             ++frame) {
            const double share = ends ? 0 : (static_cast<double>(frame) - from.when) / (to.when - from.when);
            rows.push_back({static_cast<double>(frame), std::lerp(from.x, to.x, share),
                            std::lerp(from.y, to.y, share), from.person});
        }
        if (ends && (rows.empty() || rows.back().person != from.person))
            rows.push_back({std::round(from.when), from.x, from.y, from.person});
    }
    const double first = std::ranges::min(rows, {}, &Row::when).when;
    for (Row& row : rows) row.when -= first;
    source_.startTime = first * interval;
}

void ImportedRun::describePeople() {
    constexpr double kStandInRadius = 0.18;
    constexpr double kTopSpeed = 2;  // of the colours that people are drawn in
    const auto timeOf = [&](const Row& row) { return source_.startTime + row.when * record_.frameInterval; };
    std::vector<Person>& people = record_.people;
    for (const Row& row : tracks_.rows) {
        if (row.person == people.size())
            people.push_back({.start = positionOf(row),
                              .speed = kTopSpeed,
                              .radius = kStandInRadius,
                              .delay = timeOf(row),
                              .distance = 0});
        people.back().departure = {0, timeOf(row)};
    }
    double missing = 0;
    forEachStep(tracks_.rows, [&](const Row& a, const Row& b) {
        people[a.person].distance =
            people[a.person].distance.value_or(0) + (positionOf(b) - positionOf(a)).norm();
        missing += b.when - a.when - 1;
    });
    record_.scenario.crowds = {{.name = "tracked", .count = std::ssize(people)}};
    if (missing > 0)
        warn(std::format("tracks have gaps of {:.0f} samples in all, in which people count in no density",
                         missing));
    const double speed = medianOfSteps(tracks_.rows, [&](const Row& a, const Row& b) {
                             return (positionOf(b) - positionOf(a)).norm() / (timeOf(b) - timeOf(a));
                         }).value_or(0);
    if (speed > 5 || (speed > 0 && speed < 0.02))
        warn(std::format("the median speed is {:.3g} m/s; check ", speed) + detail::mention(Setting::Unit) +
             " and " + detail::mention(Setting::FrameRate));
}

void ImportedRun::settleFloor() {
    Region& floor = record_.scenario.walkable;
    if (floor.empty()) floor = tracks_.floor;
    source_.hasFloor = !floor.empty();
    if (floor.empty()) {
        Box extent;
        for (const Row& row : tracks_.rows) extent.extend(positionOf(row));
        floor = rectangle({Point((2 * extent.min()).array().floor() / 2),
                           Point((2 * extent.max()).array().floor() / 2 + 0.5)});
        warn("the file has no floor, so a box round the tracks stands in; " +
             detail::mention(Setting::Floor) + " gives one, which Voronoi values need");
    }
    try {
        detail::checkFloorAndGauges(record_.scenario);
    } catch (const InputError& error) {
        throw error.within(source_.file);
    }
    if (!source_.hasFloor) return;
    const detail::Locator locator{detail::Shape(floor)};
    const auto outside = std::ranges::count_if(
        tracks_.rows, [&](const Row& row) { return !locator.contains(positionOf(row)); });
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
}

void ImportedRun::writeHistory(const std::filesystem::path& file) const {
    HistoryWriter writer(file, record_);
    auto row = tracks_.rows.begin();
    Frame frame;
    for (std::int64_t number = 0; row != tracks_.rows.end(); ++number) {
        frame.ids.clear();
        frame.positions.clear();
        for (; row != tracks_.rows.end() && row->when == static_cast<double>(number); ++row) {
            frame.ids.push_back(row->person);
            frame.positions.push_back(positionOf(*row));
        }
        writer.add(frame);
    }
    writer.finish();
}

}  // namespace throng::imports
