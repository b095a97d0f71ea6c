#include "analysis/fields/crowding.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <numbers>

#include "core/input_error.hpp"
#include "core/phrase.hpp"

namespace throng::detail {
namespace {

constexpr double kKernelReach = 2.5 * kKernelRadius;  // each way, which holds all but 0.1 % of it

/// Below this density, the local velocity is that of someone far away.
constexpr double kLeastInUse = 0.1;

/// Of the window, for which a place must be above the density to count (IMO MSC.1/Circ.1533).
constexpr double kCongestedShare = 0.1;

}  // namespace

int levelOfService(double density, ServiceScale scale) {
    constexpr double kSquareFoot = 0.09290304;
    // The least space of each level, in square feet a person.
    constexpr std::array<std::array<double, 5>, 3> kSpace{
        {{35, 25, 15, 10, 5}, {13, 10, 7, 3, 2}, {20, 15, 10, 7, 4}}};
    return 1 + static_cast<int>(
                   std::ranges::count_if(kSpace.at(static_cast<std::size_t>(scale)),
                                         [&](double feet) { return density * feet * kSquareFoot > 1; }));
}

// The kernel is a product of one factor for x and one for y.
void Crowding::spread(const Point& position, const Local& amount) {
    const double cell = options_.cell;
    const Eigen::Array2d at =
        (position - options_.origin).array() / cell - extent_.min().cast<double>().array() - 0.5;
    const Eigen::Array2i from =
        (at - kKernelReach / cell).ceil().max(0).min(size_.cast<double>()).cast<int>();
    const Eigen::Array2i to =
        ((at + kKernelReach / cell).floor() + 1).max(0).min(size_.cast<double>()).cast<int>();
    const auto factor = [&](int index, int axis) {
        const auto radii = static_cast<float>((index - at[axis]) * cell / kKernelRadius);
        return std::exp(-radii * radii) * static_cast<float>(std::numbers::inv_sqrtpi / kKernelRadius);
    };
    weights_.clear();
    for (int x = from.x(); x < to.x(); ++x) weights_.push_back(factor(x, 0));
    for (int y = from.y(); y < to.y(); ++y) {
        const float rowWeight = factor(y, 1);
        Local* local = locals_.data() + y * size_.x() + from.x();
        for (const float columnWeight : weights_) {
            const float weight = rowWeight * columnWeight;
            local->weight += weight * amount.weight;
            local->movers += weight * amount.movers;
            (local++)->momentum += weight * amount.momentum;
        }
        reached_[y] = {std::min(reached_[y].first, from.x()), std::max(reached_[y].second, to.x())};
    }
}

template <typename Visit>
void Crowding::sweep(const Visit& visit) {
    for (int y = 0; y < size_.y(); ++y) {
        const auto [first, end] = std::exchange(reached_[y], {size_.x(), 0});
        for (int i = y * size_.x() + first; i < y * size_.x() + end; ++i)
            visit(std::exchange(locals_[i], {}), sums_[i]);
    }
}

Crowding::Crowding(const Grid& grid, const Eigen::ArrayXd& walkable, bool walled, const FieldOptions& options,
                   double frameInterval)
    : options_(options),
      frameInterval_(frameInterval),
      extent_(extentOf(grid)),
      size_(extent_.sizes().cast<int>().array() + 1) {
    constexpr double kMostCells = 10'000'000;
    if (grid.cells.empty() || size_.cast<double>().prod() > kMostCells)
        throw detail::errorAt(
            Setting::CellSize,
            std::format("the smoothed density needs 1 to {:.0f} cells in the box round the floor",
                        kMostCells));
    locals_.resize(size_.prod());
    sums_.resize(size_.prod());
    reached_.assign(size_.y(), {size_.x(), 0});
    for (Eigen::Index i = 0; i < walkable.size(); ++i) {
        const Grid::Cell at = grid.cells[i] - extent_.min();
        sums_[at.y() * size_.x() + at.x()].floorShare = 1;
        if (walled) spread(grid.centre(i), {static_cast<float>(walkable[i] * options.cell * options.cell)});
    }
    // Half of the kernel lies beyond a wall, and doors are in walls.
    sweep([](const Local& floor, Sums& sums) { sums.floorShare *= std::clamp(floor.weight, 0.1F, 1.0F); });
}

void Crowding::add(const Frame& frame, Velocities velocities) {
    for (std::size_t i = 0; i < frame.ids.size(); ++i)
        spread(frame.positions[i],
               {1, velocities[i] ? 1.0F : 0.0F, velocities[i].value_or(Point::Zero()).cast<float>()});
    sweep([&](const Local& local, Sums& sums) {
        if (sums.floorShare == 0) return;
        const float density = local.weight / sums.floorShare;
        sums.peak = std::max(sums.peak, density);
        if (density > options_.congestionDensity) {
            if (sums.framesAbove++ == 0) sums.firstAbove = frame.time;
            sums.lastAbove = frame.time;
        }
        if (local.movers < kLeastInUse * sums.floorShare) return;
        const Point velocity = (local.momentum / local.movers).cast<double>();
        ++sums.framesInUse;
        sums.density += density;
        sums.velocity += velocity;
        sums.squaredSpeed += velocity.squaredNorm();
    });
}

const Crowding::Sums& Crowding::sumsAt(const Grid::Cell& cell) const {
    static const Sums offFloor;
    const Grid::Cell at = cell - extent_.min();
    return extent_.contains(cell) ? sums_[at.y() * size_.x() + at.x()] : offFloor;
}

void Crowding::fill(Fields& fields) const {
    const auto size = std::ssize(fields.grid.cells);
    const std::string kernel = std::format("Gaussian, R = {} m", kKernelRadius);
    const auto blank = [&](const char* name, const char* unit, const std::string& method) {
        return Field{name, unit, Eigen::ArrayXd::Zero(size), Eigen::ArrayX<bool>::Constant(size, false),
                     method};
    };
    const std::string limit = std::format("over {}/m²; {}", options_.congestionDensity, kernel);
    fields.peakDensity = blank("peak_density", "persons/m²", kernel);
    fields.levelOfService =
        blank("level_of_service", "",
              std::format("Fruin {}; {}",
                          serviceScaleNames()[static_cast<std::size_t>(options_.serviceScale)], kernel));
    fields.timeAbove = blank("time_above_s", "s", limit);
    fields.congested = blank("congested", "", limit);
    fields.pressure = blank("pressure", "1/s²", kernel);
    for (Eigen::Index i = 0; i < size; ++i) {
        const Sums& sums = sumsAt(fields.grid.cells[i]);
        if (sums.floorShare == 0) continue;
        const auto set = [i](Field& field, double value) {
            field.values[i] = value;
            field.hasData[i] = true;
        };
        set(fields.peakDensity, sums.peak);
        set(fields.levelOfService, levelOfService(sums.peak, options_.serviceScale));
        set(fields.timeAbove, sums.framesAbove * frameInterval_);
        set(fields.congested,
            sums.framesAbove > kCongestedShare * static_cast<double>(fields.frames) ? 1 : 0);
        if (const double frames = sums.framesInUse; frames > 1)
            set(fields.pressure,
                sums.density / frames *
                    std::max(0.0, sums.squaredSpeed / frames - (sums.velocity / frames).squaredNorm()));
    }
    fields.congestion = placesIn(fields);
}

/// Congested cells that touch, even at a corner, are one place.
std::vector<CongestedPlace> Crowding::placesIn(const Fields& fields) const {
    const Grid& grid = fields.grid;
    Eigen::ArrayX<bool> unclaimed = fields.congested.values > 0;
    std::vector<CongestedPlace> places;
    for (Eigen::Index start = 0; start < unclaimed.size(); ++start) {
        if (!std::exchange(unclaimed[start], false)) continue;
        CongestedPlace place{.from = fields.to};
        for (std::vector pending{start}; !pending.empty();) {
            const Eigen::Index i = pending.back();
            pending.pop_back();
            const Sums& sums = sumsAt(grid.cells[i]);
            if (fields.timeAbove.values[i] > place.duration) place.position = grid.centre(i);
            place.duration = std::max(place.duration, fields.timeAbove.values[i]);
            place.area += fields.walkableFraction.values[i] * grid.cellSize * grid.cellSize;
            place.from = std::min(place.from, sums.firstAbove);
            place.to = std::max(place.to, sums.lastAbove);
            place.peakDensity = std::max<double>(place.peakDensity, sums.peak);
            forEachCellIn(grid, {grid.cells[i] - Grid::Cell::Ones(), grid.cells[i] + Grid::Cell::Ones()},
                          [&](Eigen::Index other) {
                              if (std::exchange(unclaimed[other], false)) pending.push_back(other);
                          });
        }
        places.push_back(place);
    }
    std::ranges::stable_sort(places, std::greater(), &CongestedPlace::duration);
    return places;
}

}  // namespace throng::detail
