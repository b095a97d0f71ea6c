#pragma once

#include <set>
#include <span>

#include "core/behaviour/path_follower.hpp"
#include "core/environment/doors.hpp"
#include "core/history/record.hpp"

namespace throng::detail {

/// Decides where each person is bound: for the next of their crowd's `via` points, their own exit, or the
/// nearest that is open.
class Journeys {
public:
    /// All must outlive this.
    Journeys(const Router& router, const Doors& doors, PathFollower& follower, RunRecord& record);

    /// Sets these people of the crowd on their route from where they are, or marks them as trapped.
    /// Throws SetUpStopped.
    void route(Crowd& crowd, std::span<const int> who, const SetUpOptions& options = {});

    /// The same for those whom the opening or closing of an exit or door concerns.
    void followDoors(Crowd& crowd, Slice people);

    /// Given the leg ahead of someone who is bound for a `via` point.
    [[nodiscard]] bool reachesVia(const Crowd& crowd, int i, const Vec& leg) const;

    /// Sends those who have reached a `via` point on to what comes after it.
    void passVias(Crowd& crowd, std::span<const int> who);

    [[nodiscard]] bool takesQuickest(std::uint32_t id) const {
        return habits_[record_->people[id].crowd].quickest;
    }
    [[nodiscard]] bool anyTakeQuickest() const {
        return std::ranges::any_of(habits_, &CrowdHabits::quickest);
    }
    [[nodiscard]] std::size_t trapped() const { return trapped_; }

    /// Of those whom closed doors have cut off from their own exit or `via` points.
    [[nodiscard]] std::optional<std::string> warning() const;

private:
    struct CrowdHabits {
        int exit = kNoExit;
        bool quickest = false;
        double largestRadius = 0;
    };

    /// Where a route begins. The others are for those who are pushed to a spot with no route.
    enum class Start : std::uint8_t { Position, Anchor, ClearOfWalls };

    /// One way to look for a route. They are tried in turn.
    struct Attempt {
        bool ownSize = false;      ///< nobody is called trapped for the size of their class
        bool waitsAtDoor = false;  ///< takes exits and doors that have yet to open
        Start start = Start::Position;
        bool anyExit = false;  ///< gives up their own
    };

    [[nodiscard]] int passableExit(std::uint32_t crowd, std::size_t via) const;
    [[nodiscard]] Goal goalOf(std::uint32_t crowd, std::size_t via, const Attempt& attempt) const;

    /// Returns those for whom it fails.
    std::vector<int> tryRoutes(Crowd& crowd, std::span<const int> who, const Attempt& attempt,
                               const SetUpOptions& options);
    std::vector<int> tryAllRoutes(Crowd& crowd, std::vector<int> who, bool anyExit,
                                  const SetUpOptions& options = {});
    std::vector<int> changePlans(Crowd& crowd, std::vector<int> cutOff);
    void avoidSlowZones(Crowd& crowd, std::span<const int> who, const SetUpOptions& options);

    const Router* router_;
    const Doors* doors_;
    PathFollower* follower_;
    RunRecord* record_;
    std::vector<CrowdHabits> habits_;
    std::vector<std::uint8_t> viasPassed_;  ///< by id
    std::size_t trapped_ = 0;
    std::set<int> diverted_;  ///< ids
};

}  // namespace throng::detail
