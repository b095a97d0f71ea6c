#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/input_error.hpp"
#include "core/scenario/limits.hpp"

namespace throng::detail {

/// Collects what is wrong with the values of a scenario. A check that returns something tells whether it
/// passed.
struct ValueChecks {
    void report(std::string place, std::string message, Problem::Kind kind = Problem::Kind::Invalid);

    bool check(const std::string& place, double value, const Range& range);
    bool checkPoint(const std::string& place, const Point& point);
    bool checkRegion(const std::string& place, const Region& region);
    void checkName(const std::string& place, const std::string& name, std::set<std::string>& taken);
    bool checkOpening(const std::string& place, const std::string& name, const Segment& line);

    /// An empty `walkable` passes.
    void checkWalkable(const std::string& prefix, const Region& walkable,
                       const std::vector<Region>& obstacles);

    std::vector<Problem> problems;
};

}  // namespace throng::detail
