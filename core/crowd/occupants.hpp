#pragma once

#include "core/crowd/population.hpp"
#include "core/navigation/building.hpp"

namespace throng::detail {

/// The populations of all levels.
class Occupants {
public:
    /// `scenario` must outlive this. Throws InputError for the problems that no seed can avoid.
    Occupants(const Scenario& scenario, const Building& building);

    /// In the order of their crowds, with starts relative to the origin of their level. Throws InputError if
    /// the people do not fit.
    [[nodiscard]] std::vector<Person> spawn(std::uint64_t seed) const;

    [[nodiscard]] std::size_t levelOf(std::size_t crowd) const { return levels_[crowd]; }
    [[nodiscard]] const std::vector<Problem>& warnings() const { return warnings_; }

private:
    struct Group {
        std::size_t level;
        std::vector<std::size_t> crowds;
        Population population;
    };

    [[nodiscard]] std::vector<Person> spawnOnLevels(std::uint64_t seed) const;

    const Scenario* scenario_;
    std::vector<Group> groups_;
    std::vector<std::size_t> levels_;  ///< by crowd
    std::vector<Problem> warnings_;
};

}  // namespace throng::detail
