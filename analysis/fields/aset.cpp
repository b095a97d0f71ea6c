#include "analysis/fields/aset.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <format>

#include "core/scenario/limits.hpp"

namespace throng::detail {
namespace {

/// Follows the air of one cell until it passes a limit.
class CellWatch {
public:
    CellWatch(Eigen::Index cell, Point point) : cell_(cell), point_(std::move(point)) {}

    [[nodiscard]] Eigen::Index cell() const { return cell_; }
    [[nodiscard]] const Point& point() const { return point_; }
    [[nodiscard]] double lostAt() const { return lostAt_; }
    [[nodiscard]] bool isLost() const { return std::isfinite(lostAt_); }

    /// The air is taken to have changed evenly since the last call.
    void observe(const Air& air, double time, const Tenability& limits) {
        const auto check = [&](const std::optional<double>& before, const std::optional<double>& now,
                               double limit) {
            if (!now || *now < limit) return;
            const double share = before && *before < limit ? (limit - *before) / (*now - *before) : 0;
            lostAt_ = std::min(lostAt_, time_ + share * (time - time_));
        };
        check(air_.extinction, air.extinction, extinctionLimit(limits));
        check(air_.temperature, air.temperature, limits.temperature);
        const Eigen::Array2d rates =
            air == air_ ? rates_
                        : Eigen::Array2d(gasDoseRate(air).value_or(0), heatDoseRate(air).value_or(0));
        const Eigen::Array2d doses = doses_ + (rates_ + rates) / 2 * (time - time_);
        for (const int kind : {0, 1}) check(doses_[kind], doses[kind], limits.dose);
        air_ = air;
        time_ = time;
        rates_ = rates;
        doses_ = doses;
    }

private:
    Eigen::Index cell_;
    Point point_;
    Air air_;
    double time_ = 0;
    Eigen::Array2d rates_ = Eigen::Array2d::Zero();  ///< of gases and of heat
    Eigen::Array2d doses_ = Eigen::Array2d::Zero();
    double lostAt_ = HUGE_VAL;
};

/// The cell's centre, or else a corner that has data, since the centre of a cell at a wall may lie beyond it.
std::optional<Point> coveredPointOf(const Grid& grid, Eigen::Index cell, std::size_t surface,
                                    const SmokeCursor& cursor) {
    for (const Point& way : {Point(0, 0), Point(-1, -1), Point(1, -1), Point(-1, 1), Point(1, 1)}) {
        const Point point = grid.centre(cell) + 0.49 * grid.cellSize * way;
        Air air = cursor.at(surface, point);
        air.co2Percent.reset();  // which alone passes no limit
        if (air.isKnown()) return point;
    }
    return {};
}

/// Doses are not linear in the air, so long gaps between frames are split. Uniform areas last for a day.
std::vector<double> timesToWatch(const Smoke& smoke, std::size_t surface) {
    std::vector<double> changes = smoke.changesOn(surface);
    if (!smoke.hasSlicesOn(surface)) {
        changes.push_back(changes.back() + kDelayRange.max);
        return changes;
    }
    const double longest = std::max(2.0, changes.back() / 500);
    std::vector<double> times{0};
    for (const double change : changes) {
        const double last = times.back();
        const int parts = static_cast<int>(std::ceil((change - last) / longest));
        for (int part = 1; part <= parts; ++part)
            times.push_back(std::lerp(last, change, 1.0 * part / parts));
    }
    return times;
}

void mapSurface(const std::shared_ptr<const Smoke>& smoke, std::size_t surface, const Grid& grid,
                const std::vector<Eigen::Index>& cells, AsetMap& map) {
    if (cells.empty() || !smoke->hasSourceOn(surface)) return;
    SmokeCursor cursor(smoke, surface);
    std::vector<CellWatch> watches;
    for (const Eigen::Index cell : cells) {
        const auto point = coveredPointOf(grid, cell, surface, cursor);
        map.covered[cell] = point.has_value();
        if (point) watches.emplace_back(cell, *point);
    }
    for (const double time : timesToWatch(*smoke, surface)) {
        if (watches.empty()) break;
        cursor.moveTo(time);
        tbb::parallel_for(std::size_t{0}, watches.size(), [&](std::size_t i) {
            CellWatch& watch = watches[i];
            watch.observe(cursor.at(surface, watch.point()), time, smoke->limits());
            if (!watch.isLost()) return;
            map.aset.values[watch.cell()] = watch.lostAt();
            map.aset.hasData[watch.cell()] = true;
        });
        std::erase_if(watches, [](const CellWatch& watch) { return watch.isLost(); });
    }
}

}  // namespace

AsetMap asetOf(const Scenario& scenario, const Grid& grid) {
    const auto smoke = std::make_shared<const Smoke>(scenario);
    const Tenability& limits = scenario.tenability;
    const auto size = std::ssize(grid.cells);
    const Eigen::ArrayX<bool> none = Eigen::ArrayX<bool>::Constant(size, false);
    AsetMap map{{"aset", "s", Eigen::ArrayXd::Zero(size), none,
                 std::format("visibility {:g} m, {:g} °C, dose {:g}", limits.visibility, limits.temperature,
                             limits.dose)},
                none,
                smoke->endTime(),
                smoke->summaries()};
    std::vector<std::vector<Eigen::Index>> cellsOn(std::max<std::size_t>(grid.surfaceNames.size(), 1));
    for (Eigen::Index i = 0; i < size; ++i)
        cellsOn[grid.surfaces.empty() ? 0 : grid.surfaces[i]].push_back(i);
    const std::vector<std::string> names = surfaceNamesOf(scenario);
    for (std::size_t own = 0; own < cellsOn.size(); ++own) {
        const std::size_t surface = grid.surfaceNames.empty() || names.empty()
                                        ? own
                                        : std::ranges::find(names, grid.surfaceNames[own]) - names.begin();
        mapSurface(smoke, surface, grid, cellsOn[own], map);
    }
    return map;
}

Field marginOf(const Field& aset, const Field& lastOccupied) {
    const Eigen::ArrayX<bool> both = aset.hasData && lastOccupied.hasData;
    return {"margin", "s", both.select(aset.values - lastOccupied.values, 0.0), both, aset.method};
}

std::optional<std::string> addSmokeFields(const Scenario& scenario, Fields& fields) {
    if (scenario.smoke.empty()) return {};
    try {
        fields.aset = asetOf(scenario, fields.grid).aset;
    } catch (const InputError& error) {
        return std::format("{}; so there are no fields aset and margin", error.what());
    }
    fields.margin = marginOf(fields.aset, fields.lastOccupied);
    return {};
}

std::string smokeDigestOf(const Scenario& scenario) {
    if (std::ranges::all_of(scenario.smoke, [](const SmokeSource& source) { return source.fds.empty(); }))
        return {};
    return std::format("{:012x}", Smoke(scenario).digest());
}

}  // namespace throng::detail
