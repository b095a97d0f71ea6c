#pragma once

#include <optional>
#include <vector>

#include "core/models/scenery.hpp"

namespace throng::detail {

/// Which exits and doors are open as a run goes on.
class Doors {
public:
    enum class State : std::uint8_t { NotYetOpen, Open, Closed };

    /// `scenery` has all of them open, and must outlive this.
    Doors(const Scenario& scenario, const Scenery& scenery);

    /// Returns whether one has opened or closed since the last call.
    bool advanceTo(double time);

    [[nodiscard]] State stateAt(int exit, double time) const;
    [[nodiscard]] State state(int exit) const { return states_[exit]; }
    [[nodiscard]] bool isOpen(int portal) const {
        return portal >= std::ssize(exits_) || states_[portal] == State::Open;
    }
    [[nodiscard]] bool anyWillOpen() const { return anyWillOpen_; }
    [[nodiscard]] const std::vector<Exit>& exits() const { return exits_; }

    /// The doors that are not open now, and those of them that will not open again; in rising order. The
    /// flights follow the doors.
    [[nodiscard]] const std::vector<int>& shut() const { return shut_; }
    [[nodiscard]] const std::vector<int>& closedForGood() const { return closedForGood_; }

    /// Whether the exit or door that a gate belongs to may be passed from that side now.
    [[nodiscard]] bool admits(const Barrier& gate) const;

    /// In which an opening that is not open is a wall.
    [[nodiscard]] const Scenery& scenery() const { return own_ ? *own_ : *shared_; }

private:
    struct Times {
        double opens = 0;
        double closes = 0;

        [[nodiscard]] State stateAt(double time) const;
    };

    std::vector<Exit> exits_;
    std::vector<Times> times_;   ///< of the exits, the doors and the flights
    std::vector<State> states_;  ///< likewise
    double nextChange_ = 0;
    bool anyWillOpen_ = false;
    std::vector<int> shut_;
    std::vector<int> closedForGood_;
    const Scenery* shared_;
    std::optional<Scenery> own_;
};

}  // namespace throng::detail
