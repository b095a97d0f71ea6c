#include "analysis/hydraulic/passages.hpp"

#include <array>
#include <set>

#include "core/navigation/bottlenecks.hpp"
#include "core/scenario/limits.hpp"

namespace throng::detail {
namespace {

constexpr double kWidestPassage = 10;  // metres
constexpr double kLargestIsland =
    4;  // metres from corner to corner, of what people readily pass on either side
constexpr double kHair = 1e-3;

/// The floor's edges, of which each knows whether it belongs to a small island.
class Shores {
public:
    explicit Shores(const Region& floor) {
        for (const Ring& ring : orientedRings(floor)) {
            Box extent;
            for (const Point& corner : ring) extent.extend(corner);
            for (std::size_t i = 0; i < ring.size(); ++i) {
                edges_.push_back({ring[i], ring[(i + 1) % ring.size()]});
                isIsland_.push_back(signedArea(ring) < 0 && extent.diagonal().norm() <= kLargestIsland);
            }
        }
        strips_ = StripIndex(Lattice::fitting(edges_), edges_);
    }

    /// Adds the gaps that lie in line with this one beyond its end, up to a true wall. False if that is far.
    bool extend(const Segment& gap, std::vector<Segment>& gaps) const {
        const Point along = direction(gap);
        const Segment ray{gap.to - kHair * along, gap.to + (kWidestPassage + kLargestIsland) * along};
        bool atIsland = false;
        strips_.forEachNear({gap.to, gap.to}, kHair, [&](const StripIndex::Entry& entry) {
            atIsland = atIsland || (isIsland_[entry.index] && distance(edges_[entry.index], gap.to) < kHair);
        });
        if (!atIsland) return true;
        // A hair aside, so that the ray neither grazes a corner nor runs along a face.
        const Point aside = kHair / 10 * leftNormal(along);
        std::optional<Point> shore = gap.to;
        for (const auto& [share, index] : hitsOf({ray.from + aside, ray.to + aside})) {
            const Point hit = pointAt(ray, share);
            const bool leavesFloor = cross(direction(edges_[index]), along) < 0;
            if (leavesFloor && shore && (hit - *shore).norm() > 2 * kHair) gaps.push_back({*shore, hit});
            if (leavesFloor && !isIsland_[index]) return true;
            shore = leavesFloor ? std::nullopt : std::optional(hit);
        }
        return false;
    }

private:
    [[nodiscard]] std::set<std::pair<double, std::size_t>> hitsOf(const Segment& ray) const {
        std::set<std::pair<double, std::size_t>> hits;
        strips_.forEachNear(ray, kHair, [&](const StripIndex::Entry& entry) {
            const Segment& edge = edges_[entry.index];
            if (meet(edge, ray))
                hits.emplace(side(edge, ray.from) / (side(edge, ray.from) - side(edge, ray.to)), entry.index);
        });
        return hits;
    }

    std::vector<Segment> edges_;
    std::vector<bool> isIsland_;
    StripIndex strips_;
};

bool runsBetweenWalls(const Segment& gap, const Sight& sight) {
    constexpr double kBeside = 0.05;
    return std::ranges::any_of(std::array{-1.0, 1.0}, [&](double way) {
        const Point step = way * leftNormal(direction(gap));
        return sight.allows({{pointAt(gap, 0.5), pointAt(gap, 0.5) + (kThickestWall + kBeside) * step}}) &&
               std::ranges::all_of(std::array{0.5, 1.25, kThickestWall + 2 * kBeside}, [&](double depth) {
                   return sight.anyWallWithin(gap.from + depth * step, kBeside) &&
                          sight.anyWallWithin(gap.to + depth * step, kBeside);
               });
    });
}

bool repeatsDoor(const Segment& gap, const Doorway& door) {
    constexpr double kSame = 0.02;
    const Point offset = pointAt(gap, 0.5) - pointAt(door.line, 0.5);
    return offset.norm() <= kThickestWall / 2 && std::abs(offset.dot(direction(door.line))) < kSame &&
           std::abs(length(gap) - door.clearWidth) < kSame &&
           std::abs(cross(direction(gap), direction(door.line))) < kSame;
}

}  // namespace

std::vector<NarrowPassage> findNarrowPassages(const Router& router) {
    const Shores shores(router.plan().floor);
    std::vector<NarrowPassage> passages;
    for (const Segment& gap : findBottlenecks(router.plan(), router.sight(), kWidestPassage)) {
        NarrowPassage passage{{gap}};
        if (!shores.extend(gap, passage.gaps) || !shores.extend({gap.to, gap.from}, passage.gaps)) continue;
        passage.isCorridor = passage.gaps.size() == 1 && runsBetweenWalls(gap, router.sight());
        if (passage.isCorridor || passage.gaps.size() > 1 ||
            std::ranges::none_of(router.plan().doors,
                                 [&](const Doorway& door) { return repeatsDoor(gap, door); }))
            passages.push_back(std::move(passage));
    }
    return passages;
}

}  // namespace throng::detail
