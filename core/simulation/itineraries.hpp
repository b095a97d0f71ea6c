#pragma once

#include <span>

#include "core/history/record.hpp"
#include "core/simulation/doors.hpp"
#include "core/simulation/wayfinder.hpp"

namespace throng::detail {

/// Decides where each person is bound: for the next of their crowd's `via` points, their own exit, or the
/// nearest that is open.
class Itineraries {
public:
    /// All must outlive this.
    Itineraries(const Navigator& navigator, const Doors& doors, Wayfinder& wayfinder, RunRecord& record);

    /// Sets these people of the crowd on the shortest route from where they are, or marks them as trapped.
    void route(Crowd& crowd, std::span<const int> who);

    /// The same for those whom the opening or closing of an exit concerns.
    void followDoors(Crowd& crowd, Slice people);

    /// Given the leg ahead of someone who is bound for a `via` point.
    [[nodiscard]] bool reachesVia(const Crowd& crowd, int i, const Vec& leg) const;

    [[nodiscard]] bool takesQuickest(std::uint32_t id) const {
        return habits_[record_->people[id].crowd].quickest;
    }
    [[nodiscard]] bool anyTakeQuickest() const {
        return std::ranges::any_of(habits_, &CrowdHabits::quickest);
    }
    [[nodiscard]] std::size_t trapped() const { return trapped_; }

private:
    struct CrowdHabits {
        int exit = kNoExit;
        bool quickest = false;
        double largestRadius = 0;
    };

    /// One way to look for a route. They are tried in turn.
    struct Attempt {
        bool ownSize = false;      ///< nobody is called trapped for the size of their class
        bool waitsAtDoor = false;  ///< takes exits that have yet to open
        bool fromAnchor = false;   ///< for those who are pushed to a spot with no route
    };

    [[nodiscard]] int passableExit(std::uint32_t crowd, std::size_t via) const;
    [[nodiscard]] Goal goalOf(std::uint32_t crowd, std::size_t via, bool waitsAtDoor) const;

    /// Returns those for whom it fails.
    std::vector<int> tryRoutes(Crowd& crowd, std::span<const int> who, const Attempt& attempt);

    const Navigator* navigator_;
    const Doors* doors_;
    Wayfinder* wayfinder_;
    RunRecord* record_;
    std::vector<CrowdHabits> habits_;
    std::size_t trapped_ = 0;
};

}  // namespace throng::detail
