#include "analysis/study/maps.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>

#include "analysis/fields/field_sums.hpp"

namespace throng::study {
namespace {

using detail::SumGrid;
using detail::TimeWindow;

TimeWindow windowTo(double end, double frameInterval, std::size_t runs) {
    const auto last = static_cast<std::size_t>((end + detail::kTimeTolerance) / frameInterval);
    return {0, static_cast<double>(last) * frameInterval, frameInterval, last + 1, runs};
}

/// Those who never left stand where they were until the window ends, or their jam would seem to dissolve.
void addPiece(const Piece& piece, double end, SumGrid& grid) {
    const TimeWindow window = windowTo(end, piece.frameInterval, 1);
    const std::int64_t framesLeft = static_cast<std::int64_t>(window.frames) - std::ssize(piece.inside);
    for (const auto& [cell, sums, stayers] : piece.cells) {
        detail::CellSums& total = grid.at(cell);
        total.add(sums);
        if (const std::int64_t more = stayers * framesLeft; more > 0)
            total.add({.lastOccupied = window.to, .samples = more, .withVelocity = more, .censored = more});
    }
}

Grid unionOf(const std::vector<SumGrid>& sums) {
    Grid all = sums.front().grid();
    for (const SumGrid& one : sums) {
        std::vector<Grid::Cell> merged;
        std::ranges::set_union(all.cells, one.grid().cells, std::back_inserter(merged), {}, detail::rowOrder,
                               detail::rowOrder);
        all.cells = std::move(merged);
    }
    return all;
}

Fields fieldsOfRun(const Piece& piece, const Maps& maps) {
    const Grid& grid = maps.fields.front()->grid;
    SumGrid sums({}, grid.cellSize, grid.origin);
    addPiece(piece, maps.end, sums);
    Fields fields = tabulate(sums, grid, windowTo(maps.end, piece.frameInterval, 1));
    // Where some never left, the time is that of the lucky ones.
    fields.timeToExit.hasData = fields.timeToExit.hasData && fields.censoredSamples.values == 0;
    return fields;
}

Difference testOf(const Field& like, const std::vector<Moments>& cells, double resolution) {
    const auto size = std::ssize(cells);
    const Field blank{like.name, like.unit, Eigen::ArrayXd::Zero(size),
                      Eigen::ArrayX<bool>::Constant(size, false)};
    Difference difference{blank, blank};
    Eigen::ArrayXd pValues = Eigen::ArrayXd::Constant(size, 2);
    std::vector<double> tested;
    for (Eigen::Index i = 0; i < size; ++i) {
        const Estimate estimate = estimateOf(cells[i]);
        difference.mean.values[i] = estimate.mean;
        difference.mean.hasData[i] = cells[i].count() > 0;
        difference.margin.values[i] = estimate.margin.value_or(0);
        difference.margin.hasData[i] = estimate.margin.has_value();
        // A cell that never differs, such as one that nobody enters, cannot be a discovery.
        if (estimate.margin && (estimate.mean != 0 || *estimate.margin > 0))
            tested.push_back(pValues[i] = pValueOf(cells[i], resolution));
    }
    difference.significant = pValues <= discoveryThreshold(std::move(tested));
    return difference;
}

}  // namespace

Maps mapsOf(const Design& design, const std::vector<Ensemble>& ensembles, const PieceStore& store) {
    const FieldOptions& options = design.settings.fields;
    const std::size_t count = design.layouts.size();
    Maps maps{.end = std::ranges::max_element(ensembles, {}, &Ensemble::lastFrame)->lastFrame};
    std::vector<SumGrid> sums;
    sums.reserve(count);
    for (const Layout& layout : design.layouts)
        sums.emplace_back(floorOf(layout.scenario), options.cell, options.origin);
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) {
        for (int run = 0; run < design.settings.runs; ++run)
            addPiece(store.read(design.layouts[i], design.seedOf(run)), maps.end, sums[i]);
    });
    const Grid grid = unionOf(sums);
    maps.fields.resize(count);
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) {
        maps.fields[i] = std::make_shared<Fields>(
            tabulate(sums[i], grid, windowTo(maps.end, ensembles[i].frameInterval, design.settings.runs)));
    });
    return maps;
}

std::vector<Difference> differencesOf(const Design& design, const Maps& maps, const PieceStore& store,
                                      std::size_t layout, std::size_t reference) {
    const Fields& pooled = *maps.fields[layout];
    // Each field with the least change that one run can show: a sample, a step of the speed, a frame.
    const std::array<std::pair<Field Fields::*, double>, 4> compared{
        {{&Fields::density,
          1 / (static_cast<double>(pooled.frames) * pooled.grid.cellSize * pooled.grid.cellSize)},
         {&Fields::speed, 0.01},
         {&Fields::timeToExit, 0.2},
         {&Fields::lastOccupied, 0.2}}};
    std::vector moments(compared.size(), std::vector<Moments>(pooled.grid.cells.size()));
    for (int run = 0; run < design.settings.runs; ++run) {
        const Fields ours = fieldsOfRun(store.read(design.layouts[layout], design.seedOf(run)), maps);
        const Fields theirs = fieldsOfRun(store.read(design.layouts[reference], design.seedOf(run)), maps);
        for (std::size_t f = 0; f < compared.size(); ++f) {
            const Field& a = ours.*compared[f].first;
            const Field& b = theirs.*compared[f].first;
            for (Eigen::Index i = 0; i < a.values.size(); ++i) {
                if (a.hasData[i] && b.hasData[i]) moments[f][i].add(a.values[i] - b.values[i]);
            }
        }
    }
    std::vector<Difference> differences;
    differences.reserve(compared.size());
    for (std::size_t f = 0; f < compared.size(); ++f)
        differences.push_back(testOf(pooled.*compared[f].first, moments[f], compared[f].second));
    return differences;
}

}  // namespace throng::study
