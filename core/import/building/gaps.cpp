#include "core/import/building/gaps.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/import/building/linework.hpp"
#include "core/scenario/limits.hpp"

namespace throng::imports {
namespace {

using detail::leftNormal;

constexpr double kOverlap = 2e-3;         // of a plug with its wall
constexpr double kWidestInnerDoor = 4.1;  // a wider gap is open floor
constexpr double kWidestBesideWall = 2;   // likewise, between a wall's end and the side of another
constexpr double kWidestAtAnAngle = 6;
constexpr double kWidestOpening = 60;

/// The end of a wall.
struct Jamb {
    Segment tip;  ///< square to the wall, at its foremost point, from right to left
    Point normal;
    double setback = 0;  ///< of the shorter face
    bool pillar = false;
    bool flank = false;
    bool wallEnd = false;   ///< a good length of wall lies behind it, unlike a pilaster's face
    double projection = 0;  ///< the length of its shorter side
    Path corners;           ///< as drawn

    [[nodiscard]] Point middle() const { return detail::pointAt(tip, 0.5); }
    [[nodiscard]] double thickness() const { return detail::length(tip); }
};

/// Where the ring turns back on itself after its edge `first`, with the number of edges that the turn takes.
/// The end may be square, chamfered, round or ragged.
std::optional<std::pair<Jamb, std::size_t>> jambAfter(const Ring& ring, std::size_t first) {
    constexpr std::size_t kMostEdges = 20;
    const auto edge = [&](std::size_t i) {
        return Segment{ring[(first + i) % ring.size()], ring[(first + i + 1) % ring.size()]};
    };
    const Point out = detail::direction(edge(0));
    double run = 0;
    double longest = 0;
    for (std::size_t count = 1; count <= kMostEdges && count + 2 <= ring.size(); ++count) {
        run += detail::length(edge(count));
        longest = std::max(longest, detail::length(edge(count)));
        if (run > 1.6 * detail::kThickestWall) return {};
        const Segment back = edge(count + 1);
        if (out.dot(detail::direction(back)) > -0.9) continue;
        const Point normal = (out * detail::length(edge(0)) + back.from - back.to).normalized();
        const Point right = edge(0).to;
        const double thickness = leftNormal(normal).dot(back.from - right);
        Path corners;
        Box extent;
        for (std::size_t i = 0; i <= count; ++i) {
            corners.push_back(edge(i).to);
            extent.extend(Point(normal.dot(edge(i).to - right), leftNormal(normal).dot(edge(i).to - right)));
        }
        const bool sides = longest > 0.8 * run ||
                           std::min(detail::length(edge(0)), detail::length(back)) > 1.5 * run / count;
        if (thickness < 5e-3 || thickness > detail::kThickestWall + 1e-3 || !sides ||
            extent.sizes().x() > 0.75 * thickness + 0.03 || extent.sizes().y() > thickness + 0.06)
            return {};
        const Point corner = right + extent.max().x() * normal;
        return std::pair(Jamb{.tip = {corner, corner + thickness * leftNormal(normal)},
                              .normal = normal,
                              .setback = extent.sizes().x(),
                              .projection = std::min(detail::length(edge(0)), detail::length(back)),
                              .corners = std::move(corners)},
                         count);
    }
    return {};
}

bool isPillar(const Ring& ring) {
    const double covered = detail::signedArea(ring);
    const Region region{{ring}};
    return covered > 0 && covered < 4 && lengthOf(detail::edges(region)) < 4.7 * std::sqrt(covered);
}

Region hullOf(const std::vector<Segment>& sides) {
    return detail::Shape(sides).convexHull().region();
}

/// A little inside the wall.
Segment rootOf(const Jamb& jamb, const Segment& part) {
    const Point back = -(jamb.setback + kOverlap) * jamb.normal;
    return {part.from + back, part.to + back};
}

/// The part of a jamb's tip that has the segment straight ahead.
Segment partFacing(const Jamb& jamb, const Segment& other) {
    return {detail::closestPoint(jamb.tip, other.to), detail::closestPoint(jamb.tip, other.from)};
}

Opening openingBetween(const Jamb& one, const Jamb& other) {
    const Segment part = partFacing(one, other.tip);
    if (one.normal.dot(other.normal) < -0.9995 &&
        detail::length(part) > std::min(one.thickness(), other.thickness()) / 2) {
        const Point middle = detail::pointAt(part, 0.5);
        const Segment far = partFacing(other, part);
        return {{middle, detail::pointAt(far, 0.5)},
                detail::length(part),
                hullOf({rootOf(one, part), rootOf(other, far)})};
    }
    // In a curved wall, the clear width is that between the nearer corners.
    Opening opening{
        {one.middle(), other.middle()}, 0, hullOf({rootOf(one, one.tip), rootOf(other, other.tip)})};
    const Point along = detail::direction(opening.line);
    const Point across = opening.normal();
    Box near;
    Box far;
    for (const Point& corner : one.corners) near.extend(opening.local(corner));
    for (const Point& corner : other.corners) far.extend(opening.local(corner));
    const Box both = near.merged(far);
    const Point middle = opening.middle() + both.center().y() * across;
    if (far.min().x() > near.max().x())
        opening.line = {middle + near.max().x() * along, middle + far.min().x() * along};
    opening.thickness = both.sizes().y();
    return opening;
}

class GapFinder {
public:
    GapFinder(const Region& walls, const WallFaces& faces) : faces_(faces) {
        std::size_t offset = 0;
        for (const Ring& ring : detail::orientedRings(walls)) {
            const bool pillar = isPillar(ring);
            std::map<std::size_t, std::size_t> starts;  // of the jambs
            for (std::size_t i = 0; i < ring.size(); ++i) {
                auto found = jambAfter(ring, i);
                if (!found) continue;
                for (std::size_t k = 1; k <= found->second; ++k)
                    jambOfEdge_.emplace(offset + (i + k) % ring.size(), jambs_.size());
                starts[jambs_.size()] = i;
                Jamb& jamb = jambs_.emplace_back(found->first);
                const double depth = std::max(2 * jamb.thickness(), 0.3);
                jamb.pillar = pillar;
                jamb.wallEnd = !pillar && !faces.firstHit(detail::pointAt(rootOf(jamb, jamb.tip), 0.5),
                                                          -jamb.normal, depth);
            }
            for (const auto& [i, start] : starts) jambs_[i].flank = isFlank(i, ring, offset, start);
            offset += ring.size();
        }
    }

