#include "core/models/cell_index.hpp"

#include <tbb/parallel_for.h>

#include <numeric>
#include <span>

namespace throng::detail {
namespace {

constexpr float kNarrowestCell = 0.25F;
constexpr int kMostCellsPerPerson = 2;
constexpr int kPeoplePerTask = 1024;

}  // namespace

// Rows are a thousandth taller than the reach, so that rounding cannot put a neighbour two rows away.
CellIndex::CellIndex(const Box& extent, float reach)
    : reach_(reach),
      bottom_(static_cast<float>(extent.min().y()) - 2 * reach),
      rowsPerMetre_(0.999F / reach),
      rows_(static_cast<std::size_t>(extent.sizes().y() / reach) + 5) {}

const std::vector<int>& CellIndex::sort(const Crowd& crowd) {
    sortIntoRows(crowd);
    const std::size_t rowsPerTask = 1 + rows_.size() * kPeoplePerTask / (byCell_.size() + 1);
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, rows_.size(), rowsPerTask), [&](const auto& range) {
        for (std::size_t row = range.begin(); row < range.end(); ++row) sortRow(crowd, rows_[row]);
    });
    return byCell_;
}

// The end of one row and the start of the next are far apart, so their bounding box would take in both whole.
void CellIndex::aroundSeveralRows(const Motion& sorted, Slice block, std::vector<Slice>& slices) const {
    for (int first = block.begin; first < block.end;) {
        const int row = rowOf(sorted.y[first]);
        const auto x = sorted.x.segment(first, std::min(block.end, rows_[row].people.end) - first);
        addAround(row, x.minCoeff(), x.maxCoeff(), slices);
        first += static_cast<int>(x.size());
    }
    std::ranges::sort(slices, {}, &Slice::begin);
    int covered = 0;
    for (Slice& slice : slices) {
        slice = {std::max(slice.begin, covered), std::max(slice.end, covered)};
        covered = slice.end;
    }
}

void CellIndex::sortIntoRows(const Crowd& crowd) {
    constexpr int kDropped = -1;
    keys_.resize(crowd.size);

    for (Row& row : rows_) row.people = {};
    for (int i = 0; i < crowd.size; ++i) {
        const bool gone = crowd.outflow[i] != kInside && crowd.course[i].stage == Course::Stage::Gone;
        keys_[i] = gone ? kDropped : rowOf(crowd.motion.y[i]);
        if (!gone) ++rows_[keys_[i]].people.end;
    }
    int people = 0;
    int cells = 0;
    for (Row& row : rows_) {
        const int count = row.people.end;
        row.people = {people, people};
        row.table = cells;
        people += count;
        cells += kMostCellsPerPerson * count + 2;
    }
    cellStarts_.resize(cells);
    byRow_.resize(people);
    byCell_.resize(people);
    for (int i = 0; i < crowd.size; ++i) {
        if (keys_[i] != kDropped) byRow_[rows_[keys_[i]].people.end++] = i;
    }
}

// A stable counting sort, so the order depends on nothing but the previous one.
void CellIndex::sortRow(const Crowd& crowd, Row& row) {
    const auto [begin, end] = row.people;
    const Column& x = crowd.motion.x;
    float right = begin < end ? x[byRow_[begin]] : 0;
    row.left = right;
    for (int i = begin; i < end; ++i) {
        row.left = std::min(row.left, x[byRow_[i]]);
        right = std::max(right, x[byRow_[i]]);
    }
    const int most = kMostCellsPerPerson * (end - begin);
    row.cellsPerMetre = std::min(1 / kNarrowestCell, static_cast<float>(most) / (right - row.left + 1));
    row.lastCell = std::min(most, static_cast<int>((right - row.left) * row.cellsPerMetre));

    const std::span starts(&cellStarts_[row.table], row.lastCell + 2);
    std::ranges::fill(starts, 0);
    starts[0] = begin;
    for (int i = begin; i < end; ++i) {
        keys_[i] = row.cellOf(x[byRow_[i]]);
        ++starts[keys_[i]];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (int i = end - 1; i >= begin; --i) byCell_[--starts[keys_[i]]] = byRow_[i];
}

}  // namespace throng::detail
