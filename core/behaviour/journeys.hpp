#pragma once

#include <bitset>
#include <set>
#include <span>
#include <tuple>

#include "core/behaviour/lookouts.hpp"
#include "core/behaviour/outlooks.hpp"
#include "core/behaviour/parties.hpp"
#include "core/behaviour/path_follower.hpp"
#include "core/environment/doors.hpp"
#include "core/environment/refuges.hpp"
#include "core/history/record.hpp"

namespace throng::detail {

/// Decides where each person is bound: for the next of their crowd's `via` points, their own exit, the
/// nearest that is open and that they know, a place to look for one, or else a refuge. In a building, it sets
/// them on the leg that leads there from their surface.
class Journeys {
public:
    /// Deals out the exits of crowds with shares. All must outlive this. Throws SetUpStopped.
    Journeys(const Building& building, const Doors& doors, Refuges& refuges, PathFollower& follower,
             RunRecord& record, const SetUpOptions& options);

    /// Sets these people of the crowd on their route from where they are, or marks them as trapped.
    /// Throws SetUpStopped.
    void route(Crowd& crowd, std::span<const int> who, const SetUpOptions& options = {});

    /// The same for those who have just come through the portal that their course names, and would rather not
    /// go back.
    void goOn(Crowd& crowd, std::span<const int> who);

    /// Sends someone to another lift on their level, unless that is far to walk. Returns whether it has.
    bool summon(Crowd& crowd, int i, int door);

    /// Puts someone on another leg of their itinerary.
    void take(Crowd& crowd, int i, const Outset& outset);

    /// Whether all of their group are on their surface, and can still change course with them.
    [[nodiscard]] bool mayLead(const Crowd& crowd, int i) const;

    /// As `take`, and their group follows at the next `updateRoutes`.
    void lead(Crowd& crowd, int i, const Outset& outset);

    /// For their whole group. It takes effect at the next `updateRoutes`.
    void setOutlook(int id, const Outlook& outlook);

    /// Adds an exit to that. Returns whether it was new to them.
    bool learn(int id, int exit);

    /// The same for those who turn or give up. They drop their own exit and their via points.
    void turn(int id, const Outlook& outlook);

    /// How they would go on after that.
    [[nodiscard]] std::optional<Outset> outsetWith(const Crowd& crowd, int i, const Outlook& outlook) const;

    /// From now on they go round no jam.
    void keepToRoute(int id) { steadfast_.insert(id); }

    /// A way round a jam would split a group, and could lead back into smoke or against the stream.
    [[nodiscard]] bool takesDetours(int id) const {
        const Outlook& outlook = outlooks_.of(id);
        return !parties_.hasCompany(id) && !outlook.hasTurned && !outlook.hasGivenUp &&
               !steadfast_.contains(id);
    }

    /// Whether they may be bound for anything but the nearest exit.
    [[nodiscard]] bool hasOwnWay(int id) const {
        const Outlook& outlook = outlooks_.of(id);
        return !outlook.hasGivenUp &&
               (!choosesExit(id) || takesQuickest(id) || walksToLifts(id) || outlook != Outlook());
    }

    /// Routes those anew whose outlook, or whose group's course, has changed.
    void updateRoutes(Crowd& crowd);

    /// The same for those whom the opening or closing of an exit or door concerns.
    void followDoors(Crowd& crowd, Slice people);

    /// The same for those who were pushed off their route through a one-way door, and cannot get back.
    void rerouteStrays(Crowd& crowd, double time);

    /// Given the leg ahead of someone who is bound for a `via` point, a lookout or a refuge.
    [[nodiscard]] bool reachesVia(const Crowd& crowd, int i, const Vec& leg) const;

    /// Sends those who have reached a `via` point on to what comes after it, and takes in those who have
    /// reached a refuge.
    void passVias(Crowd& crowd, std::span<const int> who, double time);

