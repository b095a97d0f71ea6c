#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/geometry/shape.hpp"
#include "core/history/record.hpp"
#include "core/navigation/sight.hpp"
#include "core/scenario/random.hpp"

namespace throng::detail {

/// Throws InputError past the limit.
void checkHeadCount(std::int64_t people);

/// Turns the crowds of one level into people. Nothing in it depends on where the exits and doors are: nobody
/// starts in a reveal unless their position is given.
class Population {
public:
    /// Throws InputError for the problems that no seed can avoid.
    Population(const Scenario& scenario, const Plan& plan, const Sight& sight);

    /// Starts are relative to the plan's origin. Throws InputError if the people do not fit.
    [[nodiscard]] std::vector<Person> spawn(std::uint64_t seed) const;

    [[nodiscard]] const std::vector<Problem>& warnings() const { return warnings_; }
    [[nodiscard]] std::int64_t headCount() const { return headCount_; }

private:
    /// A person whose position is given, and the greatest radius that fits there.
    struct Seat {
        std::size_t crowd;
        std::size_t number;
        Point position;
        double leastRadius;
        double room;
    };

    void countHeads(std::size_t crowd, const Shape& floor, std::vector<Problem>& problems);
    void checkRooms(const Scenario& scenario, const Shape& floor, std::vector<Problem>& problems) const;
    void placeSeats(const Locator& floor, const Sight& sight, std::vector<Problem>& problems);
    void shareRoomBetweenSeats(std::vector<Problem>& problems);

    /// Where a crowd's centres can be, and where they could if the floor were its convex hull.
    struct Ground {
        Region region;
        Region frame;
    };
    [[nodiscard]] Ground groundOf(std::size_t crowd, double largestRadius,
                                  std::map<double, Shape>& roomByClearance) const;

    /// Those who arrive at a rate never stand there together, and so need not fit.
    void giveStarts(std::uint32_t crowd, std::span<Person> members, const Ground& ground,
                    const Random& random) const;
    void separatePresent(std::vector<Person>& people,
                         const std::vector<std::optional<Locator>>& grounds) const;

    std::vector<CrowdSpec> crowds_;  ///< relative to the origin, each with its `count`
    Point origin_;
    Region floor_;
    Region hull_;  ///< of the floor without obstacles
    std::vector<Seat> seats_;
    std::vector<Problem> warnings_;
    std::int64_t headCount_ = 0;
};

}  // namespace throng::detail
