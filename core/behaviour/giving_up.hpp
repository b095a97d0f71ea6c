#pragma once

#include "core/behaviour/journeys.hpp"
#include "core/models/movement_model.hpp"

namespace throng::detail {

/// The last resort in a counterflow that has locked: those with a way of their own go with the stream. The
/// routes to the nearest exit never run against each other, so the lock opens. Reads the bodies and goals.
class GivingUp {
public:
    /// Seconds between two calls of `notice`.
    static constexpr double kInterval = 2;

    /// All must outlive this.
    GivingUp(const Sight& sight, Journeys& journeys, const PathFollower& follower, std::size_t levels)
        : sight_(&sight),
          journeys_(&journeys),
          follower_(&follower),
          firstFlight_(std::max(1, static_cast<int>(levels))) {}

    /// Before a step, finds those who have long stood face to face with someone.
    void notice(const Situation& now);

    /// After it, sends those of them to the nearest exit for whom that is another way.
    void decide(Crowd& crowd);

    [[nodiscard]] std::optional<std::string> warning() const;

private:
    [[nodiscard]] float patienceOf(const Crowd& crowd, int i) const;
    [[nodiscard]] bool areOnOtherRoutes(const Situation& now, int one, int other) const;
    [[nodiscard]] bool isLocked(const Situation& now, int person) const;
    [[nodiscard]] bool leadsElsewhere(const Outset& outset, const Crowd& crowd, int i) const;

    const Sight* sight_;
    Journeys* journeys_;
    const PathFollower* follower_;
    int firstFlight_;          ///< among the surfaces
    std::vector<int> locked_;  ///< indices in the crowd
    std::set<int> givenUp_;    ///< ids
};

}  // namespace throng::detail
