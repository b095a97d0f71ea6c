#pragma once

#include "analysis/grid/cell_lookup.hpp"
#include "analysis/grid/kinematics.hpp"
#include "core/scenario/limits.hpp"

namespace throng::detail {

/// Of the Gaussian kernel exp(-d² / R²) / (π R²), in metres (Helbing, Johansson and Al-Abideen 2007).
inline constexpr double kKernelRadius = 1;

/// Larger cells would miss the kernel's peak.
inline constexpr Range kCrowdingCells{0.05, kKernelRadius, "m"};

/// From 1 for A to 6 for F (Fruin 1971).
int levelOfService(double density, ServiceScale scale);

/// The fields that come from the smoothed density at each cell's centre. docs/measures.md defines them.
class Crowding {
public:
    /// `walkable` is the floor's share of each cell of `grid`. Without `walled`, the floor's edge is no wall.
    Crowding(const Grid& grid, const Eigen::ArrayXd& walkable, bool walled, const FieldOptions& options,
             double frameInterval);

    void add(const Frame& frame, Velocities velocities);

    /// Needs the grid, samples and window of `fields`.
    void fill(Fields& fields) const;

private:
    /// In one frame.
    struct Local {
        float weight = 0;
        float movers = 0;  ///< the weight of those who have a velocity
        Eigen::Vector2f momentum = Eigen::Vector2f::Zero();
    };

    struct Sums {
        float floorShare = 0;  ///< of the kernel; 0 off the floor
        float peak = 0;
        std::int32_t framesAbove = 0;
        std::int32_t framesInUse = 0;
        double firstAbove = 0;
        double lastAbove = 0;
        double density = 0;  ///< this and the rest over the frames in use
        Point velocity = Point::Zero();
        double squaredSpeed = 0;
    };

    void spread(const Point& position, const Local& amount);

    /// Calls `visit(local, sums)` for the cells that `spread` has reached, and clears them.
    template <typename Visit>
    void sweep(const Visit& visit);

    [[nodiscard]] const Sums& sumsAt(const Grid::Cell& cell) const;
    [[nodiscard]] std::vector<CongestedPlace> placesIn(const Fields& fields) const;

    FieldOptions options_;
    double frameInterval_;
    CellRange extent_;
    Eigen::Array2i size_;
    std::vector<Local> locals_;
    std::vector<Sums> sums_;
    std::vector<std::pair<int, int>> reached_;  ///< by row, the first column and the one past the last
    std::vector<float> weights_;                ///< along a row, for one person
};

}  // namespace throng::detail
