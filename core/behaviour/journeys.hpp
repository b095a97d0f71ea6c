#pragma once

#include <set>
#include <span>
#include <tuple>

#include "core/behaviour/path_follower.hpp"
#include "core/environment/doors.hpp"
#include "core/environment/refuges.hpp"
#include "core/history/record.hpp"

namespace throng::detail {

/// Decides where each person is bound: for the next of their crowd's `via` points, their own exit, the
/// nearest that is open, or else a refuge. In a building, it sets them on the leg that leads there from their
/// surface.
class Journeys {
public:
    /// All must outlive this.
    Journeys(const Building& building, const Doors& doors, Refuges& refuges, PathFollower& follower,
             RunRecord& record);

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

    /// The same for those whom the opening or closing of an exit or door concerns.
    void followDoors(Crowd& crowd, Slice people);

    /// Given the leg ahead of someone who is bound for a `via` point or a refuge.
    [[nodiscard]] bool reachesVia(const Crowd& crowd, int i, const Vec& leg) const;

    /// Sends those who have reached a `via` point on to what comes after it, and takes in those who have
    /// reached a refuge.
    void passVias(Crowd& crowd, std::span<const int> who, double time);

    [[nodiscard]] bool takesQuickest(std::uint32_t id) const {
        return habits_[record_->people[id].crowd].quickest;
    }
    [[nodiscard]] bool anyTakeQuickest() const {
        return std::ranges::any_of(habits_, &CrowdHabits::quickest);
    }
    [[nodiscard]] std::size_t trapped() const { return trapped_; }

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
    [[nodiscard]] int passableExit(int id) const;
    [[nodiscard]] Destination destinationOf(int id, const Attempt& attempt) const;
    [[nodiscard]] Destination towards(int refuge, std::uint32_t crowd, std::vector<int> shutDoors) const;
    [[nodiscard]] std::vector<const Itinerary*> itinerariesFor(const Crowd& crowd, std::span<const int> who,
                                                               const Attempt& attempt,
                                                               const SetUpOptions& options);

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

    const Building* building_;
    const Doors* doors_;
    Refuges* refuges_;
    PathFollower* follower_;
    RunRecord* record_;
    std::vector<CrowdHabits> habits_;
    std::vector<std::uint8_t> viasPassed_;  ///< by id
    std::vector<PresentLeg> legs_;          ///< by id
    std::size_t trapped_ = 0;
    std::set<int> diverted_;    ///< ids
    std::set<int> turnedAway_;  ///< ids, from a full refuge
};

}  // namespace throng::detail
