#include "core/navigation/plan.hpp"

#include <cmath>
#include <format>
#include <numbers>
#include <tuple>
#include <utility>

#include "core/assertion.hpp"
#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "core/navigation/clear_width.hpp"
#include "core/navigation/doorways.hpp"
#include "core/scenario/levels.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/solid_walls.hpp"

namespace throng::detail {
namespace {

constexpr double kSnap = kOnWall + 1e-6;
constexpr double kNegligible = 1e-3;

/// The part of a boundary edge that an exit opens, in metres from the edge's start.
struct Cut {
    std::size_t edge = 0;
    double from = 0;
    double to = 0;
    int exit = 0;
};

Segment stretchOf(const Segment& edge, double from, double to) {
    return {edge.from + from * direction(edge), edge.from + to * direction(edge)};
}

double totalLength(const std::vector<Segment>& segments) {
    double sum = 0;
    for (const Segment& segment : segments) sum += length(segment);
    return sum;
}

class PlanMaker {
public:
    PlanMaker(const Scenario& scenario, const SolidWalls& walls, const Region& floor,
              const std::optional<Site>& site)
        : scenario_(scenario),
          walls_(walls),
          exits_(exitsOf(scenario)),
          plan_(emptyPlan(scenario, floor, site)),
          edges_(edges(plan_.floor)),
          floor_(plan_.floor),
          unobstructed_(Shape(plan_.unobstructed)) {
        plan_.rooms = translated(site ? withoutFootprints(walls.floor(), site->footprints) : walls.floor(),
                                 -plan_.origin);
        plan_.terrain = Terrain(scenario.zones, plan_.origin);
        plan_.exitAreas.resize(exits_.size());
        plan_.exitWidths.resize(exits_.size());
        plan_.hasDoorsThatShut =
            std::ranges::any_of(exits_, [](const Exit& exit) { return exit.closesAt.has_value(); }) ||
            std::ranges::any_of(scenario.doors, [](const Door& door) {
                return door.closesAt || door.opensAt || door.oneWay;
            });
        reveals_.resize(exits_.size());
        for (std::size_t i = 0; site && i < site->seams.size(); ++i)
            placeSeam(static_cast<int>(exits_.size() + i),
                      {site->seams[i].from - plan_.origin, site->seams[i].to - plan_.origin});
    }

    Plan make() {
        for (int exit = 0; std::cmp_less(exit, exits_.size()); ++exit) {
            if (const auto* line = std::get_if<Segment>(&exits_[exit].shape)) {
                reveals_[exit] = walls_.revealOfExit(*line);
                placeLine(exit, {line->from - plan_.origin, line->to - plan_.origin});
            } else {
                placeArea(exit, translated(std::get<Region>(exits_[exit].shape), -plan_.origin));
            }
        }
        cutWalls();
        placeDoors(scenario_, walls_, plan_, problems_);
        if (!problems_.empty()) throw InputError(std::move(problems_));
        measureExits();
        return std::move(plan_);
    }

private:
    /// The origin ignores obstacles, so that adding one moves nobody's start by a rounding.
    static Plan emptyPlan(const Scenario& scenario, const Region& floor, const std::optional<Site>& site) {
        const Region whole = floorOf({.room = scenario.room, .walkable = scenario.walkable});
        const Point origin = site ? site->origin : Point(bounds(whole).center().array().round());
        return {.origin = origin,
                .floor = translated(floor, -origin),
                .unobstructed = translated(whole, -origin)};
    }

    [[nodiscard]] Problem about(int exit, const std::string& complaint,
                                const std::optional<Point>& point = {}) const {
        return {.place = placeOfExit(scenario_, exit),
                .message = std::format("\"{}\" {}", exits_[exit].name, complaint),
                .point = point};
    }

    [[nodiscard]] std::vector<Cut> cutsAlong(int exit, const Segment& line) const {
        std::vector<Cut> cuts;
        const Box around = bounds(line, 2 * kSnap);
        for (std::size_t i = 0; i < edges_.size(); ++i) {
            const Segment& edge = edges_[i];
            if (!around.intersects(bounds(edge))) continue;
            const Point along = direction(edge);
            if (std::abs(cross(along, direction(line))) > 0.5) continue;
            const double a = std::clamp(along.dot(line.from - edge.from), 0.0, length(edge));
            const double b = std::clamp(along.dot(line.to - edge.from), 0.0, length(edge));
            const Segment part = stretchOf(edge, a, b);
            if (length(part) > kNegligible && distance(line, part.from) <= kSnap &&
                distance(line, part.to) <= kSnap) {
                cuts.push_back({i, std::min(a, b), std::max(a, b), exit});
            }
        }
        return cuts;
    }

