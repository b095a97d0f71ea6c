#include "core/import/track_levels.hpp"

#include <cmath>
#include <format>
#include <numeric>

#include "core/geometry/planar.hpp"
#include "core/import/levels_between.hpp"
#include "core/import/surface_finder.hpp"
#include "core/phrase.hpp"
#include "core/scenario/levels.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/names.hpp"

namespace throng::imports {
namespace {

std::size_t fillHeights(const TrackSpan& track) {
    const auto known = std::ranges::find_if(track, [](const TrackRow& row) { return !std::isnan(row.z); });
    if (known == track.end()) return 0;
    std::size_t filled = 0;
    float last = known->z;
    for (TrackRow& row : track) {
        filled += std::isnan(row.z) ? 1 : 0;
        last = row.z = std::isnan(row.z) ? last : row.z;
    }
    return filled;
}

std::size_t flattenLeaps(const TrackSpan& track, double secondsPerUnit) {
    constexpr double kFasterThanStairs = 3;  // m/s, up and down again
    const auto leaps = [&](const TrackRow& a, const TrackRow& b, double speed) {
        return std::abs(b.z - a.z) > std::max(kLowestStorey / 2, speed * (b.when - a.when) * secondsPerUnit);
    };
    const std::ptrdiff_t last = std::ssize(track) - 1;
    std::size_t flattened = 0;
    const auto flatten = [&](std::ptrdiff_t row, std::ptrdiff_t neighbour) {
        track[row].z = track[neighbour].z;
        ++flattened;
    };
    for (std::ptrdiff_t i = 1; i < last; ++i) {
        if (leaps(track[i - 1], track[i], kFasterThanStairs) &&
            leaps(track[i], track[i + 1], kFasterThanStairs) && !leaps(track[i - 1], track[i + 1], 0))
            flatten(i, i - 1);
    }
    if (last < 2) return flattened;
    if (leaps(track[0], track[1], detail::kLiftSpeedRange.max)) flatten(0, 1);
    if (leaps(track[last - 1], track[last], detail::kLiftSpeedRange.max)) flatten(last, last - 1);
    return flattened;
}

/// Numbers by their value, and "floor 9" before "floor 10".
bool namesLowerLevel(const std::string& a, const std::string& b) {
    const auto key = [](const std::string& name) {
        const std::size_t digit = std::min(name.size(), name.find_first_of("-0123456789"));
        const std::size_t end = name.find_first_not_of("-0123456789.", digit);
        const double number = detail::numberIn(name.substr(digit, end - digit)).value_or(-0.5);
        return std::pair(number, name);
    };
    return key(a) < key(b);
}

class LevelPlacer {
public:
    LevelPlacer(Tracks& tracks, const std::vector<std::string>& ids, Scenario& scenario)
        : rows_(tracks.rows),
          ids_(ids),
          scenario_(scenario),
          names_(tracks.levelNames.size() + 1),
          namesAreLevels_(tracks.namesAreLevels) {
        for (const auto& [name, number] : tracks.levelNames) names_[number] = name;
        std::vector<bool> used(names_.size());
        for (const TrackRow& row : rows_) {
            used[row.level] = true;
            if (!std::isnan(row.z)) heights_.extend(Eigen::Matrix<double, 1, 1>(row.z));
        }
        for (std::uint32_t name = 0; name < used.size(); ++name) {
            if (used[name]) used_.push_back(name);
        }
    }

    std::vector<Problem> run() {
        if (spansStoreys()) checkHeights();
        scenario_.levels.empty() ? makeLevels() : useLevels();
        if (scenario_.levels.empty()) {
            for (TrackRow& row : rows_) row.level = 0;
        }
        return std::move(warnings_);
    }

private:
    void warn(const detail::Phrase& text) { warnings_.push_back(detail::warningAt("", text)); }

    [[nodiscard]] bool spansStoreys() const {
        return !heights_.isEmpty() && heights_.sizes()[0] >= kLowestStorey;
    }

