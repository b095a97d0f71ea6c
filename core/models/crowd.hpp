#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <vector>

#include "core/navigation/plan.hpp"

namespace throng::detail {

/// Metres from the plan's origin.
using Vec = Eigen::Vector2f;
using Column = Eigen::ArrayXf;

/// Columns are this much longer than the crowd, so that vector instructions may run past its end.
inline constexpr int kPadding = 16;

/// A step is done in slices of this many people. They are fixed, so that nothing depends on scheduling.
inline constexpr int kSliceSize = 16 * kPadding;

/// What a movement model changes.
struct Motion {
    Column x, y;
    Column carryX, carryY;  ///< what rounding took from the position; the next step adds it back
    Column vx, vy;
    Column wishX, wishY;  ///< the velocity that the person would take if nobody were in the way

    explicit Motion(int capacity = 0)
        : x(Column::Zero(capacity + kPadding)),
          y(x),
          carryX(x),
          carryY(x),
          vx(x),
          vy(x),
          wishX(x),
          wishY(x) {}

    [[nodiscard]] Vec position(int i) const { return {x[i], y[i]}; }
};

/// In place of an exit's index: the person may take none yet.
inline constexpr int kShutIn = -2;

/// Where a person stands on their way out.
struct Course {
    enum class Stage : std::uint8_t {
        Waiting,   ///< for their delay to pass
        Yielding,  ///< still waiting, but stepping out of someone's way along `halfLeg`
        Trapped,
        Walking,
        Lost,     ///< pushed to a spot with no route; returns to `anchor`
        Leaving,  ///< has crossed an exit, and still takes up room beyond it
        Gone,
    };
    Stage stage = Stage::Waiting;
    std::uint8_t via = 0;         ///< how many of their crowd's via points they have passed
    std::uint8_t changes = 0;     ///< of route, by their own choice
    std::int16_t exit = kNoExit;  ///< the only one that they may take, or kShutIn
    std::int32_t target = 0;      ///< Wayfinder's number of the waypoint ahead
    Vec anchor = Vec::Zero();     ///< where the route was last reviewed
    Vec halfLeg = Vec::Zero();    ///< half the way from there to the target
    float leeway = 0;   ///< squared distance from the anchor within which no wall can get in the way
    float closest = 0;  ///< the least walking distance to the exit so far
    float walked = 0;
    float since = 0;      ///< the time at which they started, last gained ground, or left
    float hindrance = 0;  ///< the share of their free speed that they have lately lost

    [[nodiscard]] bool waits() const { return stage == Stage::Waiting || stage == Stage::Yielding; }
    [[nodiscard]] int passableExit() const { return stage == Stage::Yielding ? kShutIn : exit; }

    void askForReview() {
        halfLeg.setZero();
        leeway = 0;
    }
};

/// In place of an outflow's index: the person has not left.
inline constexpr std::int32_t kInside = -1;

/// Consecutive people of a Crowd.
struct Slice {
    int begin = 0;
    int end = 0;
};

/// Everyone who takes up room, as columns sorted by cell.
struct Crowd {
    int size = 0;
    Motion motion;
    Column radius;
    Column freeSpeed;  ///< where they are now
    Column pace;       ///< the speed factor there; set after each sort, and so not copied
    std::vector<std::int32_t> outflow;
    std::vector<std::uint32_t> id;
    std::vector<Course> course;

    explicit Crowd(int count = 0)
        : size(count),
          motion(count),
          radius(motion.x),
          freeSpeed(radius),
          pace(Column::Ones(count + kPadding)),
          outflow(count + kPadding, kInside),
          id(count),
          course(count) {}

    /// Makes each person i of the slice a copy of person order[i] of `other`.
    template <typename Order>
    void take(const Crowd& other, const Order& order, Slice slice) {
        const auto copy = [&](const auto& source, auto& target) {
            for (int i = slice.begin; i < slice.end; ++i) target[i] = source[order[i]];
        };
        for (const auto column : {&Motion::x, &Motion::y, &Motion::carryX, &Motion::carryY, &Motion::vx,
                                  &Motion::vy, &Motion::wishX, &Motion::wishY}) {
            copy(other.motion.*column, motion.*column);
        }
        copy(other.radius, radius);
        copy(other.freeSpeed, freeSpeed);
        copy(other.outflow, outflow);
        copy(other.id, id);
        copy(other.course, course);
    }

    /// Within the count that it was made for.
    void append(const Crowd& other, int index) {
        take(other, Eigen::ArrayXi::Constant(size + 1, index), {size, size + 1});
        ++size;
    }
};

/// What a person's neighbours see of them during a step, side by side for two vector loads.
/// As it starts out, it is too far away to affect anyone.
struct alignas(32) Body {
    Vec position{1e9F, 1e9F};
    Vec heading = Vec::Zero();  ///< unit direction of the route; zero for those who stand
    Vec velocity = Vec::Zero();
    float radius = 0;
    float heldUp = 0;  ///< seconds since they last gained ground

    [[nodiscard]] bool stands() const { return heading.isZero(0); }
};

}  // namespace throng::detail
