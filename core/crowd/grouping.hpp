#pragma once

#include <map>
#include <span>

#include "core/history/record.hpp"
#include "core/navigation/building.hpp"

namespace throng::detail {

/// Forms the groups of the crowds that have a group size.
class Grouping {
public:
    /// Both must outlive this.
    Grouping(const Scenario& scenario, const Building& building);

    /// Each person's group, numbered from 0 in the order of their first members; empty if no crowd has a
    /// group size. Members get the longest of their delays, and are moved side by side unless their positions
    /// are given. `people` are as Occupants spawns them.
    [[nodiscard]] std::vector<std::uint32_t> form(std::span<Person> people, std::uint64_t seed) const;

private:
    const Scenario* scenario_;
    const Building* building_;
    std::map<std::size_t, Sight> walls_;  ///< by level; without doors, so that moving one moves nobody
};

}  // namespace throng::detail