    /// Only where an edge runs exactly along it, since the footprint that it bounds was cut out there.
    void placeSeam(int seam, const Segment& line) {
        constexpr double kExact = 1e-4;
        for (Cut cut : cutsAlong(seam, line)) {
            const Segment& edge = edges_[cut.edge];
            const Segment part = stretchOf(edge, cut.from, cut.to);
            if (direction(edge).dot(direction(line)) < 0 ||
                distance(line, part.from) + distance(line, part.to) > kExact)
                continue;
            if (cut.from < kExact) cut.from = 0;
            if (cut.to > length(edge) - kExact) cut.to = length(edge);
            cuts_.push_back(cut);
        }
    }

    void refuseOverlap(int later, int earlier) {
        const auto isExit = [&](int portal) {
            return portal != kNoExit && std::cmp_less(portal, exits_.size());
        };
        if (isExit(later) && isExit(earlier)) {
            problems_.push_back(about(later, std::format("overlaps the exit \"{}\"", exits_[earlier].name)));
        } else if (isExit(later) || isExit(earlier)) {
            problems_.push_back(about(isExit(later) ? later : earlier,
                                      "lies on the line of a stair; leave some floor between the two"));
        }
    }

    /// Without the parts and holes that lie elsewhere, each of which would cost time.
    [[nodiscard]] Shape floorNear(const Box& box) const {
        const auto isNear = [&](const Ring& ring) {
            Box extent;
            for (const Point& corner : ring) extent.extend(corner);
            return extent.intersects(box);
        };
        Region near;
        for (const Polygon& part : plan_.floor) {
            if (isNear(part.outline))
                std::ranges::copy_if(part.holes, std::back_inserter(near.emplace_back(part.outline).holes),
                                     isNear);
        }
        return Shape(near);
    }

    void refuseOutside(int exit, const Segment& line) {
        const Point middle = pointAt(line, 0.5);
        const Point wall = Locator(floor_).nearest(middle);
        problems_.push_back(
            about(exit,
                  std::format("lies {:.2f} m outside the walkable area; the nearest wall point is {}",
                              distance(line, wall), describe(wall + plan_.origin)),
                  Point(wall + plan_.origin)));
    }

    void placeLine(int exit, const Segment& line) {
        const Shape drawn(std::vector{line});
        const std::vector<Cut> cuts = cutsAlong(exit, line);
        std::vector<Segment> opened;
        opened.reserve(cuts.size());
        for (const Cut& cut : cuts) opened.push_back(stretchOf(edges_[cut.edge], cut.from, cut.to));

        // A line through a doorway may overshoot each jamb by the snapping distance and stay a line.
        const bool onWall = std::ranges::any_of(opened, [](const Segment& s) { return length(s) > kSnap; }) ||
                            totalLength(opened) > 4 * kSnap;
        const Shape onFloor = drawn.intersected(floorNear(bounds(line, kSnap)));
        if (onWall) {
            placeOpening(exit, line, cuts, onFloor.minus(Shape(opened).grown(1.5 * kSnap)).segments());
            return;
        }
        const std::vector<Segment> pieces = onFloor.segments();
        if (totalLength(pieces) < kNegligible) {
            refuseOutside(exit, line);
            return;
        }
        for (const Segment& piece : pieces) plan_.thresholds.push_back({piece, exit, Threshold::Kind::Line});
    }

    void placeOpening(int exit, const Segment& line, const std::vector<Cut>& cuts,
                      const std::vector<Segment>& acrossFloor) {
        if (totalLength(acrossFloor) > kSnap) {
            problems_.push_back(
                about(exit,
                      std::format("lies partly on a wall and partly across the floor, near {}; "
                                  "end it at the door's edges",
                                  describe(acrossFloor.front().from + plan_.origin)),
                      Point(acrossFloor.front().from + plan_.origin)));
            return;
        }
        for (const Point& end : {line.from, line.to}) {
            const Point wall = unobstructed_.nearest(end);
            if ((wall - end).norm() > std::numbers::sqrt2 * kSnap && !reveals_[exit].widens) {
                problems_.push_back(
                    about(exit,
                          std::format("runs {:.2f} m past the end of its wall, which is at {}",
                                      (wall - end).norm(), describe(wall + plan_.origin)),
                          Point(wall + plan_.origin)));
                return;
            }
        }
        cuts_.insert(cuts_.end(), cuts.begin(), cuts.end());
    }

    void warn(int exit, const std::string& complaint) {
        plan_.warnings.emplace_back(about(exit, complaint)).kind = Problem::Kind::Doubtful;
    }

