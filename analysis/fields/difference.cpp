#include "analysis/fields/difference.hpp"

#include "analysis/grid/cell_lookup.hpp"

namespace throng::detail {

Fields differenceOf(Fields first, const Fields& second) {
    const std::vector<const Field*> others = second.all();
    const std::vector<const Field*> own = first.all();
    for (Eigen::Index i = 0; i < std::ssize(first.grid.cells); ++i) {
        const auto j = indexOf(second.grid, first.grid.cells[i]);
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
