#pragma once

#include <set>

#include "core/behaviour/eyesight.hpp"
#include "core/behaviour/journeys.hpp"
#include "core/crowd/slices.hpp"

namespace throng::detail {

/// Turns people from a way that they can see is lost to smoke or heat, if they know another. What they have
/// turned from stays lost to them, so nobody dithers. Reads positions. Writes outlooks and courses.
class TurningBack {
public:
    /// Seconds between two looks ahead.
    static constexpr double kInterval = 0.5;

    /// All must outlive this.
    TurningBack(const RunRecord& record, const Building& building, const Eyesight& eyes,
                const SmokeCursor& smoke, Journeys& journeys, PathFollower& follower);

    void lookAhead(Crowd& crowd);

    /// Of those who turned, and of those who could not.
    [[nodiscard]] std::vector<std::string> warnings() const;

private:
    /// What can be seen of a route, in metres.
    struct Prospect {
        double around = 0;     ///< lost, from its start on
        bool emerges = false;  ///< clear air is in sight after that
        double ahead = 0;      ///< lost, farther on
        int portal = kNoExit;
        int door = kNoDoor;  ///< the first beyond where it is lost, or else the last before

        [[nodiscard]] bool isLost() const;
        [[nodiscard]] bool isBetterThan(const Prospect& lost) const;
    };

    struct Notes {
        std::vector<std::pair<int, Prospect>> alarmed;
    };

    [[nodiscard]] Prospect prospectOf(const RouteMap& map, int waypoint, int surface, const Point& from,
                                      bool withDoor = false) const;
    [[nodiscard]] Prospect prospectOf(const Crowd& crowd, int i, bool withDoor = false) const;
    void noteAlarmed(const Crowd& crowd);
    [[nodiscard]] int doorOn(const Segment& walk) const;
    [[nodiscard]] double lostMetresOn(const Portal& ontoFlight) const;
    [[nodiscard]] bool looksAhead(const Crowd& crowd, int i) const;
    [[nodiscard]] std::optional<Outlook> otherWay(const Crowd& crowd, int i, const Prospect& present,
                                                  bool byDoors) const;
    [[nodiscard]] std::optional<int> detour(const Crowd& crowd, int i) const;

    const RunRecord* record_;
    const Building* building_;
    const Eyesight* eyes_;
    const SmokeCursor* smoke_;
    Journeys* journeys_;
    PathFollower* follower_;
    std::vector<double> nextLook_;  ///< by id
    std::set<int> detoured_;        ///< ids, like the next two
    std::set<int> turned_;
    std::set<int> pressedOn_;
    PerSlice<Notes> notes_;
};

}  // namespace throng::detail