    std::vector<Gap> find() {
        std::vector<Segment> tips;
        tips.reserve(jambs_.size());
        for (const Jamb& jamb : jambs_) tips.push_back(jamb.tip);
        const detail::BoxIndex index = indexOf(tips);
        for (std::size_t i = 0; i < jambs_.size(); ++i) {
            if (!jambs_[i].flank) lookAhead(i);
        }
        for (std::size_t i = 0; i < jambs_.size(); ++i) {
            if (!jambs_[i].pillar && !jambs_[i].flank)
                lookAround(i, index.meeting(detail::bounds(tips[i], kWidestAtAnAngle)));
        }
        return std::move(gaps_);
    }

private:
    /// A short piece of wall between two doors has four ends by its shape. Its long sides are none.
    [[nodiscard]] bool isFlank(std::size_t i, const Ring& ring, std::size_t offset, std::size_t start) const {
        const auto jambAt = [&](std::size_t step) -> const Jamb* {
            const auto found = jambOfEdge_.find(offset + (start + step) % ring.size());
            return found != jambOfEdge_.end() ? &jambs_[found->second] : nullptr;
        };
        const Jamb& jamb = jambs_[i];
        std::size_t after = 2;
        while (after < ring.size() && jambAt(after) == &jamb) ++after;
        if (jamb.pillar || jambAt(0) == nullptr || jambAt(after) == nullptr) return false;
        return jamb.thickness() > std::max(jambAt(0)->thickness(), jambAt(after)->thickness());
    }

    void addPair(std::size_t i, std::size_t j, bool inLine) {
        if (!paired_.insert(std::minmax(i, j)).second) return;
        const Jamb& one = jambs_[i];
        const Jamb& other = jambs_[j];
        Gap gap{.opening = openingBetween(one, other), .inLine = inLine, .jambs = {i, j}};
        const double width = gap.opening.width();
        const bool wallEnd = inLine ? one.wallEnd || other.wallEnd : one.wallEnd && other.wallEnd;
        const bool nibs = inLine && !one.pillar && !other.pillar && width <= kWidestBesideWall &&
                          std::max(one.projection, other.projection) > kNearMiss;
        if (wallEnd) gap.role = Gap::Role::OuterDoor;
        if (nibs || (wallEnd && width <= (inLine ? kWidestInnerDoor : kWidestBesideWall)))
            gap.role = Gap::Role::AnyDoor;
        if (width > 0) gaps_.push_back(std::move(gap));
    }

    void lookAhead(std::size_t i) {
        const Jamb& jamb = jambs_[i];
        std::optional<WallFaces::Hit> hit;
        for (const double share : {0.5, 0.02, 0.25, 0.75, 0.98}) {
            const auto found = faces_.firstHit(detail::pointAt(jamb.tip, share) + 1e-5 * jamb.normal,
                                               jamb.normal, hit ? hit->distance - 0.01 : kWidestOpening);
            if (found && found->entering) hit = found;
        }
        if (!hit) return;
        const auto facing = jambOfEdge_.find(hit->edge);
        if (facing != jambOfEdge_.end() && !jambs_[facing->second].flank &&
            jambs_[facing->second].normal.dot(jamb.normal) < -0.7) {
            addPair(i, facing->second, true);
        } else {
            addBesideWall(i, faces_.edges()[hit->edge]);
        }
    }

