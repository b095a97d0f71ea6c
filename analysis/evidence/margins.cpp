#include "analysis/evidence/margins.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "core/geometry/planar.hpp"
#include "core/scenario/levels.hpp"

namespace throng::evidence {
namespace {

std::uint32_t surfaceOf(const Grid& grid, std::size_t cell) {
    return grid.surfaces.empty() ? 0 : grid.surfaces[cell];
}

std::vector<std::optional<double>> marginsByRun(const study::Study& study, const Grid& grid,
                                                const Field& aset) {
    std::map<std::tuple<std::uint32_t, std::int64_t, std::int64_t>, double> failing;
    for (std::size_t i = 0; i < grid.cells.size(); ++i) {
        if (aset.hasData[i])
            failing[{surfaceOf(grid, i), grid.cells[i].x(), grid.cells[i].y()}] = aset.values[i];
    }
    std::vector<std::optional<double>> margins;
    for (int run = 0; run < study.design.settings.runs; ++run) {
        std::optional<double>& least = margins.emplace_back();
        const study::Piece piece = study.store.read(study.design.layouts.front(), study.design.seedOf(run));
        for (const study::Piece::Cell& cell : piece.cells) {
            const auto found = failing.find({cell.surface, cell.cell.x(), cell.cell.y()});
            if (found == failing.end() || cell.sums.samples == 0) continue;
            const double last = cell.stayers > 0 ? study.maps.end : cell.sums.lastOccupied;
            least = std::min(least.value_or(HUGE_VAL), found->second - last);
        }
    }
    return margins;
}

/// Those in a refuge stay on after the run has ended.
std::vector<std::pair<std::string, double>> lostRefugesOf(const Scenario& scenario, const Grid& grid,
                                                          const Field& aset) {
    std::vector<std::pair<std::string, double>> lost;
    for (const Refuge& refuge : scenario.refuges) {
        const std::vector<Segment> outline = detail::edges(refuge.area);
        const std::size_t level = detail::levelIndex(scenario, refuge.level);
        double first = HUGE_VAL;
        for (std::size_t i = 0; i < grid.cells.size(); ++i) {
            if (aset.hasData[i] && surfaceOf(grid, i) == level && detail::encloses(outline, grid.centre(i)))
                first = std::min(first, aset.values[i]);
        }
        if (std::isfinite(first)) lost.emplace_back(refuge.name, first);
    }
    return lost;
}

void addCells(const Fields& fields, const detail::AsetMap& map, Margins& margins) {
    const Grid& grid = fields.grid;
    for (std::size_t i = 0; i < grid.cells.size(); ++i) {
        if (!fields.lastOccupied.hasData[i]) continue;
        Margins::Surface& own = margins.surfaces[surfaceOf(grid, i)];
        const Margins::Spot spot{grid.centre(i), own.name, map.aset.values[i], fields.lastOccupied.values[i]};
        const double size = fields.walkableFraction.values[i] * grid.cellSize * grid.cellSize;
        for (Margins::Surface* sums : {&own, &margins.all}) {
            sums->occupied += size;
            if (!map.covered[i]) {
                sums->uncovered += size;
            } else if (!map.aset.hasData[i]) {
                sums->outlasted += spot.rset > map.end ? size : 0;
            } else {
                sums->overtaken += spot.margin() < 0 ? size : 0;
                if (!sums->least || spot.margin() < sums->least->margin()) sums->least = spot;
            }
        }
    }
}

/// Those who are left inside, or in a refuge that fails, stay on after the runs have ended. So their margin
/// is not known, unless it is negative already.
void withholdReassurance(Margins& margins) {
    const auto withhold = [](Margins::Surface& surface) {
        if (surface.least && surface.least->margin() >= 0) surface.least.reset();
    };
    withhold(margins.all);
    std::ranges::for_each(margins.surfaces, withhold);
    std::ranges::replace_if(
        margins.byRun, [](const std::optional<double>& margin) { return margin >= 0.0; },
        std::optional<double>());
}

}  // namespace

std::size_t Margins::runsOvertaken() const {
    return std::ranges::count_if(byRun,
                                 [](const std::optional<double>& margin) { return margin.value_or(0) < 0; });
}

Margins marginsOf(const study::Study& study) {
    const Scenario& scenario = study.design.layouts.front().scenario;
    const Fields& fields = *study.maps.fields.front();
    const Grid& grid = fields.grid;
    if (!study.maps.aset) throw InputError("smoke", "its slices could no longer be read after the runs");
    const detail::AsetMap& map = *study.maps.aset;
    Margins margins{.byRun = marginsByRun(study, grid, map.aset),
                    .end = map.end,
                    .sources = map.sources,
                    .lostRefuges = lostRefugesOf(scenario, grid, map.aset)};
    for (const std::string& name : study.maps.names) margins.surfaces.push_back({name});
    addCells(fields, map, margins);
    const study::Ensemble& ensemble = study.ensembles.front();
    if (std::ranges::all_of(ensemble.runs,
                            [](const study::RunResult& run) { return run.evacuated == run.people; }))
        margins.lostRefuges.clear();
    if (!ensemble.times || !margins.lostRefuges.empty()) withholdReassurance(margins);
    for (const study::RunResult& run : ensemble.runs) {
        margins.mostOverDose = std::max(margins.mostOverDose, run.overDose);
        if (!run.worstDose) continue;
        const Dose before = margins.worstDose.value_or(Dose{NAN, NAN});  // which stands for unknown
        margins.worstDose = {std::fmax(before.gases, run.worstDose->gases),
                             std::fmax(before.heat, run.worstDose->heat)};
    }
    return margins;
}

}  // namespace throng::evidence
