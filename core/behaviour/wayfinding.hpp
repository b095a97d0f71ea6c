#pragma once

#include <set>

#include "core/behaviour/eyesight.hpp"
#include "core/behaviour/journeys.hpp"
#include "core/crowd/slices.hpp"

namespace throng::detail {

/// For those who do not know every exit: they learn of those that they see, lean towards the way that others
/// take, and follow others if they know none. Reads positions. Writes outlooks and courses.
class Wayfinding {
public:
    /// Seconds between two looks round.
    static constexpr double kInterval = 0.5;

    /// All must outlive this.
    Wayfinding(const RunRecord& record, const Doors& doors, const Eyesight& eyes, Journeys& journeys);

    /// Lets everyone learn of the exits in their sight. They need no route yet.
    void lookRound(const Crowd& crowd);

    /// After that, has those who are on their way act on it.
    void decide(Crowd& crowd, double time);

    /// Of those who had to search.
    [[nodiscard]] std::optional<std::string> warning() const;

private:
    class Others;

    struct Notes {
        std::vector<std::pair<int, int>> sightings;  ///< an id and an exit
    };

    [[nodiscard]] const CrowdSpec& crowdOf(int id) const {
        return record_->scenario.crowds[record_->people[id].crowd];
    }
    [[nodiscard]] bool isUsable(int id, int exit) const;
    [[nodiscard]] bool isUnderWay(const Crowd& crowd, int i, double time) const;
    void followOthers(const Crowd& crowd, int i, const Others& others);
    void weighWays(Crowd& crowd, int i, const Others& others, int kept);

    const RunRecord* record_;
    const Doors* doors_;
    const Eyesight* eyes_;
    Journeys* journeys_;
    std::vector<Vec> lookedFrom_;          ///< by id
    std::vector<int> shutThen_;            ///< the doors, at the last look
    std::vector<std::uint8_t> undecided_;  ///< by id: they have seen an exit since they last chose
    std::set<int> searchers_;              ///< ids
    PerSlice<Notes> notes_;
};

}  // namespace throng::detail
