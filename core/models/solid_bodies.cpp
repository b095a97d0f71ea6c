#include "core/models/solid_bodies.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <utility>

namespace throng::detail {
namespace {

constexpr int kPushRounds = 4;
constexpr int kCutsBeforeStop = 8;

Vec turnedTowards(const Vec& facing, const Vec& goal, float mostTurn) {
    const float aside = facing.cross(goal);
    const float ahead = facing.dot(goal);
    if (std::abs(aside) < mostTurn * ahead) return goal.normalized();
    return (facing + std::copysign(mostTurn, aside) * Vec(-facing.y(), facing.x())).normalized();
}

}  // namespace

SolidBodies::SolidBodies(const SolidRules& rules, std::vector<float> aspects, std::vector<Vec> facings)
    : rules_(rules), aspects_(std::move(aspects)), facings_(std::move(facings)) {}

void SolidBodies::beginStep(const Crowd& crowd) {
    contacts_.resize((crowd.size + kSliceSize - 1) / kSliceSize);
    for (std::vector<Contact>& list : contacts_) list.clear();
    movers_.resize(crowd.size);
    moves_.resize(crowd.size);
    revised_.resize(crowd.size);
}

float SolidBodies::propose(const Crowd& crowd, int i, const Neighbourhood& around, const Vec& velocity) {
    const bool stands = around.heading.isZero(0);
    const float mostTurn = kTurnRate * rules_.timeStep;
    Mover& mover = movers_[i];
    mover = {.longest = stands ? 0 : crowd.freeSpeed[i] * rules_.timeStep, .arm = around.shape.arm};
    moves_[i] = {velocity * rules_.timeStep, !stands && !mover.arm.isZero(0)};
    if (moves_[i].turns) {
        // In a jam the velocity is all noise, so the route has a say too.
        constexpr float kRouteSpeed = 0.5F;
        const std::uint32_t id = crowd.id[i];
        mover.turnedFacing = turnedTowards(facings_[id], velocity + kRouteSpeed * around.heading, mostTurn);
        mover.turnedArm = Capsule::ofBody(crowd.radius[i], aspects_[id], mover.turnedFacing).arm;
    }

    const auto sweep = [&](int person, const Capsule& shape) {
        return crowd.freeSpeed[person] * rules_.timeStep +
               (crowd.radius[person] - shape.thickness) * mostTurn;
    };
    const float own = sweep(i, around.shape);
    std::vector<Contact>& list = contacts_[i / kSliceSize];
    mover.contacts.begin = static_cast<int>(list.size());
    float overlap = 0;
    for (const auto* people : {&around.people, &around.unseen}) {
        for (const Neighbourhood::Other& other : *people) {
            if (other.gap.width >= own + sweep(other.index, other.shape)) continue;
            list.push_back({other.gap, other.index});
            if (crowd.outflow[other.index] == kInside) overlap = std::max(overlap, -other.gap.width);
        }
    }
    for (const Neighbourhood::Other& wall : around.walls) {
        if (wall.gap.width < own) list.push_back({wall.gap});
        overlap = std::max(overlap, -wall.gap.width);
    }
    mover.contacts.end = static_cast<int>(list.size());
    return crowd.outflow[i] == kInside ? overlap : 0;
}

std::span<const SolidBodies::Contact> SolidBodies::contactsOf(int i) const {
    const auto [begin, end] = movers_[i].contacts;
    return std::span(contacts_[i / kSliceSize]).subspan(begin, end - begin);
}

/// How far a body's outline moves along a direction, by its step and its turn.
inline float SolidBodies::advance(int i, const Vec& direction) const {
    const float stepped = moves_[i].step.dot(direction);
    if (!moves_[i].turns) return stepped;
    return stepped +
           (std::abs(movers_[i].turnedArm.dot(direction)) - std::abs(movers_[i].arm.dot(direction)));
}

/// How deep the present moves would take the two into each other, at most.
inline float SolidBodies::excess(int i, const Contact& contact) const {
    const Vec& direction = contact.gap.direction;
    return advance(i, direction) + (contact.other == kWall ? 0 : advance(contact.other, -direction)) -
           contact.gap.width;
}

/// One Jacobi round of projection: each of a pair gives way by half, so a push is passed on.
SolidBodies::Move SolidBodies::pushed(int i) const {
    Move move = moves_[i];
    Vec push = Vec::Zero();
    int pushes = 0;
    for (const Contact& contact : contactsOf(i)) {
        const float depth = contact.other == kWall ? 0 : excess(i, contact);
        if (depth <= 0) continue;
        push -= (movers_[contact.other].longest > 0 ? depth / 2 : depth) * contact.gap.direction;
        ++pushes;
    }
    // Many pushes at once would overshoot.
    move.step += push * (pushes > 2 ? 2.0F / static_cast<float>(pushes) : 1);
    for (const Contact& contact : contactsOf(i)) {
        if (contact.other != kWall) continue;
        const Vec& direction = contact.gap.direction;
        move.step -=
            std::max(0.0F, excess(i, contact) + (move.step - moves_[i].step).dot(direction)) * direction;
    }
    const float longest = movers_[i].longest;
    if (move.step.squaredNorm() > longest * longest) move.step *= longest / move.step.norm();
    return move;
}

/// Takes from a move what would deepen an overlap past the limit. The rest stays, since stopping people
/// outright would act as friction, and build arches across doors of any width.
SolidBodies::Move SolidBodies::heldBack(int i) const {
    constexpr float kMargin = 1e-4F;  // metres, which spares rounds that would each gain less
    const Move& move = moves_[i];
    Vec step = move.step;
    bool tooDeep = false;
    for (const Contact& contact : contactsOf(i)) {
        const Vec& direction = contact.gap.direction;
        const float beyond = excess(i, contact) - std::max(rules_.overlapLimit, -contact.gap.width);
        if (beyond <= 0 || advance(i, direction) <= 0) continue;
        tooDeep = true;
        step -= std::max(0.0F, std::min(beyond + kMargin, step.dot(direction))) * direction;
    }
    if (!tooDeep) return move;
    return {move.cuts < kCutsBeforeStop ? step : Vec::Zero(), false,
            static_cast<std::uint8_t>(move.cuts + 1)};
}

/// Everyone at once, from the moves of the round before. Returns whether any move has changed.
template <typename Rule>
bool SolidBodies::reviseAll(const Rule& rule) {
    std::atomic<bool> changed = false;
    const auto size = static_cast<int>(moves_.size());
    tbb::parallel_for(tbb::blocked_range(0, size, 2 * kSliceSize), [&](const auto& range) {
        bool any = false;
        for (int i = range.begin(); i < range.end(); ++i) {
            const bool free = movers_[i].contacts.begin == movers_[i].contacts.end;
            revised_[i] = free ? moves_[i] : rule(i);
            any = any || revised_[i].step != moves_[i].step || revised_[i].cuts != moves_[i].cuts;
        }
        if (any) changed = true;
    });
    std::swap(moves_, revised_);
    return changed;
}

void SolidBodies::settle(Crowd& crowd) {
    for (int round = 0; round < kPushRounds && reviseAll([&](int i) { return pushed(i); }); ++round) {
    }
    // A few rounds cannot carry the pressure of a deep crowd. This can, and it ends: nobody is held back more
    // than a few times before they stand still, and two who stand still deepen nothing.
    while (reviseAll([&](int i) { return heldBack(i); })) {
    }
    Motion& motion = crowd.motion;
    tbb::parallel_for(tbb::blocked_range(0, crowd.size, 4 * kSliceSize), [&](const auto& range) {
        for (int i = range.begin(); i < range.end(); ++i) {
            const Vec& step = moves_[i].step;
            const Vec before = motion.position(i);
            const Vec owed = step + Vec(motion.carryX[i], motion.carryY[i]);
            motion.x[i] += owed.x();
            motion.y[i] += owed.y();
            motion.carryX[i] = owed.x() - (motion.x[i] - before.x());
            motion.carryY[i] = owed.y() - (motion.y[i] - before.y());
            motion.vx[i] = step.x() / rules_.timeStep;
            motion.vy[i] = step.y() / rules_.timeStep;
            if (moves_[i].turns) facings_[crowd.id[i]] = movers_[i].turnedFacing;
        }
    });
}

}  // namespace throng::detail
