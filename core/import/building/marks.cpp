#include "core/import/building/marks.hpp"

#include <algorithm>
#include <map>

#include "core/import/building/linework.hpp"

namespace throng::imports {
namespace {

using Kind = Mark::Kind;

/// How far off its wall a symbol may be drawn.
constexpr double kSymbolReach = 0.15;
constexpr double kDeepestReveal = 0.85;

std::vector<Box> extentsOf(const std::vector<Mark>& marks) {
    std::vector<Box> boxes;
    boxes.reserve(marks.size());
    for (const Mark& mark : marks) boxes.push_back(mark.extent());
    return boxes;
}

/// How much of the opening's width a line covers, if it runs along it.
double coverOf(const Segment& line, const Opening& opening, double reach) {
    const Point from = opening.local(line.from);
    const Point to = opening.local(line.to);
    const double half = opening.width() / 2;
    if (std::max(std::abs(from.y()), std::abs(to.y())) > opening.thickness / 2 + reach) return 0;
    return std::abs(std::clamp(to.x(), -half, half) - std::clamp(from.x(), -half, half));
}

bool swingsIn(const Mark& mark, const Opening& opening) {
    return std::ranges::any_of(mark.swings, [&](const Arc& swing) {
        const double leaf = (swing.from - swing.centre).norm();
        return std::max(coverOf({swing.centre, swing.from}, opening, kSymbolReach),
                        coverOf({swing.centre, swing.to}, opening, kSymbolReach)) > 0.75 * leaf &&
               leaf > opening.width() / 5;
    });
}

bool touches(const Mark& mark, const Opening& opening) {
    const Point half(opening.width() / 2 + 0.01, opening.thickness / 2 + 0.05);
    const Box box(-half, half);
    if (mark.point) return box.exteriorDistance(opening.local(*mark.point)) < kSymbolReach;
    return std::ranges::any_of(mark.strokes, [&](const Segment& line) {
        return box.contains(opening.local(detail::closestPoint(line, opening.middle())));
    });
}

/// A stretch of an opening, in metres from its middle.
using Span = Eigen::AlignedBox1d;

Span spanOf(const Segment& line, const Opening& opening) {
    Span span(opening.local(line.from).head<1>());
    span.extend(opening.local(line.to).head<1>());
    const Eigen::Matrix<double, 1, 1> half(opening.width() / 2);
    return span.intersection(Span(-half, half));
}

/// Where the leaves are when shut.
std::vector<Span> leavesOf(const Mark& mark, const Opening& opening) {
    std::vector<Span> leaves;
    for (const Arc& swing : mark.kind == Kind::Window ? std::vector<Arc>() : mark.swings) {
        for (const Segment& radius : {Segment{swing.centre, swing.from}, Segment{swing.centre, swing.to}}) {
            if (coverOf(radius, opening, kSymbolReach) > 0.75 * detail::length(radius))
                leaves.push_back(spanOf(radius, opening));
        }
    }
    return leaves;
}

/// Whether glazing or a panel fills more of an opening, beside its leaves, than a frame would.
bool hasFixedPart(const std::vector<const Mark*>& marks, const Opening& opening) {
    constexpr double kWidestFrame = 0.2;
    std::vector<Span> leaves;
    for (const Mark* mark : marks) std::ranges::copy(leavesOf(*mark, opening), std::back_inserter(leaves));
    const bool swings = !leaves.empty();
    std::vector<Span> panels;
    for (const Mark* mark : marks) {
        for (const Segment& line : mark->strokes) {
            if (coverOf(line, opening, 0.1) <= kWidestFrame) continue;
            if (!swings && mark->kind == Kind::Door) leaves.push_back(spanOf(line, opening));
            if (swings || mark->kind == Kind::Window) panels.push_back(spanOf(line, opening));
        }
    }
    return !leaves.empty() && std::ranges::any_of(panels, [&](const Span& panel) {
        return std::ranges::all_of(
            leaves, [&](const Span& leaf) { return panel.intersection(leaf).sizes().x() < 0.1; });
    });
}

/// Lines that run along an opening, by how far across they lie.
class Panes {
public:
    explicit Panes(const Opening& opening) : opening_(opening) {}

    void add(const Mark& mark) {
        for (const Segment& line : mark.strokes) {
            // A line that runs far past the opening is a grid line, a beam or the like.
            const double cover = coverOf(line, opening_, 0.1);
            if (cover > 0.05 && (mark.kind == Kind::Window || detail::length(line) < opening_.width() + 0.5))
                covers_[std::lround(opening_.local(detail::pointAt(line, 0.5)).y() / kStep + 0.3)] += cover;
        }
    }

    [[nodiscard]] double share() const {
        double most = 0;
        for (const auto& [step, cover] : covers_) most = std::max(most, cover / opening_.width());
        return most;
    }

    /// One line on a face is a threshold, and the panels of a sliding door stop short.
    [[nodiscard]] bool glazed() const {
        int lines = 0;
        for (const auto& [step, cover] : covers_) {
            const bool within = std::abs(step * kStep) < opening_.thickness / 2 - 3 * kStep;
            if (cover > 0.8 * opening_.width()) lines += within ? 3 : 1;
        }
        return lines >= 3;
    }

private:
    static constexpr double kStep = 0.005;

