#include "analysis/replay/sliding_density.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <numbers>
#include <ranges>

#include "analysis/fields/crowding.hpp"
#include "core/input_error.hpp"
#include "core/phrase.hpp"

namespace throng::detail {
namespace {

/// Each of the kernel's two factors is a whole number of so many parts. Doubles add their products exactly.
constexpr double kParts = 65536;

/// A cell counts as visited from this sum on, which one sample gives at 1.4 m.
constexpr double kLeastVisit = 0.05 * kParts * kParts;

std::size_t framesIn(double window, const RunRecord& record) {
    if (!kLiveWindows.contains(window)) throw InputError("live window", kLiveWindows.refusal(window));
    return 1 + static_cast<std::size_t>((window + 1e-7) / record.frameInterval);
}

std::uint32_t surfaceOfCell(const Grid& grid, Eigen::Index cell) {
    return grid.surfaces.empty() ? 0 : grid.surfaces[cell];
}

}  // namespace

std::size_t frameAt(const RunRecord& record, double time) {
    return static_cast<std::size_t>(
        std::clamp((time - record.startTime() + 1e-7) / record.frameInterval, 0.0, 1e15));
}

SlidingDensity::SlidingDensity(HistoryReader& history, const Grid& grid, const Eigen::ArrayXd& walkable,
                               double window)
    : history_(&history),
      cellSize_(grid.cellSize),
      origin_(grid.origin),
      narrowing_(std::exp(-2 * std::pow(grid.cellSize / kKernelRadius, 2))),
      length_(framesIn(window, history.record())) {
    if (!kCrowdingCells.contains(cellSize_))
        throw errorAt(Setting::CellSize, "for the smoothed density, " + kCrowdingCells.refusal(cellSize_));
    if (history.frameCount() == 0)
        throw InputError("", "the history holds no frames: its run was cut off at the start");
    layOut(grid, walkable);
    if (const auto& source = history.record().source; !source || source->hasFloor)
        allowForWalls(grid, walkable);
}

void SlidingDensity::layOut(const Grid& grid, const Eigen::ArrayXd& walkable) {
    constexpr double kMostCells = 10'000'000;
    patches_.resize(std::max<std::size_t>(1, grid.surfaceNames.size()));
    for (Eigen::Index i = 0; i < walkable.size(); ++i) {
        if (walkable[i] > 0) patches_[surfaceOfCell(grid, i)].extent.extend(grid.cells[i]);
    }
    for (Patch& patch : patches_) {
        if (patch.extent.isEmpty()) continue;
        const double cells = (patch.extent.sizes().cast<double>().array() + 1).prod();
        if (cells > kMostCells) {
            throw errorAt(
                Setting::CellSize,
                std::format("the smoothed density needs 1 to {:.0f} cells in the box round the floor",
                            kMostCells));
        }
        patch.first = sums_.size();
        sums_.resize(patch.first + static_cast<std::size_t>(cells));
    }
    sites_.resize(grid.cells.size());
    for (Eigen::Index i = 0; i < walkable.size(); ++i) {
        if (walkable[i] <= 0) continue;
        const Patch& patch = patches_[surfaceOfCell(grid, i)];
        const Grid::Cell at = grid.cells[i] - patch.extent.min();
        sites_[i] = {patch.first + at.y() * (patch.extent.sizes().x() + 1) + at.x(), 1 / (kParts * kParts)};
    }
}

/// Divides by the share of the kernel that is floor.
void SlidingDensity::allowForWalls(const Grid& grid, const Eigen::ArrayXd& walkable) {
    for (Eigen::Index i = 0; i < walkable.size(); ++i) {
        if (walkable[i] > 0)
            spread(patches_[surfaceOfCell(grid, i)], grid.centre(i), walkable[i] * cellSize_ * cellSize_);
    }
    for (Site& site : sites_) {
        if (site.perSum > 0) site.perSum /= std::clamp(sums_[site.sum] * site.perSum, 0.1, 1.0);
    }
    std::ranges::fill(sums_, 0);
}

/// One factor of the kernel at `count` cells in a line, of which the first is `offset` cells from its middle.
/// Each follows from the one before, which spares most calls of exp.
void SlidingDensity::weigh(double offset, std::int64_t count, std::vector<double>& weights) const {
    const double step = cellSize_ / kKernelRadius;
    double weight =
        kParts * std::numbers::inv_sqrtpi / kKernelRadius * std::exp(-offset * offset * step * step);
    double ratio = std::exp(-(2 * offset + 1) * step * step);
    weights.resize(count);
    for (double& rounded : weights) {
        constexpr double kNoFractions = 0x1p52;  // std::round is a call on processors without SSE4
        rounded = (weight + kNoFractions) - kNoFractions;
        weight *= ratio;
        ratio *= narrowing_;
    }
}

void SlidingDensity::spread(const Patch& patch, const Point& position, double amount) {
    if (patch.extent.isEmpty()) return;
    const double reach = 2.5 * kKernelRadius / cellSize_;
    const Eigen::Array2d size = patch.extent.sizes().cast<double>().array() + 1;
    const Eigen::Array2d at =
        (position - origin_).array() / cellSize_ - patch.extent.min().cast<double>().array() - 0.5;
    if ((at + reach < 0).any() || (at - reach > size).any()) return;
    const Grid::Cell from = (at - reach).ceil().max(0).min(size).cast<std::int64_t>();
    const Grid::Cell to = ((at + reach).floor() + 1).min(size).cast<std::int64_t>();
    weigh(static_cast<double>(from.x()) - at.x(), to.x() - from.x(), columnWeights_);
    weigh(static_cast<double>(from.y()) - at.y(), to.y() - from.y(), rowWeights_);
    const std::int64_t width = patch.extent.sizes().x() + 1;
    for (std::int64_t y = from.y(); y < to.y(); ++y) {
        const double rowWeight = amount * rowWeights_[y - from.y()];
        std::size_t cell = patch.first + y * width + from.x();
        for (const double columnWeight : columnWeights_) sums_[cell++] += rowWeight * columnWeight;
    }
}

/// As in all fields, the player and those in lifts are left out.
void SlidingDensity::count(const Frame& frame, double sign) {
    const std::optional<Player>& player = history_->record().player;
    for (std::size_t i = 0; i < frame.ids.size(); ++i) {
        const std::uint32_t surface = frame.surfaces.empty() ? 0 : frame.surfaces[i];
        if (surface < patches_.size() && (!player || player->id != frame.ids[i]))
            spread(patches_[surface], frame.positions[i], sign);
    }
}

Frame SlidingDensity::read(std::size_t number) {
    Frame frame;
    history_->seek(number);
    history_->next(frame);
    return frame;
}

/// To take a frame away costs as much as to add one, so it starts afresh unless most of them stay.
void SlidingDensity::shrinkTo(std::size_t first, std::size_t end) {
    const std::size_t keptFirst = std::max(first, first_);
    const std::size_t keptEnd = std::min(end, first_ + frames_.size());
    if (keptEnd <= keptFirst + frames_.size() / 2) {
        std::ranges::fill(sums_, 0);
        frames_.clear();
        first_ = first;
        return;
    }
    for (; first_ < keptFirst; ++first_, frames_.pop_front()) count(frames_.front(), -1);
    for (; first_ + frames_.size() > keptEnd; frames_.pop_back()) count(frames_.back(), -1);
}

bool SlidingDensity::moveTo(double time, const std::stop_token& stop) {
    const std::size_t end = std::min(frameAt(history_->record(), time) + 1, history_->frameCount());
    const std::size_t first = end - std::min(end, length_);
    shrinkTo(first, end);
    std::vector<Frame> earlier;  // a history is quick to read only forwards
    while (first + earlier.size() < first_) earlier.push_back(read(first + earlier.size()));
    for (Frame& frame : std::views::reverse(earlier)) {
        if (stop.stop_requested()) return false;
        count(frames_.emplace_front(std::move(frame)), 1);
        --first_;
    }
    while (first_ + frames_.size() < end) {
        if (stop.stop_requested()) return false;
        count(frames_.emplace_back(read(first_ + frames_.size())), 1);
    }
    return true;
}

double SlidingDensity::densityAt(Eigen::Index cell) const {
    const Site& site = sites_[cell];
    return site.perSum > 0 ? sums_[site.sum] * site.perSum / static_cast<double>(frames_.size()) : 0;
}

Fields SlidingDensity::laidOver(Fields means, ServiceScale scale) const {
    const auto size = std::ssize(sites_);
    const std::string kernel = std::format("Gaussian, R = {} m", kKernelRadius);
    const std::string& scaleName = serviceScaleNames()[static_cast<std::size_t>(scale)];
    const Eigen::ArrayX<bool> onFloor = means.walkableFraction.values > 0;
    means.from = frames_.front().time;
    means.to = frames_.back().time;
    means.frames = frames_.size();
    means.peakDensity = {"live_density", "persons/m²", Eigen::ArrayXd::Zero(size), onFloor,
                         "Mean; " + kernel};
    means.levelOfService = {"live_level_of_service", "", Eigen::ArrayXd::Zero(size), onFloor,
                            std::format("Fruin {}; {}", scaleName, kernel)};
    means.samples.values.setZero();
    for (Eigen::Index i = 0; i < size; ++i) {
        if (!onFloor[i]) continue;
        const double density = densityAt(i);
        means.peakDensity.values[i] = density;
        means.levelOfService.values[i] = levelOfService(density, scale);
        if (sums_[sites_[i].sum] >= kLeastVisit)
            means.samples.values[i] = density * cellSize_ * cellSize_ * static_cast<double>(frames_.size());
    }
    return means;
}

}  // namespace throng::detail
