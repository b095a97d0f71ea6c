#pragma once

#include <vector>

#include "core/behaviour/path_follower.hpp"
#include "core/scenario/model_parameters.hpp"

namespace throng::detail {

/// The circle on which each person rounds the corner ahead, so that they keep their lane through a bend. They
/// stay on it until the corner is behind them, although their route has gone on to the next waypoint by then.
class Bends {
public:
    /// Seconds between two renewals of a lane.
    static constexpr double kInterval = 0.5;

    /// headings.cpp loads its words as they lie.
    struct alignas(32) Bend {
        Vec centre = Vec::Zero();
        float radius = 0;   ///< negative with the corner on one's right, and zero for no bend
        int target = 0;     ///< the Course::target for which it was last renewed
        float slowing = 0;  ///< the share of their free speed that they give up there
        float lane = 0;     ///< metres from the inner wall
        Vec corner = Vec::Zero();
    };

    /// `follower` must outlive this.
    Bends(const Habits& habits, const PathFollower& follower, std::size_t people);

    /// By id. Null while no route has a corner, and for a model whose people cut them.
    [[nodiscard]] const Bend* bends() const {
        return follower_.knowsTurns() && !bends_.empty() ? bends_.data() : nullptr;
    }

    /// For someone who has a new target and whom their last bend no longer turns aside, and now and then on
    /// the way to a corner, so that they keep the lane that others have pushed them into.
    void renew(const Crowd& crowd, int i);

    /// For someone whose lane is decided elsewhere.
    void dismiss(const Crowd& crowd, int i);

private:
    [[nodiscard]] float laneAt(const Waypoint& turn, const Waypoint::Face& innerWall, const Crowd& crowd,
                               int i) const;

    [[nodiscard]] float cutAt(const Waypoint& turn, float spare) const;

    const PathFollower& follower_;
    float margin_;
    float laneShare_;
    float slowing_;
    float cut_;
    std::vector<Bend> bends_;
};

}  // namespace throng::detail