    [[nodiscard]] bool takesQuickest(std::uint32_t id) const {
        return habits_[record_->people[id].crowd].quickest && !outlooks_.of(static_cast<int>(id)).hasGivenUp;
    }
    [[nodiscard]] bool anyTakeQuickest() const {
        return std::ranges::any_of(habits_, &CrowdHabits::quickest);
    }
    [[nodiscard]] std::size_t trapped() const { return trapped_; }

    [[nodiscard]] const Parties& parties() const { return parties_; }
    [[nodiscard]] const Outlook& outlookOf(int id) const { return outlooks_.of(id); }
    [[nodiscard]] bool searches(int id) const { return lookoutOf_.contains(id); }
    [[nodiscard]] bool anySearch() const { return !lookoutOf_.empty(); }
    [[nodiscard]] bool choosesExit(int id) const { return passableExit(id) == kNoExit; }
    [[nodiscard]] int viasAhead(int id) const {
        return static_cast<int>(crowdOf(id).via.size()) - viasPassed_[id];
    }

    /// The exit that they were sent to or dealt, or kNoExit.
    [[nodiscard]] int ownExit(int id) const {
        return !dealt_.empty() && dealt_[id] != kNoExit ? dealt_[id]
                                                        : habits_[record_->people[id].crowd].exit;
    }

    /// Where their journey ends; kNoExit if they are not yet bound for one.
    [[nodiscard]] int exitAhead(const Crowd& crowd, int i) const;

    /// Null unless each of their legs leads to one portal, or the building has levels.
    [[nodiscard]] const Itinerary* itineraryOf(std::uint32_t id) const {
        return legs_.empty() ? nullptr : legs_[id].itinerary;
    }

    /// The effort that is left beyond their present surface.
    [[nodiscard]] float onwardOf(std::uint32_t id) const { return legs_.empty() ? 0 : legs_[id].onward; }

    /// Of those whom closed doors have cut off from their own exit or `via` points, and of those whom no
    /// refuge took.
    [[nodiscard]] std::vector<std::string> warnings() const;

private:
    struct CrowdHabits {
        int exit = kNoExit;
        int refuge = Refuges::kNone;
        bool quickest = false;
        bool eachExit = false;
        Means means = Means::Stairs;
        double largestRadius = 0;
    };

    struct PresentLeg {
        const Itinerary* itinerary = nullptr;
        float onward = 0;
        int aim = 0;  ///< for those in groups, the number of the itinerary's goal
    };

    /// A portal that a group has chosen.
    struct Turning {
        int aim = 0;
        int portal = kNoExit;
        std::uint64_t passed = 0;  ///< a bit for each member
    };

    /// A party's progress among the lookouts.
    struct Search {
        std::bitset<kMostLookouts> visited;
        int next = -1;
    };

    /// The effort of the way to a refuge, a person's id, that refuge, and their index in the crowd.
    using Offer = std::tuple<double, int, int, int>;

    /// Where a route begins. The others are for those who are pushed to a spot with no route.
    enum class Start : std::uint8_t { Position, Anchor, ClearOfWalls };

    /// One way to look for a route. They are tried in turn.
    struct Attempt {
        bool ownSize = false;      ///< nobody is called trapped for the size of their class
        bool waitsAtDoor = false;  ///< takes exits and doors that have yet to open
        Start start = Start::Position;
        bool anyExit = false;  ///< gives up their own
        bool goesOn = false;
    };

