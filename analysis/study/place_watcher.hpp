#pragma once

#include <deque>

#include "analysis/grid/frame_splitter.hpp"
#include "analysis/measures/door_counter.hpp"
#include "analysis/measures/gauge_readers.hpp"
#include "analysis/measures/room_watcher.hpp"
#include "core/history/channel.hpp"

namespace throng::study {

/// What all runs of a layout share in measuring its places.
struct Site {
    /// A level that has measurement areas.
    struct Measured {
        std::size_t level = 0;
        std::vector<std::size_t> areas;  ///< their places in the scenario
        detail::TriangleMesh floor;
        detail::AreaWatcher blank;
    };

    explicit Site(const Scenario& scenario);

    detail::BuildingPlan building;
    std::shared_ptr<const detail::Smoke> smoke;  ///< null without any
    std::vector<Measured> measured;
};

/// Measures the places of a run while it steps, as an analysis of its history would. A frame can be judged
/// once it is known who leaves before the next, so this keeps a few frames behind the run.
class PlaceWatcher {
public:
    /// `record` is that of the running simulation. Both must outlive this.
    PlaceWatcher(const RunRecord& record, const Site& site);

    /// Takes every frame from the start, and rounds it as a history would.
    void add(const Frame& frame);

    /// Once the run is concluded. It has no storeys.
    Measures finish();

    [[nodiscard]] const detail::DoorCounter& doors() const { return doors_; }

private:
    void judgeOldest();
    void measureAreas(const Frame& frame, detail::Velocities velocities);

    const RunRecord* record_;
    const Site* site_;
    std::vector<detail::Channel> channels_;
    std::deque<Frame> pending_;
    Frame spare_;
    detail::DoorCounter doors_;
    detail::RoomWatcher rooms_;
    detail::LineCounter lines_;
    detail::Kinematics kinematics_;
    detail::FrameSplitter splitter_;
    std::vector<detail::AreaWatcher> areas_;  ///< as the site's measured levels
};

}  // namespace throng::study
