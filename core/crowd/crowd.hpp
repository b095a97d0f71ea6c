#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <span>
#include <vector>

#include "core/huge_pages.hpp"
#include "core/navigation/plan.hpp"

namespace throng::detail {

/// Metres from the plan's origin.
using Vec = Eigen::Vector2f;
using Column = Eigen::ArrayXf;
using Numbers = Eigen::ArrayXi;

/// Columns are this much longer than the crowd, so that vector instructions may run past its end.
inline constexpr int kPadding = 16;

/// A step is done in slices of this many people. They are fixed, so that nothing depends on scheduling.
inline constexpr int kSliceSize = 8 * kPadding;

/// What a movement model changes.
struct Motion {
    Column x, y;
    Column carryX, carryY;  ///< what rounding took from the position; the next step adds it back
    Column vx, vy;
    Column wishX, wishY;  ///< the velocity that the person would take if nobody were in the way
    Column insistence;    ///< the length of Claim::push
    Column precedence;    ///< see Claim::rank; the metres by which they count as nearer to their goal

    explicit Motion(int capacity = 0)
        : x(Column::Zero(capacity + kPadding)),
          y(x),
          carryX(x),
          carryY(x),
          vx(x),
          vy(x),
          wishX(x),
          wishY(x),
          insistence(x),
          precedence(x) {}

    [[nodiscard]] Vec position(int i) const { return {x[i], y[i]}; }
};

/// In place of an exit's index: the person may take none yet.
inline constexpr int kNoExitYet = -2;

/// In place of the index of a flow limit.
inline constexpr std::int16_t kNoMeter = -1;

/// The permit to step into a lift.
inline constexpr std::int16_t kLiftMeter = INT16_MAX;

/// Where a person stands on their way out. headings.cpp loads its eight words as they lie.
struct alignas(32) Course {
    enum class Stage : std::uint8_t {
        Waiting,   ///< for their delay to pass
        Yielding,  ///< still waiting, but stepping out of someone's way
        Trapped,
        Walking,
        Lost,      ///< pushed to a spot with no route; returns to `anchor`
        Settling,  ///< has entered a refuge, and makes for `anchor`
        Sheltered,
        Leaving,  ///< has crossed an exit, and still takes up room beyond it
        Gone,
    };
    Stage stage = Stage::Waiting;
    bool rerouted : 1 = false;    ///< since their progress was last taken
    bool staysBack : 1 = false;   ///< their next flight is shut to them for now
    std::int16_t exit = kNoExit;  ///< the only portal that they may take, or kNoExitYet
    std::int32_t target = 0;      ///< PathFollower's number of the waypoint ahead
    float leeway = 0;           ///< squared distance from the anchor within which no wall can get in the way
    float since = 0;            ///< the time from which they count as held up
    Vec anchor = Vec::Zero();   ///< where the route was last reviewed
    Vec halfLeg = Vec::Zero();  ///< half the way from there to the target

    [[nodiscard]] bool waits() const { return stage == Stage::Waiting || stage == Stage::Yielding; }
    [[nodiscard]] bool stays() const {
        return stage == Stage::Trapped || stage == Stage::Settling || stage == Stage::Sheltered;
    }
    [[nodiscard]] int passableExit() const {
        return stage == Stage::Yielding || staysBack ? kNoExitYet : exit;
    }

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
class Crowd {
public:
    int size = 0;
    Motion motion;
    Column radius;
    Column freeSpeed;  ///< where they are now
    Column pace;       ///< the factor there by which they close up sooner: set in each step, or else empty
    Column caution;    ///< the factor on their free speed before a bend: set in each step, or else empty
    Column hindrance;  ///< the share of their free speed that they have lately lost
    Column walked;
    Numbers outflow;
    Numbers id;
    LongList<Course> courses;  ///< by id, which spares them the sort
    std::vector<std::int16_t>
        permits;                 ///< by id: the flow limit that lets them pass now; empty without limits
    std::vector<Vec> sidesteps;  ///< by id: the way that they step while they yield; empty until someone does

    std::vector<float> urgencies;  ///< by id; empty unless a crowd has its own

    std::vector<std::uint16_t> surfaces;  ///< by id; empty without levels

    /// Someone near a seam has an image beyond it, which others take for a neighbour. Images come after all
    /// the room for people, and have only a position, radius, outflow and id. This has the index of each
    /// one's person.
    std::vector<int> originals;

    explicit Crowd(int count = 0);

    [[nodiscard]] int surface(int i) const { return surfaces.empty() ? 0 : surfaces[id[i]]; }

    [[nodiscard]] int firstImage() const { return static_cast<int>(courses.size()) + 2 * kPadding; }
    [[nodiscard]] int originalOf(int i) const {
        return i >= firstImage() && i - firstImage() < std::ssize(originals) ? originals[i - firstImage()]
                                                                             : i;
    }

    /// Lengthens the columns for as many as `originals` has.
    void makeRoomForImages();

    [[nodiscard]] Course& course(int i) { return courses[id[i]]; }
    [[nodiscard]] const Course& course(int i) const { return courses[id[i]]; }

    [[nodiscard]] int permit(int i) const { return permits.empty() ? kNoMeter : permits[id[i]]; }

    /// Keeps these people, in this order.
    void keep(std::span<const int> order);

    /// Without their course, and within the count that it was made for.
    void append(const Crowd& other, int index);

    /// The same for someone at rest. Returns their index.
    int append(int person, const Vec& position, float bodyRadius, float speed);

private:
    Column spare_;
    Numbers spareNumbers_;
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

/// A position in whole steps, which wraps round every 64 m. It rules out most who are no neighbours with half
/// the instructions that floats take.
struct CoarsePosition {
    static constexpr float kStepsPerMetre = 1024;

    std::int16_t x = 0;
    std::int16_t y = 0;
};

}  // namespace throng::detail
