#pragma once

#include <unsupported/Eigen/BVH>

#include "analysis/measures/measures.hpp"
#include "core/history/frame.hpp"
#include "core/history/record.hpp"
#include "core/navigation/building_plan.hpp"

namespace throng::detail {

/// Notes when each room of a simulated run was last left.
class RoomWatcher {
public:
    /// `record` must outlive this.
    RoomWatcher(const RunRecord& record, const BuildingPlan& building);

    /// Takes every frame from the start.
    void add(const Frame& frame);

    [[nodiscard]] std::vector<RoomMeasure> measures() const;

private:
    template <typename Visit>
    void forRoomsAt(std::size_t level, const Point& position, const Visit& visit) const;

    const RunRecord* record_;
    std::vector<RoomMeasure> measures_;
    std::vector<std::vector<Segment>> outlines_;
    std::vector<std::size_t> levels_;  ///< by room
    std::vector<Point> shifts_;        ///< by level, to where the tree has its rooms
    Eigen::KdBVH<double, 2, int> tree_;
    std::vector<bool>
        staying_;  ///< by room: the latest frame has someone in it who never leaves the building
};

}  // namespace throng::detail
