#pragma once

#include "analysis/grid/kinematics.hpp"
#include "core/scenario/scenario.hpp"

namespace throng::detail {

/// Deals the people of a frame out to the surfaces that they are on.
class FrameSplitter {
public:
    /// Those on later surfaces, which are lifts, are left out. With no surfaces, a frame is one part.
    explicit FrameSplitter(std::size_t surfaces) : parts_(surfaces) {}

    /// Calls `visit(surface, frame, velocities)` for each surface, even an empty one. `velocities` may be
    /// empty.
    template <typename Visit>
    void forEachPart(const Frame& frame, Velocities velocities, const Visit& visit) {
        if (parts_.empty()) {
            visit(std::size_t{0}, frame, velocities);
            return;
        }
        split(frame, velocities);
        for (std::size_t surface = 0; surface < parts_.size(); ++surface)
            visit(surface, parts_[surface].frame, Velocities(parts_[surface].velocities));
    }

private:
    struct Part {
        Frame frame;
        std::vector<std::optional<Point>> velocities;
    };

    void split(const Frame& frame, Velocities velocities);

    std::vector<Part> parts_;
};

/// The levels and stairs, which have fields; none without levels.
inline std::size_t surfacesWithFields(const Scenario& scenario) {
    return scenario.levels.size() + scenario.stairs.size();
}

}  // namespace throng::detail
