#include "core/environment/doors.hpp"

#include <utility>

#include "core/assertion.hpp"

namespace throng::detail {
namespace {

bool hasCome(double moment, double time) {
    return moment <= time + 1e-9;
}

}  // namespace

Doors::State Doors::Times::stateAt(double time) const {
    if (!hasCome(opens, time)) return State::NotYetOpen;
    return hasCome(closes, time) ? State::Closed : State::Open;
}

Doors::Doors(const Scenario& scenario, const Scenery& scenery)
    : exits_(exitsOf(scenario)), shared_(&scenery) {
    const auto add = [&](const auto& passage) {
        times_.push_back({passage.opensAt.value_or(0), passage.closesAt.value_or(HUGE_VAL)});
    };
    std::ranges::for_each(exits_, add);
    std::ranges::for_each(scenario.doors, add);
    for (const Flight& flight : scenario.stairs) times_.push_back({0, flight.closesAt.value_or(HUGE_VAL)});
    states_.resize(times_.size(), State::Open);
    advanceTo(0);
}

Doors::State Doors::stateAt(int exit, double time) const {
    return times_[exit].stateAt(time);
}

bool Doors::admits(const Barrier& gate) const {
    return gate.door == kNoDoor ? isOpen(gate.exit) : states_[exits_.size() + gate.door] == State::Open;
}

bool Doors::advanceTo(double time) {
    if (!hasCome(nextChange_, time)) return false;
    const std::vector<State> before = states_;
    nextChange_ = HUGE_VAL;
    shut_.clear();
    closedForGood_.clear();
    for (std::size_t i = 0; i < times_.size(); ++i) {
        const State state = states_[i] = times_[i].stateAt(time);
        if (state != State::Closed)
            nextChange_ = std::min(nextChange_, state == State::Open ? times_[i].closes : times_[i].opens);
        if (i < exits_.size()) continue;
        if (state != State::Open) shut_.push_back(static_cast<int>(i - exits_.size()));
        if (state == State::Closed) closedForGood_.push_back(shut_.back());
    }
    anyWillOpen_ = std::ranges::count(states_, State::NotYetOpen) > 0;
    THRONG_ASSERT(nextChange_ > time);
    if (states_ == before) return false;

    own_ = *shared_;
    for (Barrier& barrier : own_->barriers) {
        if ((barrier.exit == kNoExit && barrier.door == kNoDoor) || admits(barrier)) continue;
        // An exit across the floor that is not open is just floor.
        barrier.shut = !barrier.gate || barrier.door != kNoDoor;
        barrier.meter = kNoMeter;
    }
    return true;
}

}  // namespace throng::detail
