#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <span>

#include "core/history/frame.hpp"

namespace throng::detail {

/// The seconds over which a velocity is taken, unless the user says otherwise.
inline constexpr double kSpeedWindow = 0.4;

std::size_t framesEachWay(double window, double frameInterval);

/// In the order of a frame's people. Empty for someone with no other sample near enough.
using Velocities = std::span<const std::optional<Point>>;

/// Gives frames their velocities, which needs the frames after them, so it passes each on a little later.
class Kinematics {
public:
    using Take = std::function<void(const Frame&, Velocities)>;

    /// A velocity is the difference between the samples `reach` frames before and after. Where a track lacks
    /// one, the present sample stands in; where it lacks both, the farthest between them do.
    explicit Kinematics(std::size_t reach) : reach_(reach) {}

    void add(const Frame& frame, const Take& take);

    /// Passes on the frames that are left.
    void finish(const Take& take);

private:
    void passOn(const Take& take);
    [[nodiscard]] std::optional<Point> acrossGaps(std::size_t person) const;

    std::size_t reach_;
    std::deque<Frame> frames_;
    std::size_t next_ = 0;  ///< the index of the frame to pass on
    Frame spare_;
    std::vector<std::optional<Point>> velocities_;
};

}  // namespace throng::detail