    const Opening& opening_;
    std::map<long, double> covers_;
};

/// The door in the wall that a line lies in or beside, and how far off that wall the line is.
std::optional<std::pair<Opening, double>> doorAlong(const Segment& line, const WallFaces& walls,
                                                    double reach) {
    const Point normal = detail::leftNormal(detail::direction(line));
    auto section = walls.sectionAt(detail::pointAt(line, 0.5), normal, reach);
    if (!section || !walls.sectionAt(detail::pointAt(line, 0.25), normal, reach) ||
        !walls.sectionAt(detail::pointAt(line, 0.75), normal, reach))
        return {};
    const double off = std::max({section->from, -section->to, 0.0});
    if (std::isinf(section->from)) section->from = section->to;
    if (std::isinf(section->to)) section->to = section->from;
    const Point shift = normal * (section->from + section->to) / 2;
    return std::pair(
        Opening{{line.from + shift, line.to + shift}, section->to - section->from, {}, Sign::Door}, off);
}

bool touchesWall(const Point& point, const WallFaces& walls) {
    constexpr double kFrame = 0.08;
    return std::ranges::any_of(walls.near(detail::bounds({point, point}, kFrame)),
                               [&](const Segment& face) { return detail::distance(face, point) <= kFrame; });
}

/// Of an arc's two radii, one is the open leaf and the other lies in the wall.
std::optional<Opening> doorOfSwing(const Mark& mark, const Arc& swing, const WallFaces& walls) {
    std::vector<std::pair<Opening, double>> doors;
    bool leaves = false;
    for (const Point& tip : {swing.from, swing.to}) {
        const Segment radius{swing.centre, tip};
        const bool leaf = std::ranges::any_of(mark.strokes, [&](const Segment& line) {
            return detail::distance(line, detail::pointAt(radius, 0.5)) < 0.02;
        });
        leaves = leaves || leaf;
        // Between two jambs, the wall may be no more than a threshold's line on its other face.
        const bool spansJambs = touchesWall(radius.from, walls) && touchesWall(radius.to, walls);
        if (auto door = doorAlong(radius, walls, spansJambs ? kDeepestReveal : kSymbolReach))
            doors.emplace_back(door->first, door->second + (leaf ? 1 : 0));
    }
    // A shower tray or a corner shelf has an arc too.
    if (doors.empty() ||
        (mark.kind == Kind::Unknown && (doors.size() > 1 || !leaves || doors[0].second >= 1)))
        return {};
    return std::ranges::min(doors, {}, &std::pair<Opening, double>::second).first;
}

/// The longest stretch of a wall that the symbol lies along.
std::optional<Opening> doorOfSymbol(const Mark& mark, const WallFaces& walls) {
    constexpr double kPointReach = 0.5;
    const Box extent = mark.extent();
    std::vector<Segment> faces = walls.near(detail::bounds({extent.min(), extent.max()}, 1));
    std::ranges::stable_sort(faces, {},
                             [&](const Segment& face) { return detail::distance(face, extent.center()); });
    std::optional<Opening> best;
    for (const Segment& face : faces) {
        const Point along = detail::direction(face);
        if (mark.point) {
            const Point half = along * mark.width / 2;
            if (auto door = doorAlong({*mark.point - half, *mark.point + half}, walls, kPointReach))
                return door->first;
            continue;
        }
        for (const Segment& line : mark.strokes) {
            if (std::abs(along.dot(detail::direction(line))) < 0.98 ||
                detail::length(line) < kNarrowestDoor - 1e-6 ||
                (best && detail::length(line) <= best->width()))
                continue;
            if (auto door = doorAlong(line, walls, kSymbolReach)) best = door->first;
        }
    }
    return best;
}

/// The leaves of a double door, and the lines of one symbol, make one door.
void addOrMerge(const Opening& door, std::vector<Opening>& doors) {
    for (Opening& other : doors) {
        const Point from = other.local(door.line.from);
        const Point to = other.local(door.line.to);
        const double first = std::min(from.x(), to.x());
        const double last = std::max(from.x(), to.x());
        const double half = other.width() / 2;
        if (std::max(std::abs(from.y()), std::abs(to.y())) > 0.05 || first > half + 0.03 ||
            last < -half - 0.03)
            continue;
        const Point along = detail::direction(other.line);
        other.line = {other.middle() + std::min(first, -half) * along,
                      other.middle() + std::max(last, half) * along};
        return;
    }
    doors.push_back(door);
}

}  // namespace

Box Mark::extent() const {
    Box box;
    if (point) box.extend(*point);
    for (const Segment& line : strokes) box.extend(detail::bounds(line));
    for (const Arc& swing : swings) box.extend(swing.centre).extend(swing.from).extend(swing.to);
    return box;
}

Marks::Marks(std::vector<Mark> marks) : marks_(std::move(marks)), index_(extentsOf(marks_)) {}

std::vector<std::size_t> Marks::near(const Opening& opening) const {
    return index_.meeting(detail::bounds(opening.line, opening.thickness / 2 + kSymbolReach));
}

Sign Marks::signIn(const Opening& opening) const {
    std::array<Panes, 4> panes{Panes(opening), Panes(opening), Panes(opening), Panes(opening)};
    const auto of = [&](Kind kind) -> Panes& { return panes.at(static_cast<std::size_t>(kind)); };
    std::vector<const Mark*> nearby;
    for (const std::size_t i : near(opening)) nearby.push_back(&marks_[i]);
    // It is shut then, and its leaves open it again as they would a wall.
    if (hasFixedPart(nearby, opening)) return Sign::Window;
    for (const Mark* one : nearby) {
        const Mark& mark = *one;
        if (mark.kind != Kind::Window && swingsIn(mark, opening)) return Sign::Door;
        if (mark.point && touches(mark, opening))
            return mark.kind == Kind::Window ? Sign::Window : Sign::Door;
        if (mark.swings.empty() || mark.kind == Kind::Window) of(mark.kind).add(mark);
    }
    const double window = of(Kind::Window).share();
    if (of(Kind::Door).share() > 0.3 && of(Kind::Door).share() >= std::min(window, 0.8)) return Sign::Door;
    if (window > 0.5 || of(Kind::Either).glazed()) return Sign::Window;
    if (of(Kind::Either).share() > 0.3) return Sign::Door;
    return of(Kind::Unknown).glazed() ? Sign::Glazing : Sign::None;
}

bool Marks::slidesIn(const Opening& opening) const {
    int leaves = 0;
    for (const std::size_t i : near(opening)) {
        if (swingsIn(marks_[i], opening)) return false;
        for (const Segment& line : marks_[i].strokes) {
            const double share = coverOf(line, opening, 0.1) / opening.width();
            leaves += marks_[i].kind != Kind::Unknown && share > 0.3 && share < 0.7 ? 1 : 0;
        }
    }
    return opening.sign == Sign::Door && leaves > 1;
}

void Marks::claim(Opening& opening) {
    opening.slides = slidesIn(opening);
    for (const std::size_t i : near(opening)) {
        Mark& mark = marks_[i];
        if (opening.sign == Sign::Window && mark.kind != Kind::Window &&
            (mark.kind == Kind::Door || !mark.swings.empty()))
            continue;
        const bool glazing =
            opening.sign == Sign::Glazing && std::ranges::any_of(mark.strokes, [&](const Segment& line) {
                return coverOf(line, opening, 0.1) > 0.05;
            });
        const bool named = mark.kind != Kind::Unknown && touches(mark, opening) &&
                           (mark.swings.empty() || mark.kind == Kind::Window);
        if (!glazing && !named && !swingsIn(mark, opening)) continue;
        mark.used = true;
        opening.entrance = opening.entrance || mark.entrance;
        if (opening.name.empty()) opening.name = mark.name;
    }
}

void Marks::releaseAll() {
    for (Mark& mark : marks_) mark.used = false;
}

bool Marks::isPanel(const Mark& mark) const {
    constexpr double kBeside = 0.4;
    if (mark.point || !mark.swings.empty()) return false;
    const Box extent = mark.extent();
    return std::ranges::any_of(
        index_.meeting(detail::bounds({extent.min(), extent.max()}, kBeside)),
        [&](std::size_t i) { return marks_[i].kind != Kind::Window && !marks_[i].swings.empty(); });
}

std::vector<Opening> Marks::doorsOn(const WallFaces& walls) {
    const bool anyNamed = std::ranges::any_of(marks_, [](const Mark& mark) {
        return mark.kind == Kind::Door || (mark.kind == Kind::Either && !mark.swings.empty());
    });
    std::vector<Opening> doors;
    for (Mark& mark : marks_) {
        if (mark.used || mark.kind == Kind::Window || isPanel(mark) ||
            (mark.kind == Kind::Unknown && anyNamed))
            continue;
        std::vector<std::optional<Opening>> found;
        found.reserve(mark.swings.size() + 1);
        for (const Arc& swing : mark.swings) found.push_back(doorOfSwing(mark, swing, walls));
        if (mark.swings.empty() && mark.kind == Kind::Door) found.push_back(doorOfSymbol(mark, walls));
        for (const std::optional<Opening>& door : found) {
            if (!door || (mark.swings.empty() && !mark.point && signIn(*door) == Sign::Window)) continue;
            addOrMerge(*door, doors);
            mark.used = true;
        }
    }
    for (Opening& door : doors) claim(door);
    return doors;
}

std::vector<Point> Marks::places() const {
    std::vector<Point> places;
    for (const Mark& mark : marks_) {
        if (mark.kind == Kind::Window) continue;
        for (const Arc& swing : mark.swings) {
            places.emplace_back((swing.centre + swing.from) / 2);
            places.emplace_back((swing.centre + swing.to) / 2);
        }
        if (mark.swings.empty() && mark.kind == Kind::Door &&
            mark.extent().diagonal().norm() >= kNarrowestDoor)
            places.emplace_back(mark.extent().center());
        if (const std::optional<Point>& point = mark.point) places.push_back(*point);
    }
    return places;
}

}  // namespace throng::imports
