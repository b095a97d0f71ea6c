#pragma once

#include <optional>
#include <vector>

#include "core/models/scenery.hpp"

namespace throng::detail {

/// Which exits are open as a run goes on.
class Doors {
public:
    enum class State : std::uint8_t { NotYetOpen, Open, Closed };

    /// `scenery` has all exits open, and must outlive this.
    Doors(const Scenario& scenario, const Scenery& scenery);

    /// Returns whether an exit has opened or closed since the last call.
    bool advanceTo(double time);

    [[nodiscard]] State stateAt(int exit, double time) const;
    [[nodiscard]] State state(int exit) const { return states_[exit]; }
    [[nodiscard]] bool isOpen(int exit) const { return states_[exit] == State::Open; }
    [[nodiscard]] bool anyWillOpen() const { return std::ranges::count(states_, State::NotYetOpen) > 0; }
    [[nodiscard]] const std::vector<Exit>& exits() const { return exits_; }

    /// In which an opening that is not open is a wall.
    [[nodiscard]] const Scenery& scenery() const { return own_ ? *own_ : *shared_; }

private:
    std::vector<Exit> exits_;
    std::vector<State> states_;
    const Scenery* shared_;
    std::optional<Scenery> own_;
};

}  // namespace throng::detail
