#pragma once

#include "core/behaviour/journeys.hpp"
#include "core/models/movement_model.hpp"

namespace throng::detail {

/// Publishes where everyone is bound, and the claims of those who are held up. Whoever has less far to go
/// ranks higher, so that of two who block each other, one always yields. Reads the bodies, courses, wishes,
/// precedence and hindrance.
class RightOfWay {
public:
    /// The first two must outlive this.
    RightOfWay(const PathFollower& follower, const Journeys& journeys, std::uint64_t seed)
        : follower_(follower), journeys_(journeys), random_(Random(seed).with("right of way")) {}

    /// Before the headings are chosen.
    void beginStep(std::size_t bodies, double time);

    /// Once the slice has its headings. Slices may go in parallel.
    void publish(const Crowd& crowd, std::span<const Body> bodies, Slice slice);

    /// After that, lets someone who is held up count as this much nearer to their goal, and ask for room.
    void urge(const Crowd& crowd, int i, float metres, float push);

    /// Gives the images beyond seams the claims of their people.
    void coverImages(const Crowd& crowd, std::size_t bodies);

    [[nodiscard]] std::span<const Claim> claims() const { return claims_; }
    [[nodiscard]] std::span<const int> goals() const { return goals_; }

private:
    [[nodiscard]] float luckOf(int id) const;
    [[nodiscard]] Claim claimOf(const Crowd& crowd, const Body& body, int i) const;

    const PathFollower& follower_;
    const Journeys& journeys_;
    Random random_;

    double time_ = 0;
    std::vector<Claim> claims_;
    std::vector<int> goals_;
};

}  // namespace throng::detail
