#include "core/import/building/layout.hpp"

#include <algorithm>

#include "core/import/building/gaps.hpp"
#include "core/import/building/pockets.hpp"
#include "core/scenario/limits.hpp"

namespace throng::imports {
namespace {

using detail::Shape;

/// Takes out the steps that rounding leaves where a plug meets its wall.
constexpr double kRoundingStep = 2e-4;

std::vector<Box> boundsOfEach(const Region& parts) {
    std::vector<Box> boxes;
    for (const Polygon& part : parts) boxes.push_back(bounds({part}));
    return boxes;
}

bool hasSign(const Opening& opening) {
    return opening.sign == Sign::Door || opening.sign == Sign::Window;
}

std::vector<Gap> gapsIn(const Region& walls, const Marks& marks) {
    std::vector<Gap> gaps = possibleGaps(walls, WallFaces(walls));
    for (Gap& gap : gaps) gap.opening.sign = marks.signIn(gap.opening);
    return withoutRivals(std::move(gaps));
}

Region plugsOf(const std::vector<Gap>& gaps) {
    Region plugs;
    for (const Gap& gap : gaps) plugs.insert(plugs.end(), gap.opening.plug.begin(), gap.opening.plug.end());
    return plugs;
}

Region plugged(const Region& walls, const std::vector<Gap>& gaps) {
    return Shape(walls).united(Shape(plugsOf(gaps))).simplified(kRoundingStep).region();
}

/// Others are voids in a wall.
bool holdsAPerson(const Polygon& part) {
    return area({part}) > 0.1 && !Shape(Region{part}).offset(-kBodyWidth / 2).region().empty();
}

Region spacesIn(const Shape& ground) {
    Region spaces = ground.region();
    std::erase_if(spaces, std::not_fn(holdsAPerson));
    return spaces;
}

bool isUnderExit(const Opening& opening, const std::vector<Segment>& exits) {
    return std::ranges::any_of(exits,
                               [&](const Segment& exit) { return opening.coincides(exit, detail::kOnWall); });
}

/// Whether a gap with these spaces on its sides is to be shut, as a door, a window or a slit.
bool shutsInside(const Gap& gap, std::optional<std::size_t> left, std::optional<std::size_t> right) {
    const Opening& opening = gap.opening;
    if (!left || !right) return opening.width() < kBodyWidth || opening.sign == Sign::Window;
    if (opening.sign == Sign::Window) return true;
    if (opening.width() < kNarrowestDoor) return opening.width() < kBodyWidth && left != right;
    return opening.sign == Sign::Door || (gap.role == Gap::Role::AnyDoor && left != right);
}

void turn(Opening& opening) {
    std::swap(opening.line.from, opening.line.to);
}

/// Files an opening by what lies on its two sides.
void file(Opening opening, const detail::Locator& outline, const PartFinder& spaces, Layout& layout) {
    if (!outline.contains(opening.doorstep(1))) turn(opening);
    const bool reached = spaces.at(opening.doorstep(1)).has_value();
    const bool wide = opening.width() >= kNarrowestDoor - 1e-6;
    if (!outline.contains(opening.doorstep(-1))) {
        const bool door = reached && wide && opening.sign != Sign::Window && opening.sign != Sign::Glazing;
        (door ? layout.outerDoors : layout.windows).push_back(std::move(opening));
    } else if (opening.sign == Sign::Window) {
        ++layout.innerWindows;
    } else if (!wide) {
        layout.slits.push_back(opening.line);
    } else if (reached && spaces.at(opening.doorstep(-1))) {
        layout.doors.push_back(std::move(opening));
    }
}

void fileAll(std::vector<Opening> openings, const Region& solid, Marks& marks, Layout& layout) {
    marks.releaseAll();
    for (Opening& opening : openings) marks.claim(opening);
    for (Opening& door : marks.doorsOn(WallFaces(solid))) {
        const auto repeats = [&](const Opening& other) {
            return other.sign != Sign::Window && other.coincides(door.line, door.thickness / 2);
        };
        if (std::ranges::none_of(openings, repeats)) openings.push_back(std::move(door));
    }
    std::ranges::stable_sort(openings, {}, [](const Opening& opening) {
        return std::pair(std::lround(opening.middle().x() * 100), std::lround(opening.middle().y() * 100));
    });
    const detail::Locator outline{Shape(layout.outline)};
    const PartFinder spaces(layout.spaces);
    for (Opening& opening : openings) file(std::move(opening), outline, spaces, layout);
}

class Encloser {
public:
    Encloser(const Region& walls, const Marks& marks) : walls_(walls), gaps_(gapsIn(walls, marks)) {
        dropWideGapsInside();
        const Region shut = plugged(walls_, gaps_);
        const Shape envelope(withoutHoles(shut));
        std::vector<Point> doorsteps;
        for (const Gap& gap : gaps_) {
            if (gap.opening.sign == Sign::Window || gap.opening.width() < kNarrowestDoor) continue;
            for (const int side : {1, -1}) doorsteps.push_back(gap.opening.doorstep(side));
        }
        const detail::Locator inside(envelope);
        std::erase_if(doorsteps, [&](const Point& step) { return inside.contains(step); });
        pockets_ = pocketsOf(envelope.region(), area(spacesIn(envelope.minus(Shape(shut)))), doorsteps);
    }

