#include "analysis/fields/difference.hpp"

#include <algorithm>
#include <span>

#include "analysis/grid/cell_lookup.hpp"

namespace throng::detail {
namespace {

/// The cell of `second` at the place of one of `first`, on the surface of the same name.
class CellMatcher {
public:
    CellMatcher(const Grid& first, const Grid& second) : first_(&first), second_(&second) {
        const std::vector<std::string>& names = second.surfaceNames;
        spans_.reserve(first.surfaceNames.size());
        for (const std::string& name : first.surfaceNames) {
            const auto cells = std::ranges::equal_range(
                second.surfaces, static_cast<std::uint32_t>(std::ranges::find(names, name) - names.begin()));
            spans_.push_back(
                std::span(second.cells).subspan(cells.begin() - second.surfaces.begin(), cells.size()));
        }
    }

    [[nodiscard]] std::optional<Eigen::Index> matchOf(Eigen::Index i) const {
        const Grid::Cell& cell = first_->cells[i];
        if (first_->surfaces.empty())
            return second_->surfaces.empty() ? indexOf(*second_, cell) : std::nullopt;
        const std::span<const Grid::Cell> cells = spans_[first_->surfaces[i]];
        const auto found = std::ranges::lower_bound(cells, rowOrder(cell), {}, rowOrder);
        if (found == cells.end() || *found != cell) return {};
        return &*found - second_->cells.data();
    }

private:
    const Grid* first_;
    const Grid* second_;
    std::vector<std::span<const Grid::Cell>> spans_;  ///< of `second`, by the surfaces of `first`
};

}  // namespace

Fields differenceOf(Fields first, const Fields& second) {
    // Only one of the runs may have the fields of smoke, which come last.
    if (second.aset.name.empty()) first.aset = first.margin = {};
    const std::vector<const Field*> others = second.all();
    const std::vector<const Field*> own = first.all();
    const CellMatcher matcher(first.grid, second.grid);
    for (Eigen::Index i = 0; i < std::ssize(first.grid.cells); ++i) {
        const auto j = matcher.matchOf(i);
        for (std::size_t k = 0; k < own.size(); ++k) {
            auto& field = const_cast<Field&>(*own[k]);  // a member of `first`, which is ours
            const bool known = j && others[k]->hasData[*j];
            const double other = known ? others[k]->values[*j] : 0;
            if (&field == &first.samples) field.values[i] += other;
            if (&field == &first.samples || &field == &first.walkableFraction) continue;
            field.hasData[i] = field.hasData[i] && known;
            field.values[i] = field.hasData[i] ? field.values[i] - other : 0;
        }
    }
    return first;
}

}  // namespace throng::detail
