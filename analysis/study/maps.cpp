#include "analysis/study/maps.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <set>

#include "analysis/fields/field_sums.hpp"
#include "analysis/grid/surfaces.hpp"

namespace throng::study {
namespace {

using detail::CellSums;
using detail::SumGrid;
using detail::TimeWindow;

TimeWindow windowTo(double end, double frameInterval, std::size_t runs) {
    const auto last = static_cast<std::size_t>((end + detail::kTimeTolerance) / frameInterval);
    return {0, static_cast<double>(last) * frameInterval, frameInterval, last + 1, runs};
}

/// The sums of a layout on each of the study's levels and stairs.
class LayoutSums {
public:
    /// `floors` are those of the scenario; none where only the samples matter.
    LayoutSums(const Scenario& scenario, const std::vector<Region>& floors,
               const std::vector<std::string>& names, const FieldOptions& options) {
        for (const std::string& name : floorNamesOf(scenario))
            places_.push_back(std::ranges::find(names, name) - names.begin());
        for (std::size_t place = 0; place < names.size(); ++place) {
            const auto own = static_cast<std::size_t>(std::ranges::find(places_, place) - places_.begin());
            grids.emplace_back(own < floors.size() ? floors[own] : Region(), options.cell, options.origin);
        }
    }

    CellSums& at(const Piece::Cell& cell) { return grids[places_[cell.surface]].at(cell.cell); }

    std::vector<SumGrid> grids;

private:
    std::vector<std::size_t> places_;  ///< of the layout's own surfaces among the study's
};

/// Those who never left stand where they were until the window ends, or their jam would seem to dissolve.
void addPiece(const Piece& piece, double end, LayoutSums& sums) {
    const TimeWindow window = windowTo(end, piece.frameInterval, 1);
    const std::int64_t framesLeft = static_cast<std::int64_t>(window.frames) - std::ssize(piece.inside);
    for (const Piece::Cell& cell : piece.cells) {
        CellSums& total = sums.at(cell);
        total.add(cell.sums);
        if (const std::int64_t more = cell.stayers * framesLeft; more > 0)
            total.add({.lastOccupied = window.to, .samples = more, .withVelocity = more, .censored = more});
    }
}

/// In the order in which the layouts first have them.
std::vector<std::string> allFloorNames(const Design& design) {
    std::vector<std::string> names;
    std::set<std::string> known;
    for (const Layout& layout : design.layouts) {
        for (const std::string& name : floorNamesOf(layout.scenario)) {
            if (known.insert(name).second) names.push_back(name);
        }
    }
    return names;
}

Grid unionOn(std::size_t surface, const std::vector<LayoutSums>& sums) {
    Grid all = sums.front().grids[surface].grid();
    for (const LayoutSums& one : sums) {
        std::vector<Grid::Cell> merged;
        std::ranges::set_union(all.cells, one.grids[surface].grid().cells, std::back_inserter(merged), {},
                               detail::rowOrder, detail::rowOrder);
        all.cells = std::move(merged);
    }
    return all;
}

Fields fieldsOf(LayoutSums& sums, const Maps& maps, const TimeWindow& window) {
    std::vector<Fields> parts;
    parts.reserve(maps.grids.size());
    for (std::size_t i = 0; i < maps.grids.size(); ++i)
        parts.push_back(tabulate(sums.grids[i], maps.grids[i], window));
    return maps.names == std::vector{std::string()} ? std::move(parts.front())
                                                    : detail::stacked(parts, maps.names);
}

Fields fieldsOfRun(const Design& design, const Maps& maps, const PieceStore& store, std::size_t layout,
                   int run) {
    const Piece piece = store.read(design.layouts[layout], design.seedOf(run));
    LayoutSums sums(design.layouts[layout].scenario, {}, maps.names, design.settings.fields);
    addPiece(piece, maps.end, sums);
    Fields fields = fieldsOf(sums, maps, windowTo(maps.end, piece.frameInterval, 1));
    // Where some never left, the time is that of the lucky ones.
    fields.timeToExit.hasData = fields.timeToExit.hasData && fields.censoredSamples.values == 0;
    return fields;
}

std::optional<detail::AsetMap> asetIfReadable(const Scenario& scenario, const Grid& grid) try {
    if (scenario.smoke.empty()) return {};
    return detail::asetOf(scenario, grid);
} catch (const InputError&) {
    return {};  // a study whose slices are gone opens without them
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
    maps.names = allFloorNames(design);
    std::vector<LayoutSums> sums;
    sums.reserve(count);
    for (const Layout& layout : design.layouts)
        sums.emplace_back(layout.scenario, floorsOf(layout.scenario), maps.names, options);
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) {
        for (int run = 0; run < design.settings.runs; ++run)
            addPiece(store.read(design.layouts[i], design.seedOf(run)), maps.end, sums[i]);
    });
    for (std::size_t surface = 0; surface < maps.names.size(); ++surface)
        maps.grids.push_back(unionOn(surface, sums));
    maps.fields.resize(count);
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) {
        Fields fields =
            fieldsOf(sums[i], maps, windowTo(maps.end, ensembles[i].frameInterval, design.settings.runs));
        if (auto map = asetIfReadable(design.layouts[i].scenario, fields.grid)) {
            fields.aset = map->aset;
            fields.margin = detail::marginOf(fields.aset, fields.lastOccupied);
            if (i == 0) maps.aset = std::move(map);
        }
        maps.fields[i] = std::make_shared<Fields>(std::move(fields));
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
        const Fields ours = fieldsOfRun(design, maps, store, layout, run);
        const Fields theirs = fieldsOfRun(design, maps, store, reference, run);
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
