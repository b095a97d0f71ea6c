#include "analysis/grid/kinematics.hpp"

#include <algorithm>
#include <cmath>

namespace throng::detail {
namespace {

struct Sighting {
    Point position;
    double time;
};

std::optional<Point> velocityBetween(const Sighting& from, const Sighting& to) {
    return to.time > from.time ? std::optional<Point>((to.position - from.position) / (to.time - from.time))
                               : std::nullopt;
}

/// Moves `at` on to where `id` is in a frame, if it is there at all.
bool advanceTo(std::uint32_t id, std::span<const std::uint32_t> ids, std::size_t& at) {
    while (at < ids.size() && ids[at] < id) ++at;
    return at < ids.size() && ids[at] == id;
}

Sighting sightingIn(const Frame& frame, std::uint32_t id, std::size_t& at, const Sighting& otherwise) {
    return advanceTo(id, frame.ids, at) ? Sighting{frame.positions[at], frame.time} : otherwise;
}

}  // namespace

std::size_t framesEachWay(double window, double frameInterval) {
    return std::clamp(std::llround(window / 2 / frameInterval), 1LL, 10'000LL);
}

void Kinematics::add(const Frame& frame, const Take& take) {
    frames_.push_back(std::move(spare_ = frame));
    if (frames_.size() > next_ + reach_) passOn(take);
}

void Kinematics::finish(const Take& take) {
    while (next_ < frames_.size()) passOn(take);
}

std::optional<Point> Kinematics::acrossGaps(std::size_t person) const {
    const Frame& now = frames_[next_];
    const std::uint32_t id = now.ids[person];
    Sighting first{now.positions[person], now.time};
    Sighting last = first;
    for (const Frame& frame : frames_) {
        std::size_t at = std::ranges::lower_bound(frame.ids, id) - frame.ids.begin();
        last = sightingIn(frame, id, at, last);
        if (last.time < first.time) first = last;
    }
    return velocityBetween(first, last);
}

void Kinematics::passOn(const Take& take) {
    const Frame& now = frames_[next_];
    const Frame& before = next_ >= reach_ ? frames_[next_ - reach_] : now;
    const Frame& after = next_ + reach_ < frames_.size() ? frames_[next_ + reach_] : now;
    const double seconds = after.time - before.time;
    const std::span idsBefore(before.ids);
    const std::span idsAfter(after.ids);
    velocities_.resize(now.ids.size());
    std::size_t atBefore = 0;
    std::size_t atAfter = 0;
    for (std::size_t i = 0; i < now.ids.size(); ++i) {
        const std::uint32_t id = now.ids[i];
        if (seconds > 0 && advanceTo(id, idsBefore, atBefore) && advanceTo(id, idsAfter, atAfter)) {
            velocities_[i].emplace((after.positions[atAfter++] - before.positions[atBefore++]) / seconds);
            continue;
        }
        const Sighting here{now.positions[i], now.time};
        velocities_[i] =
            velocityBetween(sightingIn(before, id, atBefore, here), sightingIn(after, id, atAfter, here));
        if (!velocities_[i]) velocities_[i] = acrossGaps(i);
    }
    take(now, velocities_);
    if (next_ < reach_) {
        ++next_;
    } else {
        spare_ = std::move(frames_.front());
        frames_.pop_front();
    }
}

}  // namespace throng::detail
