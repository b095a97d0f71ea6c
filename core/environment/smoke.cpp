#include "core/environment/smoke.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <format>
#include <set>
#include <utility>

#include "core/environment/level_slices.hpp"
#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "core/phrase.hpp"
#include "core/scenario/flight_shape.hpp"
#include "core/scenario/levels.hpp"
#include "core/scenario/names.hpp"
#include "core/scenario/random.hpp"

namespace throng::detail {
namespace {

using QuantityFlags = std::array<bool, kAirMembers.size()>;

template <typename Visit>
void forEachSeries(const LevelSlices& slices, const Visit& visit) {
    for (const SlicePatch& patch : slices.patches) {
        for (const SliceSeries& series : patch.series) visit(series);
    }
}

double elevationOfSurface(const Scenario& scenario, std::size_t surface) {
    if (scenario.levels.empty()) return 0;
    if (surface < scenario.levels.size()) return scenario.levels[surface].elevation;
    const FlightShape shape(scenario, scenario.stairs[surface - scenario.levels.size()]);
    return shape.bottomElevation + shape.rise / 2;
}

std::size_t surfaceOfSource(const SmokeSource& source, const std::vector<std::string>& names) {
    return source.level.empty() ? 0 : std::ranges::find(names, source.level) - names.begin();
}

/// By source. It reads no frame, so that a scenario past a limit is refused at once.
std::vector<LevelSlices> openAllSlices(const Scenario& scenario, const std::vector<std::string>& names) {
    std::vector<LevelSlices> all(scenario.smoke.size());
    SliceOpener opener(scenario.tenability);
    for (std::size_t i = 0; i < all.size(); ++i) {
        const SmokeSource& given = scenario.smoke[i];
        try {
            if (!given.fds.empty())
                all[i] = opener.open(given, elevationOfSurface(scenario, surfaceOfSource(given, names)));
        } catch (const InputError& error) {
            throw error.within(std::format("smoke[{}].fds", i));
        }
    }
    return all;
}

/// Some thousands, spread evenly, and at least one.
std::vector<Point> pointsOver(const Region& floor) {
    const Box box = bounds(floor);
    const double spacing = std::sqrt(std::max(area(floor) / 5000, box.volume() / 100'000));
    const Eigen::Array2i counts = (box.sizes() / spacing).array().ceil().cast<int>();
    const Shape shape(floor);
    const Locator locator(shape);
    std::vector<Point> points{shape.innerPoint()};
    for (int row = 0; row < counts.y(); ++row) {
        for (int column = 0; column < counts.x(); ++column) {
            const Point point = box.min() + box.sizes().cwiseProduct(
                                                Point((column + 0.5) / counts.x(), (row + 0.5) / counts.y()));
            if (locator.contains(point)) points.push_back(point);
        }
    }
    return points;
}

double shareCoveredBy(const LevelSlices& slices, const QuantityFlags& found, const Region& floor) {
    const std::vector<Point> points = pointsOver(floor);
    std::array<double, kAirMembers.size()> counts{};
    for (const Point& point : points) {
        QuantityFlags given{};
        for (const SlicePatch& patch : slices.patches) {
            if (!patch.grid.locate(point)) continue;
            for (const SliceSeries& series : patch.series) given[static_cast<int>(series.quantity)] = true;
        }
        for (std::size_t q = 0; q < given.size(); ++q) counts[q] += given[q] || !found[q] ? 1 : 0;
    }
    return std::ranges::min(counts) / static_cast<double>(points.size());
}

void listQuantities(const QuantityFlags& found, SmokeSourceSummary& summary) {
    for (std::size_t q = 0; q < found.size(); ++q)
        (found[q] ? summary.found : summary.lacking).emplace_back(kAirNames[q]);
}

}  // namespace

Smoke::Smoke(const Scenario& scenario) : limits_(scenario.tenability) {
    const std::vector<Region> floors = floorsOf(scenario);
    const std::vector<std::string> names = surfaceNamesOf(scenario);
    sourcesOn_.resize(floors.size());
    std::vector<LevelSlices> slices = openAllSlices(scenario, names);
    for (const SmokeSource& given : scenario.smoke) {
        const std::size_t surface = surfaceOfSource(given, names);
        sourcesOn_.at(surface).push_back(sources_.size());
        summaries_.push_back({given.fds, names.empty() ? "" : names[surface]});
        if (given.fds.empty()) {
            addArea(given, floors[surface]);
            continue;
        }
        try {
            LevelSlices& own = slices[sources_.size()];
            own.readTimes();
            addSlices(given, floors[surface], std::move(own));
        } catch (const InputError& error) {
            throw error.within(std::format("smoke[{}].fds", summaries_.size() - 1));
        }
    }
    for (std::size_t flight = 0; flight < scenario.stairs.size(); ++flight) {
        std::vector<std::size_t>& own = sourcesOn_[surfaceOfFlight(scenario, flight)];
        if (!own.empty()) continue;
        for (const LevelLine* end : {&scenario.stairs[flight].bottom, &scenario.stairs[flight].top})
            std::ranges::copy(sourcesOn_[levelIndex(scenario, end->level)], std::back_inserter(own));
    }
    indexSources();
    std::vector<std::string> without;
    for (const Storey& storey : storeysOf(scenario)) {
        if (!names.empty() && !hasSourceOn(storey.level)) without.push_back(names[storey.level]);
    }
    if (!without.empty() && std::isfinite(endTime()))
        doubts_.push_back(
            warningAt("smoke", "these levels have no source, so nobody is slowed or takes a dose on them: " +
                                   joined(without, ", ")));
}

void Smoke::indexSources() {
    for (const std::vector<std::size_t>& own : sourcesOn_) {
        std::vector<Box> extents;
        extents.reserve(own.size());
        for (const std::size_t i : own)
            extents.push_back(sources_[i].edges.empty() ? Box() : sources_[i].extent);
        extentsOn_.emplace_back(extents);
    }
}

void Smoke::doubt(const std::string& message) {
    doubts_.push_back(warningAt(std::format("smoke[{}]", summaries_.size() - 1), message));
}

void Smoke::addArea(const SmokeSource& given, const Region& floor) {
    const Air air{given.extinction, given.coPpm, given.co2Percent, given.o2Percent, given.temperature};
    sources_.push_back({nullptr, edges(given.area), bounds(given.area), air, given.from});
    SmokeSourceSummary& summary = summaries_.back();
    QuantityFlags found{};
    for (std::size_t q = 0; q < found.size(); ++q) found[q] = (air.*kAirMembers[q]).has_value();
    listQuantities(found, summary);
    summary.coveredShare =
        given.area.empty() ? 1 : area(Shape(given.area).intersected(Shape(floor)).region()) / area(floor);
    if (summary.coveredShare == 0) doubt("the area lies outside the floor of its level");
}

void Smoke::addSlices(const SmokeSource& given, const Region& floor, LevelSlices slices) {
    SmokeSourceSummary& summary = summaries_.back();
    Box extent;
    std::set<std::size_t> meshes;
    Region boxes;
    for (const SlicePatch& patch : slices.patches) {
        extent.extend(patch.grid.extent());
        meshes.insert(patch.mesh);
        boxes.push_back(rectangle(patch.grid.extent()).front());
    }
    if (Shape(boxes).intersected(Shape(floor)).region().empty())
        throw InputError(
            given.fds.string(),
            std::format(
                R"(the slices miss the plan: they lie from {} to {}, and the floor from {} to {}; "offset" moves them)",
                describe(extent.min()), describe(extent.max()), describe(bounds(floor).min()),
                describe(bounds(floor).max())));
    QuantityFlags found{};
    double firstTime = 0;
    summary.meshes = meshes.size();
    summary.height = given.height;
    summary.lastTime = HUGE_VAL;
    forEachSeries(slices, [&](const SliceSeries& series) {
        found[static_cast<int>(series.quantity)] = true;
        const std::vector<double>& times = series.file.times();
        firstTime = std::max(firstTime, times.front());
        if (times.back() < summary.lastTime) {
            summary.lastTime = times.back();
            summary.frames = times.size();
        }
        if (const double height = series.z - slices.floor;
            std::abs(height - given.height) > std::abs(summary.height - given.height))
            summary.height = height;
    });
    listQuantities(found, summary);
    summary.coveredShare = shareCoveredBy(slices, found, floor);

    for (const std::string& message : slices.doubts) doubt(message);
    if (!summary.lacking.empty())
        doubt(
            std::format("the case has no slice of {} near this height, so what that does to people is "
                        "unknown and left out",
                        joined(summary.lacking, ", ")));
    if (summary.coveredShare < 1)
        doubt(
            std::format("the slices cover only {:g} % of the floor; the rest lies outside them or in their "
                        "solids, and its air is unknown",
                        std::floor(1000 * summary.coveredShare) / 10));
    if (firstTime > 1)
        doubt(std::format("slices start at {:.1f} s; until then their first frame is used", firstTime));
    Source& source = sources_.emplace_back(std::make_shared<const LevelSlices>(std::move(slices)));
    const Point reach = Point::Constant(1.01 * SliceGrid::kReach);  // with room for rounding
    std::vector<Box> reaches;
    std::size_t series = 0;
    for (const SlicePatch& patch : source.slices->patches) {
        reaches.emplace_back(patch.grid.extent().min() - reach, patch.grid.extent().max() + reach);
        source.firstSeries.push_back(std::exchange(series, series + patch.series.size()));
    }
    source.patches = BoxGrid(reaches);
}

bool Smoke::Source::holds(const Point& point) const {
    return edges.empty() || (extent.contains(point) && encloses(edges, point));
}

const std::vector<std::size_t>& Smoke::sourcesOn(std::size_t surface) const {
    static const std::vector<std::size_t> none;
    return surface < sourcesOn_.size() ? sourcesOn_[surface] : none;
}

bool Smoke::hasSlicesOn(std::size_t surface) const {
    return std::ranges::any_of(sourcesOn(surface),
                               [&](std::size_t i) { return sources_[i].slices != nullptr; });
}

double Smoke::endTime() const {
    double end = HUGE_VAL;
    for (const SmokeSourceSummary& summary : summaries_) {
        if (!summary.file.empty()) end = std::min(end, summary.lastTime);
    }
    return end;
}

std::vector<double> Smoke::changesOn(std::size_t surface) const {
    constexpr double kMoment = 1e-6;  // seconds in which an area fills
    std::set<double> times{0};
    for (const std::size_t index : sourcesOn(surface)) {
        const Source& source = sources_[index];
        times.insert({source.from - kMoment, source.from});
        if (!source.slices) continue;
        forEachSeries(*source.slices, [&](const SliceSeries& series) {
            times.insert(series.file.times().begin(), series.file.times().end());
        });
    }
    return {times.find(0), times.end()};
}

std::uint64_t Smoke::digest() const {
    Random hash(0);
    std::vector<float> values;
    for (const Source& source : sources_) {
        if (!source.slices) continue;
        for (const SlicePatch& patch : source.slices->patches) hash = hash.with(patch.grid.digest());
        forEachSeries(*source.slices, [&](const SliceSeries& series) {
            hash = hash.with(static_cast<std::uint64_t>(series.quantity));
            for (std::size_t frame = 0; frame < series.file.times().size(); ++frame) {
                series.read(frame, values);
                const std::string_view bytes(reinterpret_cast<const char*>(values.data()),
                                             values.size() * sizeof(float));
                hash = hash.with(std::bit_cast<std::uint64_t>(series.file.times()[frame]))
                           .with(std::hash<std::string_view>()(bytes));
            }
        });
    }
    return hash.below(std::size_t{1} << 48U);
}

}  // namespace throng::detail