    void addBesideWall(std::size_t i, const Segment& face) {
        constexpr double kWidestOuter = 12;
        const Jamb& jamb = jambs_[i];
        const double squareness = leftNormal(detail::direction(face)).dot(jamb.normal);
        const Segment part = partFacing(jamb, face);
        if (squareness < 0.7 || detail::length(part) < std::min(jamb.thickness() / 4, 0.05)) return;
        const auto reach = [&](const Point& from) {
            return -detail::side(face, from) / detail::length(face) / squareness;
        };
        const double width = std::min(reach(part.from), reach(part.to));
        if (width <= 0) return;
        const Segment far{part.from + (reach(part.from) + kOverlap) * jamb.normal,
                          part.to + (reach(part.to) + kOverlap) * jamb.normal};
        const Point middle = detail::pointAt(part, 0.5);
        Gap gap{.opening = {{middle, middle + width * jamb.normal},
                            detail::length(part),
                            hullOf({rootOf(jamb, part), far})},
                .jambs = {i}};
        if (jamb.wallEnd && width <= kWidestOuter) gap.role = Gap::Role::OuterDoor;
        if (jamb.wallEnd && width <= kWidestBesideWall) gap.role = Gap::Role::AnyDoor;
        gaps_.push_back(std::move(gap));
    }

    /// For the ends of a curved wall, and of two walls that are not quite in line.
    void lookAround(std::size_t i, const std::vector<std::size_t>& others) {
        const Jamb& jamb = jambs_[i];
        std::optional<std::size_t> nearest;
        double least = kWidestAtAnAngle;
        for (const std::size_t j : others) {
            const Point span = jambs_[j].middle() - jamb.middle();
            const Point along = span.normalized();
            if (jambs_[j].pillar || jambs_[j].flank || span.norm() >= least || along.dot(jamb.normal) < 0.8 ||
                along.dot(jambs_[j].normal) > -0.8 ||
                faces_.firstHit(jamb.middle() + 1e-3 * along, along, span.norm() - 2e-3))
                continue;
            least = span.norm();
            nearest = j;
        }
        if (nearest) addPair(i, *nearest, false);
    }

    const WallFaces& faces_;
    std::vector<Jamb> jambs_;
    std::map<std::size_t, std::size_t> jambOfEdge_;
    std::set<std::pair<std::size_t, std::size_t>> paired_;
    std::vector<Gap> gaps_;
};

bool clash(const Opening& one, const Opening& other) {
    const auto shortened = [](const Segment& line) {
        return Segment{detail::pointAt(line, 0.01), detail::pointAt(line, 0.99)};
    };
    return detail::meet(shortened(one.line), shortened(other.line)) ||
           one.coincides(other.line, other.thickness / 2 + 0.05);
}

}  // namespace

std::vector<Gap> possibleGaps(const Region& walls, const WallFaces& faces) {
    return GapFinder(walls, faces).find();
}

std::vector<Gap> withoutRivals(std::vector<Gap> gaps) {
    const auto isSigned = [](const Gap& gap) {
        return gap.opening.sign == Sign::Door || gap.opening.sign == Sign::Window;
    };
    std::erase_if(gaps, [&](const Gap& gap) { return gap.role == Gap::Role::Nothing && !isSigned(gap); });
    std::ranges::stable_sort(gaps, {}, [&](const Gap& gap) {
        return std::tuple(!isSigned(gap), gap.role, !gap.inLine, gap.opening.width());
    });
    std::vector<Segment> lines;
    lines.reserve(gaps.size());
    for (const Gap& gap : gaps) lines.push_back(gap.opening.line);
    const detail::BoxIndex index = indexOf(lines, 0.5);
    std::vector<bool> kept(gaps.size());
    std::set<std::size_t> jambs;
    std::vector<Gap> chosen;
    for (std::size_t i = 0; i < gaps.size(); ++i) {
        if (std::ranges::any_of(gaps[i].jambs, [&](std::size_t jamb) { return jambs.contains(jamb); }) ||
            std::ranges::any_of(index.meeting(detail::bounds(lines[i], 0.5)), [&](std::size_t j) {
                return kept[j] && clash(gaps[j].opening, gaps[i].opening);
            }))
            continue;
        kept[i] = true;
        jambs.insert(gaps[i].jambs.begin(), gaps[i].jambs.end());
        chosen.push_back(gaps[i]);
    }
    return chosen;
}

}  // namespace throng::imports
