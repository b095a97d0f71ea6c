#pragma once

#include <map>
#include <mutex>
#include <utility>

#include "core/navigation/route_map.hpp"

namespace throng::detail {

/// What routes keep between a body and the walls. Sizes are rounded up to whole centimetres, and 5 mm are
/// added because a gap of exactly one body's width wedges it.
double clearanceFor(double radius);

/// A plan with its route maps. Each map is made on first use and then shared by all runs and threads.
class Navigator {
public:
    explicit Navigator(Plan plan);

    [[nodiscard]] const Plan& plan() const { return plan_; }
    [[nodiscard]] const Sight& sight() const { return sight_; }

    /// For bodies up to `radius`, to one exit or, for kNoExit, the nearest.
    [[nodiscard]] const RouteMap& routes(double radius, int exit) const;

private:
    Plan plan_;
    Sight sight_;
    mutable std::mutex mutex_;
    mutable std::map<std::pair<double, int>, RouteMap> maps_;
};

}  // namespace throng::detail