    void measureExits() {
        std::vector<double> usable(exits_.size());
        for (const Threshold& threshold : plan_.thresholds) {
            if (std::cmp_less(threshold.exit, usable.size()))
                usable[threshold.exit] += length(threshold.segment);
        }
        for (int exit = 0; std::cmp_less(exit, exits_.size()); ++exit) {
            const auto* drawn = std::get_if<Segment>(&exits_[exit].shape);
            if (drawn == nullptr) continue;
            const Segment line{drawn->from - plan_.origin, drawn->to - plan_.origin};
            const Reveal& reveal = reveals_[exit];
            const double width =
                std::min(usable[exit], clearWidth(line, wallsBeside(exit, line), reveal.left, reveal.right));
            plan_.exitWidths[exit] = width;
            if (reveal.widens)
                warn(exit, "is wider than the gap that is drawn for it, and opens the wall beside that");
            if (usable[exit] < length(line) - 2 * kSnap) {
                warn(exit, std::format("is drawn {:.2f} m long, but only {:.2f} m of it touch the floor",
                                       length(line), usable[exit]));
            } else if (const auto narrowing = narrowingOf(line, width)) {
                warn(exit, *narrowing);
            }
        }
    }

    /// Not those that lie beyond an opening, such as the far face of its wall.
    [[nodiscard]] std::vector<Segment> wallsBeside(int exit, const Segment& line) const {
        const auto own = std::ranges::find(plan_.thresholds, exit, &Threshold::exit);
        const bool opening = own != plan_.thresholds.end() && own->kind == Threshold::Kind::Opening;
        const Box around = bounds(line, 2 * kThickestWall);
        std::vector<Segment> walls;
        for (const auto& [wall, opened] : plan_.walls) {
            if (opened != kNoExit || !around.intersects(bounds(wall))) continue;
            if (!opening || std::max(side(own->segment, wall.from), side(own->segment, wall.to)) > -1e-6)
                walls.push_back(wall);
        }
        return walls;
    }

    void placeArea(int exit, const Region& drawn) {
        const Shape shape = Shape(drawn).canonical();
        plan_.exitAreas[exit] = shape.intersected(floor_).region();
        if (plan_.exitAreas[exit].empty()) {
            problems_.push_back(
                about(exit, "does not overlap the floor; for a door in a wall, give a \"line\""));
            return;
        }
        for (const Segment& edge : edges(shape.region())) {
            for (Segment piece : Shape(std::vector{edge}).intersected(floor_).segments()) {
                if (direction(piece).dot(direction(edge)) > 0) std::swap(piece.from, piece.to);
                plan_.thresholds.push_back({piece, exit, Threshold::Kind::AreaEdge});
            }
        }
    }

    void cutWalls() {
        std::ranges::sort(cuts_, {}, [](const Cut& cut) { return std::tuple(cut.edge, cut.from, cut.exit); });
        auto cut = cuts_.begin();
        for (std::size_t i = 0; i < edges_.size(); ++i) {
            const Segment& edge = edges_[i];
            double done = 0;
            const auto addUpTo = [&](double end, int exit) {
                if (end - done < 1e-9) return;
                Segment stretch = stretchOf(edge, done, end);
                if (end == length(edge)) stretch.to = edge.to;  // exactly, so that no ray slips between walls
                plan_.walls.push_back({stretch, exit});
                if (exit != kNoExit) plan_.thresholds.push_back({stretch, exit, Threshold::Kind::Opening});
                done = end;
            };
            for (; cut != cuts_.end() && cut->edge == i; ++cut) {
                if (cut->from < done - kNegligible) refuseOverlap(cut->exit, plan_.walls.back().exit);
                addUpTo(cut->from, kNoExit);
                addUpTo(cut->to, cut->exit);
            }
            addUpTo(length(edge), kNoExit);
        }
    }

    const Scenario& scenario_;
    const SolidWalls& walls_;
    std::vector<Exit> exits_;
    Plan plan_;
    std::vector<Segment> edges_;
    Shape floor_;
    Locator unobstructed_;
    std::vector<Reveal> reveals_;  ///< by exit
    std::vector<Cut> cuts_;
    std::vector<Problem> problems_;
};

}  // namespace

Plan makePlan(const Scenario& scenario, const std::optional<Site>& site) {
    THRONG_ASSERT(scenario.levels.empty());
    const SolidWalls walls(scenario);
    Region floor = walls.openedBy(scenario.exits, scenario.doors);
    if (site) floor = withoutFootprints(floor, site->footprints);
    if (floor.empty())
        throw InputError("obstacles",
                         site ? "they and the stairs cover all of the floor" : "they cover all of the floor");
    return PlanMaker(scenario, walls, floor, site).make();
}

std::string placeOfExit(const Scenario& scenario, int exit) {
    if (scenario.room) return "room.exit_width";
    const bool line = std::holds_alternative<Segment>(scenario.exits[exit].shape);
    return std::format("exits[{}].{}", exit, line ? "line" : "area");
}

}  // namespace throng::detail
