#include "core/simulation/doors.hpp"

#include <utility>

namespace throng::detail {

Doors::Doors(const Scenario& scenario, const Scenery& scenery)
    : exits_(exitsOf(scenario)), states_(exits_.size(), State::Open), shared_(&scenery) {
    advanceTo(0);
}

Doors::State Doors::stateAt(int exit, double time) const {
    const auto hasCome = [time](double moment) { return moment <= time + 1e-9; };
    if (!hasCome(exits_[exit].opensAt.value_or(0))) return State::NotYetOpen;
    return hasCome(exits_[exit].closesAt.value_or(HUGE_VAL)) ? State::Closed : State::Open;
}

bool Doors::advanceTo(double time) {
    bool changed = false;
    for (int exit = 0; std::cmp_less(exit, exits_.size()); ++exit) {
        const State state = stateAt(exit, time);
        changed = std::exchange(states_[exit], state) != state || changed;
    }
    if (!changed) return false;
    if (!own_) own_ = *shared_;
    for (Barrier& barrier : own_->barriers) barrier.shut = barrier.exit != kNoExit && !isOpen(barrier.exit);
    return true;
}

}  // namespace throng::detail
