#include "analysis/fields/surface_sums.hpp"

#include "core/phrase.hpp"

namespace throng::detail {

SurfaceSums::SurfaceSums(const Region& floor, const FieldOptions& options, double frameInterval, bool walled,
                         const std::vector<MeasurementArea>& areas)
    : sums_(floor, options, frameInterval), areas_(areas) {
    if (options.voronoi && !walled)
        throw errorAt(Setting::Floor, "Voronoi cells need the floor, which these trajectories lack",
                      Problem::Kind::Unset);
    if (walled && (options.voronoi || !areas.empty())) floor_.emplace(floor);
    if (!options.crowding && !options.voronoi) return;
    Grid grid = sums_.grid();
    if (options.crowding) {
        Eigen::ArrayXd walkable(grid.cells.size());
        for (Eigen::Index i = 0; i < walkable.size(); ++i)
            walkable[i] = sums_.at(sums_.slotOf(grid.cells[i])).walkableFraction;
        crowding_.emplace(grid, walkable, walled, options, frameInterval);
    }
    if (options.voronoi) voronoi_.emplace(std::move(grid));
}

void SurfaceSums::add(const Frame& frame, Velocities velocities) {
    sums_.add(frame, velocities);
    if (crowding_) crowding_->add(frame, velocities);
    const auto cells = floor_ ? voronoiCells(frame.positions, *floor_) : std::vector<VoronoiCell>();
    if (voronoi_) voronoi_->add(cells, velocities);
    areas_.add(frame, velocities, floor_ ? &cells : nullptr);
}

Fields SurfaceSums::fields(Hindsight& hindsight, std::size_t surface) {
    const auto sumsAt = [&](const Grid::Cell& cell) {
        CellSums sums = sums_.at(sums_.slotOf(cell));
        hindsight.exitTimeSums.settle(surface, cell, sums);
        return sums;
    };
    Fields fields = tabulate(sumsAt, sums_.grid(), sums_.window());
    if (hindsight.diagnostics) hindsight.diagnostics->fill(fields, surface);
    if (voronoi_) voronoi_->fill(fields);
    if (crowding_) crowding_->fill(fields);
    return fields;
}

}  // namespace throng::detail
