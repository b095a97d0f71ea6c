#pragma once

#include <optional>
#include <span>

#include "core/crowd/cell_index.hpp"
#include "core/models/scenery.hpp"
#include "core/models/solid_bodies.hpp"
#include "core/models/steering.hpp"
#include "core/scenario/model_parameters.hpp"
#include "core/scenario/random.hpp"

namespace throng::detail {

/// How someone who is held up asks others to make way. The kernel loads its four words as they lie.
struct alignas(16) Claim {
    Vec push = Vec::Zero();  ///< the way that they want to go; of length 1 when only others keep them from it
    float rank = 0;          ///< their precedence less the metres that they have left to walk

    /// The length of a push that is passed on in full, since it began among people with different goals.
    static constexpr float kPressing = 2;

    /// The hindrance from which people claim and yield.
    static constexpr float kHeldUp = 0.5F;
};

/// The state from which everyone moves at once.
struct Situation {
    const Crowd* crowd;
    std::span<const Body> bodies;  ///< in the crowd's order, then kPadding or more of nobody
    std::span<const CoarsePosition> coarsePositions;  ///< of the bodies
    const CellIndex* cells;
    const Scenery* scenery;
    Random random;    ///< keyed by seed and step; add the person's id
    int player = -1;  ///< the index of the person whose heading and free speed are the user's wish

    // Only for a model with solid bodies.
    SolidBodies* solids = nullptr;
    std::span<const float> ways;  ///< the metres that each has left to walk

    // Only for a model whose people make way. Both are as long as `bodies`.
    std::span<const Claim> claims;
    std::span<const int> goals;  ///< the same for all who are bound for the same places; empty while all are

    bool hasSmoke = false;  ///< in which free speeds may be as low as what otherwise counts as standing
};

class MovementModel {
public:
    virtual ~MovementModel() = default;

    /// In seconds.
    [[nodiscard]] virtual double timeStep() const = 0;

    /// How far from a person's centre other centres and walls can matter.
    [[nodiscard]] virtual double reach(double largestRadius, double greatestSpeed) const = 0;

    [[nodiscard]] virtual Habits habits() const { return {}; }

    /// A model that has them proposes steps to the run's SolidBodies in `move`, which then settles them.
    [[nodiscard]] virtual std::optional<SolidRules> solidRules() const { return {}; }

    /// Writes where `people` are after one step, and returns the deepest overlap that they had before it,
    /// with a wall or another person. Called for several slices at once. Each begins at a multiple of
    /// kPadding, and only the last may end elsewhere. `next` may be the crowd's own motion.
    virtual float move(const Situation& now, Slice people, Motion& next) const = 0;

    /// The wishes from which `move` would move one person.
    [[nodiscard]] virtual Steering explain(const Situation& now, int person) const = 0;

protected:
    /// For a model whose wish has a memory, and so is no sum of the present terms.
    [[nodiscard]] Steering explainByMoving(const Situation& now, int person) const {
        if (now.bodies[person].stands()) return {};
        const int first = person / kPadding * kPadding;
        Motion next(first + kPadding);
        move(now, {first, std::min(first + kPadding, now.crowd->size)}, next);
        const Point route = (now.crowd->freeSpeed[person] * now.bodies[person].heading).cast<double>();
        return {.wishes = {{"destination", route, route}},
                .merged = {next.wishX[person], next.wishY[person]}};
    }
};

}  // namespace throng::detail
