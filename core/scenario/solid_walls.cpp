#include "core/scenario/solid_walls.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "core/geometry/line_frame.hpp"
#include "core/scenario/limits.hpp"

namespace throng::detail {
namespace {

constexpr double kSnap = kOnWall + 1e-6;
constexpr double kThinnestSlice = 1e-3;
constexpr double kOverlap = 2 * kThinnestSlice;  // of a cut with the floor, so that no sliver of wall is left
constexpr double kWallRun = 1;                   // metres that tell a wall from furniture beside an exit
constexpr double kLargestCrumb = 2e-3;           // m²

// All from here on is in the frame of the line.

double heightAt(const Segment& edge, double x) {
    return pointAt(edge, std::clamp((x - edge.from.x()) / (edge.to.x() - edge.from.x()), 0.0, 1.0)).y();
}

bool runsAlong(const std::optional<Segment>& face) {
    return face && std::abs(direction(*face).y()) <= 0.5;
}

/// A stretch of the line across which the same edges of the floor lie.
struct Slice {
    double from = 0;
    double to = 0;
    bool buried = false;          ///< in a wall, and not just on its face
    bool touches = false;         ///< in or on a wall
    std::optional<Segment> left;  ///< that wall's faces, where they are in reach
    std::optional<Segment> right;
    bool opens = false;

    [[nodiscard]] double middle() const { return (from + to) / 2; }
    [[nodiscard]] double leftHeight() const { return left ? heightAt(*left, middle()) : HUGE_VAL; }
    [[nodiscard]] double rightHeight() const { return right ? heightAt(*right, middle()) : -HUGE_VAL; }
};

/// The walls round a line, slice by slice.
class Section {
public:
    Section(const Segment& line, const std::vector<Segment>& edges, const Locator& floor)
        : frame_(line), length_(length(line)), floor_(floor) {
        const Point reach = Point::Constant(kThickestWall + kSnap);
        const Box window(-reach, Point(length_, 0) + reach);
        std::vector<double> stations{0};
        for (const Segment& edge : edges) {
            const auto part = clipped(frame_.local(edge), window);
            if (!part) continue;
            edges_.push_back(*part);
            stations.insert(stations.end(), {part->from.x(), part->to.x()});
        }
        std::ranges::sort(stations);
        double done = 0;
        for (const double x : stations) {
            if (x < done + kThinnestSlice || x > length_ - kThinnestSlice) continue;
            slices.push_back(sliceOf(done, x));
            done = x;
        }
        slices.push_back(sliceOf(done, length_));
    }

    std::vector<Slice> slices;

    [[nodiscard]] Point world(double x, double y) const { return frame_.world({x, y}); }

    /// Whether the wall is one that runs along the line, and not one that is met end on.
    [[nodiscard]] bool isPierceable(const Slice& slice, double right, double left) const {
        constexpr double kAnyWall = 1;
        if (left - right > kThickestWall + 1e-6 || (!runsAlong(slice.left) && !runsAlong(slice.right)))
            return false;
        const Point inside(slice.middle(), (left + right) / 2);
        return left - right <= kAnyWall || solidRun(inside, -1) + solidRun(inside, 1) >= left - right;
    }

    /// Past how many of the line's ends the wall goes on, at this height.
    [[nodiscard]] int endsInWall(double y) const {
        const auto goesOn = [&](double x, double way) {
            return !floor_.contains(world(x, y)) && solidRun({x, y}, way) >= kWallRun;
        };
        return (goesOn(-kOverlap, -1) ? 1 : 0) + (goesOn(length_ + kOverlap, 1) ? 1 : 0);
    }