    [[nodiscard]] bool namesStoreys() const {
        return namesAreLevels_ && std::ssize(used_) - std::ranges::count(used_, 0) > 1;
    }

    [[nodiscard]] std::string span() const {
        return std::format("z runs from {:.4g} to {:.4g} m", heights_.min()[0], heights_.max()[0]);
    }

    void checkHeights() const {
        if (!detail::kElevationRange.contains(heights_.min()[0]) ||
            !detail::kElevationRange.contains(heights_.max()[0]))
            throw detail::errorAt(Setting::Unit, std::format("{}, and the limit is {} m either way", span(),
                                                             detail::kElevationRange.max));
        const auto unknown =
            std::ranges::find_if(rows_, [](const TrackRow& row) { return std::isnan(row.z); });
        if (unknown != rows_.end())
            throw InputError(
                "", std::format("{}, but person {} has no z in any row, so their storey is unknown", span(),
                                ids_[unknown->person]));
    }

    void makeLevels() {
        const Region floor = scenario_.walkable;
        if (const auto storeys = spansStoreys() ? storeysIn(rows_) : std::vector<TrackedStorey>();
            !storeys.empty()) {
            makeLevelsAt(storeys, floor);
        } else if (namesStoreys()) {
            makeNamedLevels(floor);
        } else if (spansStoreys()) {
            warn(span() +
                 ", but shows no two storeys, and nobody is over anybody else; all are on one level");
        }
        if (!scenario_.levels.empty()) scenario_.walkable.clear();
    }

    /// A storey takes the name that most of its rows have, unless another does too.
    void makeLevelsAt(const std::vector<TrackedStorey>& storeys, const Region& floor) {
        std::vector<std::map<std::uint32_t, std::size_t>> votes(storeys.size(), {{0, 0}});
        forEachTrack(rows_, [&](const TrackSpan& track) {
            auto row = track.begin();
            for (const std::uint32_t storey : storeysAlong(track, storeys)) {
                if (storey != kBetweenStoreys) ++votes[storey][row->level];
                (row++)->level = storey;
            }
        });
        std::vector<std::uint32_t> chosen;
        chosen.reserve(votes.size());
        for (const auto& own : votes)
            chosen.push_back(
                std::ranges::max_element(own, {}, [](const auto& vote) { return vote.second; })->first);
        std::vector<double> elevations;
        for (const std::uint32_t name : chosen) {
            const double z = elevations.emplace_back(storeys[elevations.size()].z);
            const bool isNamed = name > 0 && std::ranges::count(chosen, name) == 1;
            scenario_.levels.push_back({isNamed ? names_[name] : std::format("storey at {} m", z), z, floor});
        }
        warn(std::format("{}, so the tracks are taken to be on {}, at {} m", span(),
                         storeys.size() == 1 ? "a storey" : std::format("{} storeys", storeys.size()),
                         listOf(elevations)));
        placeBetween(elevations, "are between storeys, as on stairs, landings and ramps or in lifts");
    }

    void makeNamedLevels(const Region& floor) {
        constexpr double kStandInHeight = 3;
        names_[0] = "no level named";
        std::ranges::sort(used_, namesLowerLevel, [&](std::uint32_t name) { return names_[name]; });
        std::vector<std::uint32_t> levels(names_.size());
        for (const std::uint32_t name : used_) {
            levels[name] = scenario_.levels.size();
            scenario_.levels.push_back({names_[name], kStandInHeight * levels[name], floor});
        }
        warn(std::format(
            "the rows name {} levels, and no z tells their elevations, so they are drawn {} m apart",
            used_.size(), kStandInHeight));
        if (const auto unnamed = std::ranges::count(rows_, 0U, &TrackRow::level); unnamed > 0)
            warn(detail::countOf(unnamed, "sample names no level, and has one of its own",
                                 "samples name no level, and have one of their own"));
        for (TrackRow& row : rows_) {
            row.level = levels[row.level];
            row.z = static_cast<float>(scenario_.levels[row.level].elevation);
        }
    }

