#pragma once

#include "core/behaviour/journeys.hpp"
#include "core/behaviour/right_of_way.hpp"

namespace throng::detail {

/// Keeps the members of a group together: they walk at the pace of the slowest, draw towards each other, and
/// wait where there is room. Reads courses and hindrance. Writes headings, pace, claims and, for one step,
/// speeds.
class KeepingTogether {
public:
    /// Seconds between two calls of `observe`.
    static constexpr double kInterval = 0.2;

    /// All must outlive this.
    KeepingTogether(const RunRecord& record, const Building& building, const Journeys& journeys,
                    const PathFollower& follower);

    /// Notes where everyone is, and decides what each does about their group until the next call.
    void observe(const Crowd& crowd);

    /// Once everyone has their heading and speed. `rightOfWay` is null for a model without claims.
    void apply(Crowd& crowd, std::span<Body> bodies, RightOfWay* rightOfWay);

    /// After the move, gives everyone their own speed back.
    void endStep(Crowd& crowd) const;

private:
    struct Member {
        // As last seen, for those who are in a lift or have yet to arrive.
        Point position = Point::Zero();  ///< on their surface
        int surface = 0;
        double toPortal = 0;
        double way = 0;  ///< all that they have left
        float hindrance = 0;

        float speedShare = 1;
        float eagerness = 1;     ///< the factor by which they close up sooner
        Vec pull = Vec::Zero();  ///< on their heading
        float lag = 0;           ///< metres behind the first
        float push = 0;          ///< the least length of their claim
        float ownSpeed = 0;      ///< in this step

        [[nodiscard]] bool isInDoorway() const { return toPortal < 0.4; }
    };

    [[nodiscard]] double leadOf(const Member& ahead, const Member& behind) const;
    [[nodiscard]] bool isOnFlight(const Member& member) const;
    [[nodiscard]] bool isEscalator(int surface) const;
    [[nodiscard]] bool mayWait(const Member& member) const;
    [[nodiscard]] Vec pullOn(int id, const std::vector<int>& file) const;
    [[nodiscard]] double jamAround(int last, double slowest) const;
    void catchUp(Member& member, double lag, bool anyOut) const;
    void holdBack(int id, double excess, double slowest, double jam);
    void regard(const Crowd& crowd, const std::vector<int>& group);

    const RunRecord* record_;
    const Building* building_;
    const Journeys* journeys_;
    const PathFollower* follower_;
    std::vector<std::vector<Segment>> liftDoors_;  ///< by surface
    std::vector<Member> members_;                  ///< by id
};

}  // namespace throng::detail