    /// Of the slices that open, each up to its faces or, where it lacks one, to the height `mouth`.
    [[nodiscard]] Reveal reveal(double mouth = 0) const {
        Reveal reveal;
        for (std::size_t i = 0; i < slices.size(); ++i) {
            const Slice& slice = slices[i];
            if (!slice.opens) continue;
            const auto isFree = [&](std::size_t k) {
                return k < slices.size() && (slices[k].opens || !slices[k].buried);
            };
            const double from = slice.from - (isFree(i - 1) ? kOverlap : 0);
            const double to = slice.to + (isFree(i + 1) ? kOverlap : 0);
            const auto left = [&](double x) {
                return slice.left ? heightAt(*slice.left, x) + kOverlap : mouth;
            };
            const auto right = [&](double x) {
                return slice.right ? heightAt(*slice.right, x) - kOverlap : mouth;
            };
            reveal.cut.push_back({{world(from, right(from)), world(to, right(to)), world(to, left(to)),
                                   world(from, left(from))}});
            reveal.left = std::max(reveal.left, left(slice.middle()) - kOverlap);
            reveal.right = std::max(reveal.right, -right(slice.middle()) - kOverlap);
            reveal.passable = reveal.walled += slice.to - slice.from;
        }
        return reveal;
    }

private:
    [[nodiscard]] Slice sliceOf(double from, double to) const {
        Slice slice{from, to};
        const double x = slice.middle();
        std::vector<Segment> across;
        for (const Segment& edge : edges_) {
            if ((edge.from.x() > x) != (edge.to.x() > x)) across.push_back(edge);
        }
        std::ranges::sort(across, {}, [x](const Segment& edge) { return heightAt(edge, x); });
        if (across.empty()) slice.buried = slice.touches = !floor_.contains(world(x, 0));

        // The floor lies on an edge's left, and so above those that run forward.
        double nearest = kSnap;
        for (std::size_t i = 0; i <= across.size() && !across.empty(); ++i) {
            const bool wall = i < across.size() ? across[i].to.x() > x : across[i - 1].to.x() <= x;
            Slice between{from, to, false, true};
            if (i > 0) between.right = across[i - 1];
            if (i < across.size()) between.left = across[i];
            const double away = std::max(between.rightHeight(), -between.leftHeight());
            if (!wall || away > nearest) continue;
            nearest = away;
            slice = between;
            slice.buried = away < -kSnap;
        }
        return slice;
    }

    /// How far the wall goes on from a point in it, along the line or against it.
    [[nodiscard]] double solidRun(const Point& from, double way) const {
        double run = kThickestWall;
        for (const Segment& edge : edges_) {
            if ((edge.from.y() > from.y()) == (edge.to.y() > from.y())) continue;
            const double x = pointAt(edge, (from.y() - edge.from.y()) / (edge.to.y() - edge.from.y())).x();
            if (way * (x - from.x()) > 0) run = std::min(run, way * (x - from.x()));
        }
        return run;
    }

