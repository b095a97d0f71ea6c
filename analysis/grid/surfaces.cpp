#include "analysis/grid/surfaces.hpp"

#include <algorithm>
#include <array>

#include "analysis/grid/cell_lookup.hpp"

namespace throng::detail {
namespace {

constexpr std::array kEveryField{&Fields::samples,      &Fields::occupied,       &Fields::walkableFraction,
                                 &Fields::density,      &Fields::meanVx,         &Fields::meanVy,
                                 &Fields::speed,        &Fields::directionX,     &Fields::directionY,
                                 &Fields::coherence,    &Fields::timeToExit,     &Fields::censoredSamples,
                                 &Fields::lastOccupied, &Fields::overlap,        &Fields::stuck,
                                 &Fields::latticeOrder, &Fields::voronoiDensity, &Fields::voronoiSpeed,
                                 &Fields::peakDensity,  &Fields::levelOfService, &Fields::timeAbove,
                                 &Fields::congested,    &Fields::pressure,       &Fields::aset,
                                 &Fields::margin};

/// With the same names and window, and room for so many cells.
Fields blankLike(const Fields& like, Eigen::Index cells) {
    Fields blank{.grid = {like.grid.cellSize, like.grid.origin},
                 .from = like.from,
                 .to = like.to,
                 .frames = like.frames};
    for (const auto member : kEveryField) {
        const Field& field = like.*member;
        if (!field.name.empty())
            blank.*member = {field.name, field.unit, Eigen::ArrayXd(cells), Eigen::ArrayX<bool>(cells),
                             field.method};
    }
    return blank;
}

}  // namespace

Fields stacked(const std::vector<Fields>& bySurface, std::vector<std::string> surfaceNames) {
    Eigen::Index cells = 0;
    for (const Fields& part : bySurface) cells += std::ssize(part.grid.cells);
    Fields all = blankLike(bySurface.front(), cells);
    for (std::uint32_t surface = 0; surface < bySurface.size(); ++surface) {
        const Fields& part = bySurface[surface];
        const auto first = std::ssize(all.grid.cells);
        for (const auto member : kEveryField) {
            const Field& field = part.*member;
            if (field.name.empty()) continue;
            (all.*member).values.segment(first, field.values.size()) = field.values;
            (all.*member).hasData.segment(first, field.values.size()) = field.hasData;
        }
        all.grid.cells.insert(all.grid.cells.end(), part.grid.cells.begin(), part.grid.cells.end());
        all.grid.surfaces.resize(all.grid.cells.size(), surface);
        for (const CongestedPlace& place : part.congestion)
            all.congestion.emplace_back(place).level = surfaceNames.at(surface);
    }
    std::ranges::stable_sort(all.congestion, std::greater(), &CongestedPlace::duration);
    all.grid.surfaceNames = std::move(surfaceNames);
    return all;
}

Fields fieldsOn(const Fields& fields, std::span<const std::uint32_t> surfaces) {
    const Grid& grid = fields.grid;
    if (grid.surfaceNames.empty()) return fields;
    std::vector<Eigen::Index> picked;
    std::vector<std::string> names;
    for (const std::uint32_t surface : surfaces) {
        const auto own = std::ranges::equal_range(grid.surfaces, surface);
        for (auto cell = own.begin(); cell != own.end(); ++cell)
            picked.push_back(cell - grid.surfaces.begin());
        if (surface < grid.surfaceNames.size()) names.push_back(grid.surfaceNames[surface]);
    }
    const auto orderOf = [&](Eigen::Index i) { return rowOrder(grid.cells[i]); };
    std::ranges::stable_sort(picked, {}, [&](Eigen::Index i) {
        return std::pair(orderOf(i), -fields.walkableFraction.values[i]);
    });
    picked.erase(std::ranges::unique(picked, {}, orderOf).begin(), picked.end());

    Fields flat = blankLike(fields, std::ssize(picked));
    for (const Eigen::Index i : picked) flat.grid.cells.push_back(grid.cells[i]);
    for (const auto member : kEveryField) {
        if ((fields.*member).name.empty()) continue;
        for (Eigen::Index i = 0; i < std::ssize(picked); ++i) {
            (flat.*member).values[i] = (fields.*member).values[picked[i]];
            (flat.*member).hasData[i] = (fields.*member).hasData[picked[i]];
        }
    }
    std::ranges::copy_if(
        fields.congestion, std::back_inserter(flat.congestion),
        [&](const CongestedPlace& place) { return std::ranges::count(names, place.level) > 0; });
    return flat;
}

Fields fieldsOn(const Fields& fields, const std::string& surface) {
    const std::vector<std::string>& names = fields.grid.surfaceNames;
    return fieldsOn(
        fields, std::array{static_cast<std::uint32_t>(std::ranges::find(names, surface) - names.begin())});
}

std::optional<Eigen::Index> cellOn(const Fields& fields, std::span<const std::uint32_t> surfaces,
                                   const Point& place) {
    const Grid& grid = fields.grid;
    const Grid::Cell cell = cellOf(place, grid);
    if (grid.surfaceNames.empty()) return indexOf(grid, cell);
    const Eigen::ArrayXd& walkable = fields.walkableFraction.values;
    std::optional<Eigen::Index> best;
    for (const std::uint32_t surface : surfaces) {
        const auto own = std::ranges::equal_range(grid.surfaces, surface);
        const auto first = grid.cells.begin() + (own.begin() - grid.surfaces.begin());
        const auto found =
            std::ranges::lower_bound(first, first + std::ssize(own), rowOrder(cell), {}, rowOrder);
        if (found == first + std::ssize(own) || *found != cell) continue;
        const Eigen::Index index = found - grid.cells.begin();
        if (!best || walkable[index] > walkable[*best]) best = index;
    }
    return best;
}

}  // namespace throng::detail