    void useLevels() {
        const std::vector<std::string> surfaces = surfaceNamesOf(scenario_);
        const auto stranger = std::ranges::find_if(
            used_, [&](std::uint32_t name) { return std::ranges::count(surfaces, names_[name]) == 0; });
        if (namesAreLevels_ && stranger == used_.end()) {
            placeByName(surfaces);
            return;
        }
        if (namesStoreys() && !spansStoreys())
            throw detail::errorAt(
                Setting::Floor,
                std::format("has no level named \"{}\", as rows of the tracks are; {}", names_[*stranger],
                            detail::suggestion(names_[*stranger], surfaces)));
        const SurfaceFinder finder(scenario_);
        const bool allHaveZ =
            std::ranges::none_of(rows_, [](const TrackRow& row) { return std::isnan(row.z); });
        if (const auto head = allHaveZ ? finder.headHeightIn(rows_) : std::nullopt) {
            placeByHeight(finder, *head);
        } else if (spansStoreys()) {
            throw detail::errorAt(Setting::Floor,
                                  std::format("its levels are at {} m, where most samples are not: {}",
                                              listOf(elevationsOfStoreys()), span()));
        } else {
            keepFirstLevel();
        }
    }

    void placeByName(const std::vector<std::string>& surfaces) {
        std::vector<std::uint32_t> numbers;
        numbers.reserve(names_.size());
        for (const std::string& name : names_)
            numbers.push_back(std::ranges::find(surfaces, name) - surfaces.begin());
        const std::size_t levels = scenario_.levels.size();
        std::vector<detail::FlightShape> flights;
        flights.reserve(scenario_.stairs.size());
        for (const Flight& flight : scenario_.stairs) flights.emplace_back(scenario_, flight);
        auto z = static_cast<float>(scenario_.levels.front().elevation);
        for (TrackRow& row : rows_) {
            row.level = numbers[row.level];
            if (row.level < levels) {
                z = static_cast<float>(scenario_.levels[row.level].elevation);
            } else if (row.level < levels + flights.size()) {
                z = static_cast<float>(flights[row.level - levels].elevationAt(positionOf(row)));
            } else if (spansStoreys()) {
                z = row.z;
            }
            row.z = z;
        }
    }

    void placeByHeight(const SurfaceFinder& finder, double head) {
        if (head > 0) warn(std::format("z is taken to be that of heads, about {} m over the floor", head));
        for (TrackRow& row : rows_) {
            row.z -= static_cast<float>(head);
            row.level = finder.surfaceAt(positionOf(row), row.z);
            if (head > 0 && row.level < scenario_.levels.size())
                row.z = static_cast<float>(scenario_.levels[row.level].elevation);
        }
        placeBetween(elevationsOfStoreys(), "are on none of the scenario's levels, stairs and lifts");
    }

    void keepFirstLevel() {
        warn(std::format("no z or name tells the level of the tracks, so all are taken to be on \"{}\"",
                         scenario_.levels.front().name));
        scenario_ = {.name = scenario_.name,
                     .walkable = floorOf(scenario_),
                     .gauges = detail::scenarioOfLevel(scenario_, 0).gauges};
    }

    void placeBetween(const std::vector<double>& elevations, const char* where) {
        std::vector<bool> involved(ids_.size());
        for (const TrackRow& row : rows_) {
            if (row.level == kBetweenStoreys) involved[row.person] = true;
        }
        const std::size_t before = scenario_.levels.size();
        if (const std::size_t placed = addLevelsBetween(elevations, rows_, scenario_); placed > 0)
            warn(
                std::format("{} of {} samples, of {}, {}; they count on no storey, but on levels of their "
                            "own, such as \"{}\"",
                            placed, rows_.size(), detail::countOfPeople(std::ranges::count(involved, true)),
                            where, scenario_.levels[before].name));
    }