    Layout layout(Marks& marks, const std::vector<Segment>& exits) {
        Layout layout = shapeOfAll();
        // Once a gap is left open, the spaces on its sides are one, which may leave another gap within a
        // space.
        while (dropIdleGaps(layout, exits)) layout = shapeOfAll();
        std::vector<Opening> openings;
        openings.reserve(gaps_.size() + pockets_.mouths.size());
        for (const Gap& gap : gaps_) openings.push_back(gap.opening);
        for (const Segment& mouth : pockets_.mouths) {
            Opening opening{.line = mouth, .thickness = 2 * kBodyWidth};
            opening.sign = marks.signIn(opening);
            opening.thickness = 0;
            openings.push_back(opening);
        }
        fileAll(std::move(openings), layout.walls, marks, layout);
        return layout;
    }

private:
    void dropWideGapsInside() {
        const auto isWide = [](const Gap& gap) {
            return gap.role != Gap::Role::AnyDoor && !hasSign(gap.opening);
        };
        std::vector<Gap> narrow = gaps_;
        if (std::erase_if(narrow, isWide) == 0) return;
        const detail::Locator inside{Shape(withoutHoles(plugged(walls_, narrow)))};
        std::erase_if(gaps_,
                      [&](const Gap& gap) { return isWide(gap) && inside.contains(gap.opening.middle()); });
    }

    [[nodiscard]] Layout shapeOfAll() const {
        const Region shut = plugged(walls_, gaps_);
        const Shape solid(shut);
        Layout layout;
        Region voids;
        const Shape envelope(withoutHoles(Shape(withoutHoles(shut)).united(Shape(pockets_.area)).region()));
        for (const Polygon& part : envelope.minus(solid).region())
            (holdsAPerson(part) ? layout.spaces : voids).push_back(part);
        const Region parts = envelope.region();
        const PartFinder finder(parts);
        std::vector<bool> inhabited(parts.size());
        for (const Polygon& space : layout.spaces) {
            if (const auto part = finder.at(Shape(Region{space}).innerPoint())) inhabited[*part] = true;
        }
        for (std::size_t i = 0; i < parts.size(); ++i) {
            if (inhabited[i]) layout.outline.push_back(parts[i]);
        }
        for (const Polygon& wall : solid.united(Shape(voids)).region()) {
            const auto part = finder.at(Shape(Region{wall}).innerPoint());
            if (part && inhabited[*part]) layout.walls.push_back(wall);
        }
        return layout;
    }

    bool dropIdleGaps(const Layout& layout, const std::vector<Segment>& exits) {
        const detail::Locator outline{Shape(layout.outline)};
        const PartFinder spaces(layout.spaces);
        return std::erase_if(gaps_, [&](const Gap& gap) {
                   const Point left = gap.opening.doorstep(1);
                   const Point right = gap.opening.doorstep(-1);
                   if (!outline.contains(left) || !outline.contains(right))
                       return outline.contains(left) == outline.contains(right);
                   return isUnderExit(gap.opening, exits) ||
                          !shutsInside(gap, spaces.at(left), spaces.at(right));
               }) > 0;
    }

    const Region& walls_;
    std::vector<Gap> gaps_;
    Pockets pockets_;
};

}  // namespace

PartFinder::PartFinder(const Region& parts) : index_(boundsOfEach(parts)) {
    for (const Polygon& part : parts) edges_.push_back(detail::edges({part}));
}

std::optional<std::size_t> PartFinder::at(const Point& point) const {
    for (const std::size_t i : index_.meeting({point, point})) {
        if (detail::encloses(edges_[i], point)) return i;
    }
    return {};
}

Segment onOuterFace(const Opening& opening) {
    const Point out = -opening.normal() * opening.thickness / 2;
    return {opening.line.from + out, opening.line.to + out};
}

Layout layoutWithin(const Region& walls, Marks& marks, const std::vector<Segment>& exits) {
    return Encloser(walls, marks).layout(marks, exits);
}

Layout layoutOn(const Region& walkable, const Region& obstacles, Marks& marks,
                const std::vector<Segment>& exits) {
    const Shape floor = Shape(walkable).minus(Shape(obstacles));
    const Box box = bounds(walkable);
    const Shape frame(rectangle(detail::bounds({box.min(), box.max()}, 3 * detail::kThickestWall)));
    const Region solid = frame.minus(floor).simplified(kRoundingStep).region();
    std::vector<Gap> gaps = gapsIn(solid, marks);
    std::erase_if(gaps, [&](const Gap& gap) {
        const Opening& opening = gap.opening;
        return opening.width() < kNarrowestDoor || opening.sign == Sign::Window ||
               isUnderExit(opening, exits) || (gap.role != Gap::Role::AnyDoor && opening.sign != Sign::Door);
    });
    Layout layout;
    for (bool changed = true; changed;) {
        layout.walls = plugsOf(gaps);
        layout.spaces = spacesIn(floor.minus(Shape(layout.walls).offset(kRoundingStep)));
        const PartFinder spaces(layout.spaces);
        changed = std::erase_if(gaps, [&](const Gap& gap) {
                      return !shutsInside(gap, spaces.at(gap.opening.doorstep(1)),
                                          spaces.at(gap.opening.doorstep(-1)));
                  }) > 0;
    }
    std::vector<Opening> openings;
    openings.reserve(gaps.size());
    for (const Gap& gap : gaps) openings.push_back(gap.opening);
    // Between two parts of a floor lies a wall, though it is outside both.
    layout.outline = Shape(walkable).offset(kBodyWidth).offset(-kBodyWidth).united(Shape(walkable)).region();
    fileAll(std::move(openings), solid, marks, layout);
    return layout;
}

}  // namespace throng::imports
