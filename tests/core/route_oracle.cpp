#include "tests/core/route_oracle.hpp"

#include <cmath>
#include <numbers>

#include "core/geometry/planar.hpp"

namespace throng::test {

using namespace detail;

RouteOracle::RouteOracle(const Region& floor, const std::vector<Segment>& exits, double clearance)
    : walls_(edges(floor)), clearance_(clearance) {
    // A route ends with a step straight out through an exit.
    for (const Segment& exit : exits) {
        const double usable = length(exit) - 2 * clearance;
        for (int i = 0; i <= 8 && usable > 0; ++i) {
            const Point doorstep = exit.from + (clearance + usable * i / 8) * direction(exit) +
                                   (clearance + 1e-4) * leftNormal(direction(exit));
            if (fits(doorstep)) nodes_.push_back(doorstep);
        }
    }
    lengths_.assign(nodes_.size(), clearance);

    constexpr int kSides = 20;
    for (const Segment& wall : walls_) {
        for (int i = 0; i < kSides; ++i) {
            const Point node =
                wall.from + Eigen::Rotation2Dd(2 * std::numbers::pi * i / kSides) *
                                Point(clearance / std::cos(std::numbers::pi / kSides) + 1e-4, 0);
            if (fits(node) && encloses(walls_, node)) nodes_.push_back(node);
        }
    }
    lengths_.resize(nodes_.size(), HUGE_VAL);

    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    for (std::size_t a = 0; a < nodes_.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            if (isClear({nodes_[a], nodes_[b]})) pairs.insert(pairs.end(), {{a, b}, {b, a}});
        }
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (const auto& [a, b] : pairs) {
            const double through = lengths_[b] + (nodes_[a] - nodes_[b]).norm();
            changed = changed || through < lengths_[a];
            lengths_[a] = std::min(lengths_[a], through);
        }
    }
}

bool RouteOracle::isClear(const Segment& walk) const {
    const Box around = bounds(walk, clearance_);
    return std::ranges::none_of(walls_, [&](const Segment& wall) {
        return around.intersects(bounds(wall)) &&
               (meet(wall, walk) ||
                std::min({distance(wall, walk.from), distance(wall, walk.to), distance(walk, wall.from),
                          distance(walk, wall.to)}) < clearance_);
    });
}

double RouteOracle::lengthFrom(const Point& start) const {
    double shortest = HUGE_VAL;
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        const double through = lengths_[i] + (nodes_[i] - start).norm();
        if (through < shortest && isClear({start, nodes_[i]})) shortest = through;
    }
    return shortest;
}

}  // namespace throng::test