    [[nodiscard]] const CrowdSpec& crowdOf(int id) const {
        return record_->scenario.crowds[record_->people[id].crowd];
    }
    [[nodiscard]] bool hasVia(int id) const { return viasPassed_[id] < crowdOf(id).via.size(); }
    [[nodiscard]] bool walksToLifts(int id) const {
        const Means means = habits_[record_->people[id].crowd].means;
        return means == Means::AnyWay || means == Means::LiftsFirst;
    }
    [[nodiscard]] bool doorsCanCutOff() const { return hasOneWayDoors_ || !doors_->closedForGood().empty(); }
    [[nodiscard]] int passableExit(int id) const;
    [[nodiscard]] double routingRadius(int id, bool ownSize) const;
    [[nodiscard]] Destination wayOut(int id, const Outlook& outlook, bool waitsAtDoor) const;
    [[nodiscard]] Destination destinationOf(int id, const Attempt& attempt) const;
    [[nodiscard]] Destination towards(int refuge, std::uint32_t crowd, std::vector<int> shutDoors) const;
    [[nodiscard]] int aimOf(const Destination& destination);
    [[nodiscard]] std::vector<PresentLeg> itinerariesFor(const Crowd& crowd, std::span<const int> who,
                                                         const Attempt& attempt, const SetUpOptions& options);

    [[nodiscard]] std::optional<Outset> outsetOf(const Crowd& crowd, int i, std::span<const Leg> legs,
                                                 const Attempt& attempt) const;

    /// Returns those for whom it fails.
    std::vector<int> tryRoutes(Crowd& crowd, std::span<const int> who, const Attempt& attempt,
                               const SetUpOptions& options);
    std::vector<int> tryAllRoutes(Crowd& crowd, std::vector<int> who, bool anyExit,
                                  const SetUpOptions& options = {});
    std::vector<int> changePlans(Crowd& crowd, std::vector<int> cutOff);
    std::vector<int> reserveRefuges(const Crowd& crowd, std::span<const int> who, bool ownOnly,
                                    const SetUpOptions& options);
    [[nodiscard]] std::vector<Offer> offersOfRefuge(const Crowd& crowd, std::span<const int> who,
                                                    bool ownOnly, const SetUpOptions& options) const;
    std::vector<int> seekRefuges(Crowd& crowd, std::vector<int> cutOff, const SetUpOptions& options);
    void enterRefuge(Crowd& crowd, int i, double time);
    void avoidSlowZones(Crowd& crowd, std::span<const int> who, const SetUpOptions& options);

    void dealExits(const SetUpOptions& options);
    void dealExits(const std::vector<int>& heads, const SetUpOptions& options);
    [[nodiscard]] double effortToExit(int id, int exit, const SetUpOptions& options) const;

    [[nodiscard]] std::uint64_t bitOf(int id) const;
    std::optional<Outset> outsetInGroup(const Crowd& crowd, int i, std::span<const Leg> legs,
                                        const Attempt& attempt, int aim);

    [[nodiscard]] bool couldFindExit(const Crowd& crowd, int i, const SetUpOptions& options) const;
    int nextLookout(const Crowd& crowd, int i);
    void passLookout(int id);
    std::vector<int> search(Crowd& crowd, const std::vector<int>& cutOff, const SetUpOptions& options);
    std::vector<int> braveLostWays(Crowd& crowd, std::vector<int> cutOff, const SetUpOptions& options);

    const Building* building_;
    const Doors* doors_;
    Refuges* refuges_;
    PathFollower* follower_;
    RunRecord* record_;
    std::vector<CrowdHabits> habits_;
    std::vector<std::uint8_t> viasPassed_;  ///< by id
    std::vector<PresentLeg> legs_;          ///< by id
    std::size_t trapped_ = 0;
    std::set<int> diverted_;           ///< ids
    std::set<int> turnedAway_;         ///< ids, from a full refuge
    std::vector<std::int16_t> dealt_;  ///< by id, an exit; empty without shares
    Parties parties_;
    std::vector<std::vector<Turning>> trails_;  ///< by group
    std::map<std::tuple<std::vector<int>, double, double, std::vector<int>>, int> aims_;
    Outlooks outlooks_;
    bool hasOneWayDoors_;
    std::set<int> steadfast_;                       ///< ids
    std::set<int> outdated_;                        ///< ids
    std::optional<std::vector<Lookout>> lookouts_;  ///< found once someone needs them
    std::map<int, Search> searches_;                ///< by the head of the party
    std::map<int, int> lookoutOf_;                  ///< by id, for those who search now
};

}  // namespace throng::detail
