#pragma once

#include <array>

#include "analysis/measures/measures.hpp"
#include "core/environment/smoke.hpp"
#include "core/geometry/segment_grid.hpp"
#include "core/history/frame.hpp"
#include "core/history/record.hpp"
#include "core/navigation/building_plan.hpp"
#include "core/scenario/flight_shape.hpp"

namespace throng::detail {

/// Notes who passes each door, exit, stair and lift of a simulated run, and how long they queued for it.
class DoorCounter {
public:
    /// Both must outlive this.
    DoorCounter(const RunRecord& record, const BuildingPlan& building);

    /// With the smoke that several runs share, which is null if there is none.
    DoorCounter(const RunRecord& record, const BuildingPlan& building, std::shared_ptr<const Smoke> smoke);

    /// Takes every frame from the start.
    void add(const Frame& frame);

    [[nodiscard]] std::vector<DoorMeasure> measures() const;

    /// One person's pass.
    struct Passage {
        std::size_t row = 0;  ///< of `measures`
        double time = 0;
        double wait = 0;
        std::uint32_t surface = 0;     ///< from which they stepped onto a stair or into a lift
        Point stride = Point::Zero();  ///< their latest way from one frame to the next
        std::uint32_t person = 0;
    };

    /// All that `measures` sums up.
    [[nodiscard]] std::vector<Passage> passages() const;

    /// One person's spell of slow walking, whether or not a pass ends it.
    struct Holdup {
        std::uint32_t person = 0;
        std::uint32_t surface = 0;  ///< this and the position are those at its end
        Point position = Point::Zero();
        double from = 0;
        double until = 0;
    };

    [[nodiscard]] std::vector<Holdup> holdups() const;

private:
    struct Pass {
        int door = -1;  ///< the stairs follow the doors, and the lifts those
        double time = 0;
        double wait = 0;
        Point stride = Point::Zero();
        std::uint32_t surface = 0;
        std::uint32_t person = 0;
    };

    struct Track {
        std::optional<Point>
            last;  ///< this and the mark are relative to the origin of the latest level or flight
        std::uint32_t surface = 0;
        std::uint32_t ground = 0;    ///< that level or flight
        Point mark = Point::Zero();  ///< where their speed was last taken, and when
        double markTime = 0;
        Point stride = Point::Zero();
        Holdup slow{.until = -HUGE_VAL};  ///< their latest
        double lastPass = 0;
        Pass doubtful;  ///< until they have left the doorway, since they may be pushed back
    };

    void takeSpeed(const Person& person, Track& track, const Point& position, double time);
    void step(Track& track, const Point& to, double from, double until);
    void confirm(Track& track);
    void changeSurface(Track& track, std::uint32_t surface, const Point& position, double time);
    [[nodiscard]] double paceOf(const Person& person, const Track& track, const Point& position);
    [[nodiscard]] double allowanceFor(const Track& track, const Point& position) const;
    [[nodiscard]] std::vector<DoorMeasure> blankRows() const;
    [[nodiscard]] static double waitOf(const Track& track, double time);

    const RunRecord* record_;
    const BuildingPlan* building_;
    std::optional<Plan> joined_;
    const Plan* plan_;
    std::vector<FlightShape> flights_;
    std::vector<std::array<std::optional<double>, 2>>
        gaits_;                  ///< by flight, its speed factors down and up, once needed
    SegmentGrid grid_;           ///< of the doors
    std::vector<Track> tracks_;  ///< by id
    std::optional<SmokeCursor> smoke_;
    std::vector<double> groupSpeeds_;  ///< of the slowest member
    std::vector<Pass> passes_;
    std::vector<Holdup> holdups_;  ///< but for the latest of each
};

}  // namespace throng::detail
