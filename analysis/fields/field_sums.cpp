#include "analysis/fields/field_sums.hpp"
#include "core/assertion.hpp"

#include <algorithm>

namespace throng::detail {
namespace {

/// In m/s. Below it, positions recorded to 5 mm give no usable heading.
constexpr double kSlowestMoving = 0.05;

}  // namespace

FieldSums::FieldSums(const Region& floor, const FieldOptions& options, double frameInterval)
    : window_{.frameInterval = frameInterval},
      slots_(options.cell, options.origin),
      walkableFractions_(slots_.walkableFractions(floor)) {}

std::span<const Slot> FieldSums::add(const Frame& frame, Velocities velocities) {
    THRONG_ASSERT(velocities.size() == frame.ids.size());
    const double time = frame.time;
    if (window_.frames++ == 0) window_.from = time;
    window_.to = time;
    const std::size_t count = frame.ids.size();
    // Cells are asked for this many samples early, so that they are in the cache by their turn.
    constexpr std::size_t kLead = 24;
    slotsOfFrame_.resize(count + kLead);
    for (std::size_t i = 0; i < count; ++i) slotsOfFrame_[i] = slots_.of(frame.positions[i]);
    slots_.fit(tallies_);
    Tally* tallies = tallies_.data();
    const Slot* slots = slotsOfFrame_.data();
    for (std::size_t i = 0; i < count; ++i) {
        __builtin_prefetch(&tallies[slots[i + kLead]], 1);
        Tally& tally = tallies[slots[i]];
        ++tally.samples;
        tally.lastOccupied = time;
        const std::optional<Point>& velocity = velocities[i];
        if (!velocity) {
            slots_.fit(withoutVelocity_);
            ++withoutVelocity_[slots[i]];
            continue;
        }
        const double speed = velocity->norm();
        tally.velocity += *velocity;
        tally.speed += speed;
        if (speed < kSlowestMoving - 1e-6) continue;
        tally.heading += *velocity / speed;
        ++tally.moving;
    }
    return {slots, count};
}

Grid FieldSums::grid() const {
    return slots_.grid([&](Slot slot) {
        return valueAt(walkableFractions_, slot) > 0 || valueAt(tallies_, slot).samples > 0;
    });
}

CellSums FieldSums::at(Slot slot) const {
    const Tally tally = valueAt(tallies_, slot);
    return {.velocity = tally.velocity,
            .heading = tally.heading,
            .speed = tally.speed,
            .lastOccupied = tally.lastOccupied,
            .walkableFraction = valueAt(walkableFractions_, slot),
            .samples = tally.samples,
            .withVelocity = tally.samples - valueAt(withoutVelocity_, slot),
            .moving = tally.moving,
            .censored = tally.samples};
}

}  // namespace throng::detail
