#include "core/models/neighbourhood.hpp"

#include <algorithm>

#include "core/models/movement_model.hpp"
#include "core/models/solid_bodies.hpp"

namespace throng::detail {

void Neighbourhood::gather(const Situation& now, int i, float range) {
    const Body& self = now.bodies[i];
    const Crowd& crowd = *now.crowd;
    shape = now.solids->shapeOf(crowd, i);
    velocity = self.velocity;
    heading = self.heading;
    way = now.ways[i];
    gatherWalls(now, i);

    people.clear();
    unseen.clear();
    for (const int j : withinReach(now, i)) {
        if (j == i || !now.scenery->shareSpace(crowd, i, j)) continue;
        const Vec offset = now.bodies[j].position - self.position;
        Other& other =
            (offset.squaredNorm() < range * range && !isBehindWall(offset) ? people : unseen).emplace_back();
        other.offset = offset;
        other.shape = now.solids->shapeOf(crowd, j);
        other.gap = gapBetween(shape, offset, other.shape);
        other.velocity = now.bodies[j].velocity;
        other.index = crowd.originalOf(j);
    }
}

/// Without a branch, since it would be guessed wrong for every other candidate.
std::span<const int> Neighbourhood::withinReach(const Situation& now, int i) {
    const Motion& motion = now.crowd->motion;
    const Vec position = motion.position(i);
    const float reach = now.cells->reach();
    now.cells->around(position, slices_);
    std::size_t count = 0;
    for (const auto [begin, end] : slices_) {
        near_.resize(std::max(near_.size(), count + end - begin));
        for (int j = begin; j < end; ++j) {
            const float dx = motion.x[j] - position.x();
            const float dy = motion.y[j] - position.y();
            near_[count] = j;
            count += dx * dx + dy * dy < reach * reach ? 1 : 0;
        }
    }
    return std::span(near_).first(count);
}

void Neighbourhood::gatherWalls(const Situation& now, int i) {
    const Vec position = now.bodies[i].position;
    const bool inside = now.crowd->outflow[i] == kInside;
    const float reach = now.cells->reach();
    walls.clear();
    for (const std::uint32_t index : now.scenery->barrierGrid.near(position.x(), position.y())) {
        const Barrier& wall = now.scenery->barriers[index];
        const Vec from = wall.from - position;
        if ((inside && from.cross(wall.along) <= 0) || wall.isOpenTo(*now.crowd, i)) continue;
        // Cut to the part within reach, since far ends would cost the gap its precision.
        const float foot = -from.dot(wall.along);
        const float begin = std::max(foot - reach, 0.0F);
        const float end = std::min(foot + reach, wall.length);
        if (begin >= end) continue;
        const Vec middle = from + (begin + end) / 2 * wall.along;
        const Capsule piece{(end - begin) / 2 * wall.along, wall.standOff};
        Gap gap = gapBetween(shape, middle, piece);
        if (wall.shut || wall.gate) gap.width = std::max(gap.width, 0.0F);
        const bool acrossOutflow = !inside && gap.direction.dot(heading) > 0.5F;
        if (gap.width < reach && !acrossOutflow) walls.push_back({middle, piece, gap});
    }
}

bool Neighbourhood::isBehindWall(const Vec& offset) const {
    return std::ranges::any_of(walls, [&](const Other& wall) {
        const Vec& arm = wall.shape.arm;
        return std::abs(offset.cross(wall.offset)) < std::abs(offset.cross(arm)) &&
               arm.cross(wall.offset) * arm.cross(wall.offset - offset) < 0;
    });
}

}  // namespace throng::detail
