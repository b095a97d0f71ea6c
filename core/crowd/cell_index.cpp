#include "core/crowd/cell_index.hpp"
#include "core/assertion.hpp"

#include <tbb/parallel_for.h>

#include <numeric>
#include <span>

namespace throng::detail {
namespace {

constexpr float kNarrowestCell = 0.25F;
constexpr int kPeoplePerTask = 2048;

}  // namespace

CellIndex::CellIndex(const Box& extent, float reach, float slack)
    : reach_(reach),
      margin_(reach + kRounding),
      bottom_(static_cast<float>(extent.min().y())),
      rowsPerMetre_(1 / (reach + 2 * (slack + kRounding))),
      lastRow_(static_cast<int>(extent.sizes().y() * rowsPerMetre_)),
      rows_(lastRow_ + 1) {}

const std::vector<int>& CellIndex::sort(const Crowd& crowd) {
    allowForDrift(0);
    const auto size = static_cast<std::size_t>(crowd.size);
    sortIntoRows({crowd.motion.y.data(), size}, [&](int i) {
        return crowd.outflow[i] == kInside || crowd.course(i).stage != Course::Stage::Gone;
    });
    sortRows({crowd.motion.x.data(), size});
    return order_;
}

const std::vector<int>& CellIndex::sort(std::span<const float> x, std::span<const float> y, int first) {
    sortIntoRows(y, [](int /*image*/) { return true; });
    sortRows(x);
    for (const Row& row : rows_) {
        for (int& start : std::span(&cellStarts_[row.table], row.lastCell + 2)) start += first;
    }
    return order_;
}

void CellIndex::sortRows(std::span<const float> x) {
    const std::size_t rowsPerTask = 1 + rows_.size() * kPeoplePerTask / (order_.size() + 1);
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, rows_.size(), rowsPerTask), [&](const auto& range) {
        for (std::size_t row = range.begin(); row < range.end(); ++row) sortRow(x, rows_[row], row % 2 == 0);
    });
}

template <typename Keeps>
void CellIndex::sortIntoRows(std::span<const float> y, const Keeps& keeps) {
    const auto forEachPerson = [&](const auto& visit) {
        for (int i = 0, size = static_cast<int>(y.size()); i < size; ++i) {
            if (keeps(i)) visit(i, rows_[rowOf(y[i])].people.end);
        }
    };
    for (Row& row : rows_) row.people = {};
    forEachPerson([](int /*person*/, int& count) { ++count; });
    int people = 0;
    int cells = 0;
    for (Row& row : rows_) {
        const int count = row.people.end;
        row.people = {people, people};
        row.table = cells;
        people += count;
        cells += count + 2;
    }
    THRONG_ASSERT(people <= std::ssize(y));
    cellStarts_.resize(cells);
    order_.resize(people);
    forEachPerson([&](int person, int& end) { order_[end++] = person; });
}

// A stable counting sort, so the order depends on nothing but the previous one.
void CellIndex::sortRow(std::span<const float> all, Row& row, bool eastward) {
    struct Buffers {
        std::vector<int> people, cells;
        std::vector<float> x;
    };
    thread_local Buffers buffers;
    auto& [people, cells, x] = buffers;
    const auto [begin, end] = row.people;
    const int count = end - begin;
    people.assign(order_.begin() + begin, order_.begin() + end);
    cells.resize(count);
    x.resize(count);
    for (int k = 0; k < count; ++k) x[k] = all[people[k]];

    const Eigen::Map<const Column> own(x.data(), count);
    const float west = count > 0 ? own.minCoeff() : 0;
    const float east = count > 0 ? own.maxCoeff() : 0;
    const float perMetre = std::min(1 / kNarrowestCell, static_cast<float>(count) / (east - west + 1));
    row.start = eastward ? west : east;
    row.cellsPerMetre = eastward ? perMetre : -perMetre;
    row.lastCell = std::min(count, static_cast<int>((east - west) * perMetre));
    std::ranges::transform(x, cells.begin(), [row](float at) { return row.cellOf(at); });

    const std::span starts(&cellStarts_[row.table], row.lastCell + 2);
    std::ranges::fill(starts, 0);
    starts[0] = begin;
    for (const int cell : cells) ++starts[cell];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    THRONG_ASSERT(starts.back() == end);
    for (int k = count - 1; k >= 0; --k) order_[--starts[cells[k]]] = people[k];
}

}  // namespace throng::detail