    LineFrame frame_;
    double length_;
    const Locator& floor_;
    std::vector<Segment> edges_;
};

/// For an exit at the mouth of a drawn gap that is narrower than its line.
Reveal widenedGap(Section& section) {
    const Slice gap = *std::ranges::find(section.slices, false, &Slice::buried);
    const bool onLeft = gap.leftHeight() <= kSnap;
    const double inward = onLeft ? 1 : -1;
    double mouth = inward * kSnap;
    double depth = 0;
    for (Slice& slice : section.slices) {
        const auto& face = onLeft ? slice.left : slice.right;
        const bool floorBeyond = (onLeft ? slice.right : slice.left).has_value();
        if (!slice.buried) {
            if (!face || floorBeyond || std::abs(heightAt(*face, slice.middle())) > kSnap) return {};
            for (const double x : {slice.from, slice.to})
                mouth = inward * std::min(inward * mouth, inward * heightAt(*face, x));
            slice.opens = true;
        } else if (face && !floorBeyond) {
            const double height = heightAt(*face, slice.middle());
            slice.opens = section.isPierceable(slice, std::min(0.0, height), std::max(0.0, height));
            if (slice.opens && (depth == 0 || std::abs(height) < std::abs(depth))) depth = height;
        }
    }
    if (depth == 0 || section.endsInWall(depth / 2) < 2) return {};
    Reveal reveal = section.reveal(mouth);
    reveal.widens = true;
    return reveal;
}

double perimeter(const Region& region) {
    double sum = 0;
    for (const Segment& edge : edges(region)) sum += length(edge);
    return sum;
}

/// Part by part, since the time of one offset grows with the square of its parts, and each shut room is one.
Region withoutSlivers(const Region& floor) {
    Region parts;
    for (const Polygon& part : floor)
        std::ranges::move(Shape(Region{part}).offset(-kThinnestSlice).offset(kThinnestSlice).region(),
                          std::back_inserter(parts));
    return Shape(parts).canonical().region();
}

Region withoutObstacles(const Shape& outline, const Scenario& scenario) {
    Region obstacles;
    for (const Region& obstacle : scenario.obstacles)
        obstacles.insert(obstacles.end(), obstacle.begin(), obstacle.end());
    return outline.minus(Shape(obstacles)).canonical().region();
}

}  // namespace

Shape outlineOf(const Scenario& scenario) {
    const auto& room = scenario.room;
    return Shape(room ? rectangle({Point::Zero(), Point(room->width, room->height)}) : scenario.walkable);
}

SolidWalls::SolidWalls(const Scenario& scenario)
    : outline_(outlineOf(scenario)), floor_(withoutObstacles(outline_, scenario)) {}

std::vector<Segment> SolidWalls::Faces::edgesRound(const Segment& line) const {
    return grid.near(bounds(line, 1.5 * (kThickestWall + kSnap)), edges);
}

const SolidWalls::Faces& SolidWalls::faces() const {
    if (faces_) return *faces_;
    const Region smooth = withoutSlivers(floor_);
    const Region& floor = perimeter(smooth) < perimeter(floor_) - kThinnestSlice ? smooth : floor_;
    return faces_.emplace(floor, edges(floor), Locator(Shape(floor)));
}

bool SolidWalls::bordersFloor(const Segment& line) const {
    const Locator& floor = onFloor_ ? *onFloor_ : onFloor_.emplace(Shape(floor_));
    const int samples = static_cast<int>(std::min(1000.0, 1 + length(line) / 0.02));
    return std::ranges::any_of(std::array{kSnap, -kSnap}, [&](double aside) {
        return std::ranges::all_of(std::views::iota(0, samples), [&](int i) {
            return floor.contains(pointAt(line, (i + 0.5) / samples) + aside * leftNormal(direction(line)));
        });
    });
}

bool SolidWalls::isInOutline(const Point& point, double tolerance) const {
    const Locator& outline = inOutline_ ? *inOutline_ : inOutline_.emplace(outline_);
    return (outline.nearest(point) - point).norm() <= tolerance;
}

Reveal SolidWalls::revealOfDoor(const Segment& line) const {
    if (!(length(line) > kThinnestSlice)) return {};
    Section section(line, faces().edgesRound(line), faces().onFloor);
    double free = 0;
    for (Slice& slice : section.slices) {
        slice.opens = slice.touches && section.isPierceable(slice, slice.rightHeight(), slice.leftHeight());
        slice.buried = slice.touches;
        if (!slice.touches) free += slice.to - slice.from;
    }
    Reveal reveal = section.reveal();
    reveal.passable += free;
    return reveal;
}

Reveal SolidWalls::revealOfExit(const Segment& line) const {
    if (!(length(line) > kThinnestSlice) || bordersFloor(line)) return {};
    Section section(line, faces().edgesRound(line), faces().onFloor);
    if (!std::ranges::all_of(section.slices, &Slice::buried)) return widenedGap(section);

    // Beyond the outline there is no wall, and an exit there is misplaced.
    bool inWall = false;
    for (Slice& slice : section.slices) {
        const double x = slice.middle();
        if (!isInOutline(section.world(x, 0), kSnap)) continue;
        for (std::optional<Segment>* face : {&slice.left, &slice.right}) {
            const double height = *face ? heightAt(**face, x) : 0;
            if (!isInOutline(section.world(x, height / 2), kSnap / 2) ||
                !isInOutline(section.world(x, height - std::copysign(kOverlap, height)), 1e-6))
                face->reset();
        }
        const double left = slice.left ? slice.leftHeight() : 0;
        const double right = slice.right ? slice.rightHeight() : 0;
        slice.opens = section.isPierceable(slice, right, left);
        inWall = inWall || (slice.opens && section.endsInWall((left + right) / 2) > 0);
    }
    return inWall ? section.reveal() : Reveal();
}

Region SolidWalls::openedBy(const std::vector<Exit>& exits, const std::vector<Door>& doors) const {
    Region cuts;
    const auto cut = [&](Reveal reveal) { std::ranges::move(reveal.cut, std::back_inserter(cuts)); };
    for (const Exit& exit : exits) {
        if (const auto* line = std::get_if<Segment>(&exit.shape)) cut(revealOfExit(*line));
    }
    for (const Door& door : doors) cut(revealOfDoor(door.line));
    return opened(cuts);
}

Region SolidWalls::opened(const Region& cuts) const {
    if (cuts.empty()) return floor_;
    Region all = faces().floor;
    all.insert(all.end(), cuts.begin(), cuts.end());
    Region floor = Shape(all).canonical().region();
    // Cutting through a ragged wall leaves crumbs of it in the opening.
    const Locator opening{Shape(cuts)};
    for (Polygon& part : floor) {
        std::erase_if(part.holes, [&](const Ring& hole) {
            const Region crumb{{hole}};
            return area(crumb) < kLargestCrumb && opening.meets(Shape(crumb).grown(kOverlap));
        });
    }
    return floor;
}

}  // namespace throng::detail
