#pragma once

#include <map>
#include <optional>

#include "core/behaviour/flight_room.hpp"
#include "core/behaviour/path_follower.hpp"
#include "core/navigation/building.hpp"

namespace throng::detail {

/// People go from one flight to the next in an arc round the newel, and so keep their lane. On the shortest
/// way they would all meet at the newel, and a landing would pass far fewer than its flights.
class LandingTurns {
public:
    /// Both must outlive this.
    LandingTurns(const Building& building, const FlightRoom& room, std::size_t people);

    /// For someone who has just come through the seam `cameBy`, and has been given their next leg.
    void begin(Crowd& crowd, int i, int cameBy, const PathFollower& follower);

    /// As long as the rest of their arc; nothing for someone who is on none.
    [[nodiscard]] std::optional<Vec> legOf(const Crowd& crowd, int i) const;

    /// Whether they are between two flights of a stairwell, on their arc or not.
    [[nodiscard]] bool isTurning(const Crowd& crowd, int i) const {
        return !turns_.empty() && turns_[crowd.id[i]] != nullptr;
    }

private:
    struct Turn {
        int portal = kNoExit;  ///< that it leads to
        Vec newel = Vec::Zero();
        Vec end = Vec::Zero();  ///< the direction from the newel along that portal
        float hand = 0;         ///< 1 for anticlockwise
        float inner = 0;        ///< how far from the newel the free floor begins, and ends
        float outer = 0;
        int cameBy = kNoExit;
    };

    [[nodiscard]] Turn turnBetween(int from, int to) const;

    const Building* building_;
    const FlightRoom* room_;
    std::map<std::pair<int, int>, Turn> known_;
    std::vector<const Turn*> turns_;  ///< by id
};

}  // namespace throng::detail
