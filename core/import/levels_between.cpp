#include "core/import/levels_between.hpp"

#include <cmath>
#include <format>

#include "core/geometry/shape.hpp"

namespace throng::imports {
namespace {

using Patches = std::map<PlanSquare, Box>;

double toCentimetres(double metres) {
    return std::round(100 * metres) / 100 + 0.0;
}

/// The index of the edge below a row.
std::size_t gapOf(const TrackRow& row, const std::vector<double>& edges) {
    return std::upper_bound(edges.begin() + 1, edges.end() - 1, row.z) - edges.begin() - 1;
}

/// Where walkers are over one another within a gap, as on a winding stair, it is cut into slices too low for
/// that.
std::vector<double> slicedWhereOverlapping(const std::vector<double>& edges, const TrackRows& rows) {
    constexpr double kNarrowerThanABody = 0.2;
    std::vector<OverlapWatch> watches(edges.size() - 1, OverlapWatch(kNarrowerThanABody));
    forEachStep(rows, [&](const TrackRow& a, const TrackRow& b) {
        if (a.level == kBetweenStoreys && a.z != b.z && planDistance(a, b) > std::abs(b.z - a.z) / 2)
            watches[gapOf(a, edges)].add(a);
    });
    std::vector<double> sliced{edges.front()};
    for (std::size_t gap = 0; gap < watches.size(); ++gap) {
        const double height = edges[gap + 1] - edges[gap];
        const int slices = watches[gap].found() ? static_cast<int>(std::ceil(height / kLowestStorey)) : 1;
        for (int slice = 1; slice <= slices; ++slice)
            sliced.push_back(toCentimetres(edges[gap] + height * slice / slices));
    }
    return sliced;
}

/// Takes one patch out, with all that touch it.
Box takeCluster(Patches& patches) {
    Box cluster;
    for (std::vector open{patches.begin()->first}; !open.empty();) {
        const auto patch = patches.extract(open.back());
        open.pop_back();
        if (patch.empty()) continue;
        cluster.extend(patch.mapped());
        for (const int east : {-1, 0, 1}) {
            for (const int north : {-1, 0, 1})
                open.emplace_back(patch.key().first + east, patch.key().second + north);
        }
    }
    return cluster;
}

/// A box round each stair, ramp or shaft.
Region floorUnder(Patches patches) {
    constexpr std::size_t kMostBoxes = 100;
    Region boxes;
    while (!patches.empty()) boxes.push_back(boxRound(takeCluster(patches)).front());
    return boxes.size() > kMostBoxes ? rectangle(bounds(boxes)) : detail::Shape(boxes).canonical().region();
}

}  // namespace

Region boxRound(const Box& extent) {
    return rectangle(
        {Point((2 * extent.min()).array().floor() / 2), Point((2 * extent.max()).array().floor() / 2 + 0.5)});
}

std::size_t addLevelsBetween(std::vector<double> elevations, TrackRows& rows, Scenario& scenario) {
    constexpr double kPatchSide = 2;
    auto between =
        rows | std::views::filter([](const TrackRow& row) { return row.level == kBetweenStoreys; });
    if (between.empty()) return 0;
    const auto [lowest, highest] = std::ranges::minmax(between | std::views::transform(&TrackRow::z));
    // What lies just beyond the outermost storeys goes with the nearest gap.
    const double slack = elevations.size() > 1 ? kLowestStorey / 4 : 0;
    if (lowest < elevations.front() - slack) elevations.insert(elevations.begin(), lowest);
    if (highest > elevations.back() + slack) elevations.push_back(highest);
    std::ranges::transform(elevations, elevations.begin(), toCentimetres);
    elevations.erase(std::ranges::unique(elevations).begin(), elevations.end());
    if (elevations.size() == 1) elevations.push_back(elevations.front());
    const std::vector<double> edges = slicedWhereOverlapping(elevations, rows);

    std::vector<Patches> patches(edges.size() - 1);
    for (const TrackRow& row : between)
        patches[gapOf(row, edges)][squareOf(row, kPatchSide)].extend(positionOf(row));
    const std::size_t before = scenario.levels.size();
    std::vector<std::uint32_t> levels;
    for (std::size_t gap = 0; gap < patches.size(); ++gap) {
        levels.push_back(scenario.levels.size());
        if (patches[gap].empty()) continue;
        scenario.levels.push_back({std::format("between {} and {} m", edges[gap], edges[gap + 1]),
                                   toCentimetres((edges[gap] + edges[gap + 1]) / 2),
                                   floorUnder(std::move(patches[gap]))});
    }
    std::size_t placed = 0;
    for (TrackRow& row : rows) {
        if (row.level == kBetweenStoreys) {
            row.level = levels[gapOf(row, edges)];
            ++placed;
        } else if (row.level >= before) {
            row.level += scenario.levels.size() - before;
        }
    }
    return placed;
}

}  // namespace throng::imports