    [[nodiscard]] std::vector<double> elevationsOfStoreys() const {
        std::vector<double> elevations;
        for (const detail::Storey& storey : detail::storeysOf(scenario_))
            elevations.push_back(scenario_.levels[storey.level].elevation);
        if (elevations.empty()) elevations.push_back(scenario_.levels.front().elevation);
        return elevations;
    }

    static std::string listOf(const std::vector<double>& elevations) {
        constexpr std::size_t kMostListed = 12;
        std::vector<std::string> words;
        words.reserve(elevations.size());
        for (const double z : elevations) words.push_back(std::format("{}", z));
        if (words.size() > kMostListed) return words.front() + " to " + words.back();
        const std::string last = words.back();
        words.pop_back();
        return words.empty() ? last : detail::joined(words, ", ") + " and " + last;
    }

    TrackRows& rows_;
    const std::vector<std::string>& ids_;
    Scenario& scenario_;
    std::vector<std::string> names_;   ///< by a row's `level`; the first is empty
    std::vector<std::uint32_t> used_;  ///< of those, by any row
    bool namesAreLevels_;
    Eigen::AlignedBox1d heights_;
    std::vector<Problem> warnings_;
};

template <typename Gauge, typename Extent>
std::vector<Gauge> copiedToStoreys(const Scenario& scenario, const std::vector<Gauge>& gauges,
                                   const Extent& extentOf, Setting setting) {
    const std::vector<detail::Storey> storeys = detail::storeysOf(scenario);
    std::vector<Gauge> copies;
    for (const Gauge& gauge : gauges) {
        const std::size_t before = copies.size();
        const Box extent = extentOf(gauge);
        const auto reaches = [&](const Polygon& part) { return bounds(Region{part}).intersects(extent); };
        for (const detail::Storey& storey : storeys) {
            const Level& level = scenario.levels[storey.level];
            if (!gauge.level.empty() || std::ranges::none_of(level.walkable, reaches)) continue;
            Gauge& copy = copies.emplace_back(gauge);
            copy.name += " (" + level.name + ")";
            copy.level = level.name;
        }
        if (copies.size() == before) copies.push_back(gauge);
    }
    if (copies.size() > std::max(gauges.size(), detail::kMostGauges))
        throw detail::errorAt(setting,
                              std::format("one on each storey makes {}, and the limit is {}; give them "
                                          "with their levels in a scenario",
                                          copies.size(), detail::kMostGauges));
    return copies;
}

}  // namespace

std::vector<Problem> mendHeights(Tracks& tracks, double secondsPerUnit) {
    if (tracks.heights.isEmpty() || tracks.heights.sizes()[0] < kLowestStorey) {
        forEachTrack(tracks.rows, fillHeights);
        return {};
    }
    std::size_t filled = 0;
    std::size_t flattened = 0;
    forEachTrack(tracks.rows, [&](const TrackSpan& track) {
        filled += fillHeights(track);
        flattened += flattenLeaps(track, secondsPerUnit);
    });
    std::vector<std::string> lines;
    if (filled > 0)
        lines.push_back(detail::countOf(filled, "row has no z, and takes that of a neighbour",
                                        "rows have no z, and take that of a neighbour"));
    if (flattened > 0)
        lines.push_back(std::format("z leaps for one row alone in {} that of a neighbour",
                                    detail::countOf(flattened, "row, which takes", "rows, which take")));
    return detail::asWarnings(lines);
}

std::vector<Problem> placeOnLevels(Tracks& tracks, const std::vector<std::string>& ids, Scenario& scenario) {
    return LevelPlacer(tracks, ids, scenario).run();
}

Gauges onEveryStorey(const Scenario& scenario, const Gauges& gauges) {
    if (scenario.levels.empty()) return gauges;
    return {copiedToStoreys(
                scenario, gauges.lines, [](const CountingLine& gauge) { return detail::bounds(gauge.line); },
                Setting::CountingLine),
            copiedToStoreys(
                scenario, gauges.areas, [](const MeasurementArea& gauge) { return bounds(gauge.area); },
                Setting::MeasurementArea)};
}

}  // namespace throng::imports
