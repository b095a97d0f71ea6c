#include "core/import/plan/ways_out.hpp"

#include <algorithm>
#include <format>
#include <numeric>

#include "core/phrase.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/names.hpp"

namespace throng::imports {
namespace {

using detail::Shape;

constexpr std::size_t kMostListed = 20;

Segment toMicrometres(const Segment& line) {
    return {(line.from * 1e6).array().round() / 1e6, (line.to * 1e6).array().round() / 1e6};
}

std::string linesText(const std::vector<Segment>& lines) {
    std::string text;
    for (std::size_t i = 0; i < std::min(lines.size(), kMostListed); ++i) text += "\n  " + lineText(lines[i]);
    return lines.size() > kMostListed ? text + std::format("\n  and {} more", lines.size() - kMostListed)
                                      : text;
}

/// An area that lies behind a wall, or too flat against it for anyone to enter, becomes an opening.
std::variant<Segment, Region> exitOfArea(const Polygon& polygon, const Region& floor,
                                         const Shape& standingRoom, const Layout& layout) {
    const Shape drawn(Region{polygon});
    if (!drawn.intersected(standingRoom).region().empty()) return Region{polygon};
    const detail::Locator near(drawn.offset(detail::kOnWall));
    for (const Opening& door : layout.outerDoors) {
        if (near.meets(Shape(std::vector{Segment{door.doorstep(1), door.doorstep(-1)}})))
            return toMicrometres(onOuterFace(door));
    }
    const auto touched = Shape(detail::edges(floor)).intersected(drawn.offset(detail::kOnWall)).segments();
    if (touched.empty()) return Region{polygon};
    const Segment wall = std::ranges::max(touched, {}, detail::length);
    Box span;
    for (const Point& corner : polygon.outline)
        span.extend(Point(detail::direction(wall).dot(detail::closestPoint(wall, corner) - wall.from), 0));
    return Segment{wall.from + span.min().x() * detail::direction(wall),
                   wall.from + span.max().x() * detail::direction(wall)};
}

/// Those of the largest part of the floor first; there, those that are drawn as doors, and then the widest.
std::vector<Opening> byLikelihood(std::vector<Opening> doors, const Region& floor) {
    const PartFinder parts(floor);
    std::ranges::stable_sort(doors, std::greater(), [&](const Opening& door) {
        const auto part = parts.at(door.doorstep(1));
        return std::tuple(part ? area({floor[*part]}) : 0, door.sign == Sign::Door,
                          std::lround(door.width() * 100));
    });
    return doors;
}

detail::Phrase adviceOnExits(const Region& floor, const std::vector<Segment>& doors) {
    const Polygon largest = std::ranges::max(floor, {}, [](const Polygon& part) { return area({part}); });
    const Segment longest = std::ranges::max(detail::edges({{largest.outline}}), {}, detail::length);
    const Point half = std::min(0.6, detail::length(longest) / 2) * detail::direction(longest);
    const Segment line =
        doors.empty() ? Segment{detail::pointAt(longest, 0.5) - half, detail::pointAt(longest, 0.5) + half}
                      : doors.front();
    const std::string text = std::format(
        R"(there is no exit; draw one in the window, or add one such as "exits": [{{"name": "door", "line": {}}}])",
        lineText(line));
    if (doors.empty())
        return text + ". No outer door was found; " +
               detail::mention(Setting::ExitLine, std::format("{:.2f},{:.2f},{:.2f},{:.2f}", line.from.x(),
                                                              line.from.y(), line.to.x(), line.to.y())) +
               " gives that one";
    return text + ". These gaps in the outer wall were closed, and may be doors or windows; " +
           detail::mention(Setting::AutoExits) + " makes exits of them:" + linesText(doors);
}

void noteOpenings(const Layout& layout, const std::vector<Point>& bare, Notes& notes) {
    std::vector<Segment> slits = layout.slits;
    std::vector<Point> windows;
    for (const Opening& opening : layout.windows) {
        if (opening.sign == Sign::Window || opening.sign == Sign::Glazing) {
            windows.push_back(opening.middle());
        } else {
            slits.push_back(opening.line);
        }
    }
    noteClosedGaps(slits, "the walls", notes);
    if (!windows.empty())
        notes.assumptions.push_back(std::format("The outer wall is closed at {}: {}.",
                                                counted(windows.size(), "window"), placesText(windows)));
    if (layout.innerWindows > 0)
        notes.assumptions.push_back(
            std::format("Inner walls are closed at {}.", counted(layout.innerWindows, "window")));
    if (bare.empty()) return;
    const std::string text =
        "gaps in the outer wall with nothing drawn in them are taken as doors, and not as windows: at " +
        placesText(bare);
    notes.add(text, std::ranges::count(layout.outerDoors, Sign::Door, &Opening::sign) > 0);
}

/// A yard between two wings looks like a corridor that is open at its end.
void noteOpenSides(const Layout& layout, Notes& notes) {
    constexpr double kWidestDoor = 4.1;
    const PartFinder spaces(layout.spaces);
    for (const Opening& door : layout.outerDoors) {
        if (door.sign == Sign::Door || (door.thickness > 0 && door.width() <= kWidestDoor)) continue;
        const auto space = spaces.at(door.doorstep(1));
        const auto leadsThere = [&](const Opening& inner) {
            return spaces.at(inner.doorstep(1)) == space || spaces.at(inner.doorstep(-1)) == space;
        };
        if (std::ranges::none_of(layout.doors, leadsThere)) continue;
        notes.warn(std::format(
            "the space behind the opening of {:.1f} m at {} was taken as indoors; check that it is no yard",
            door.width(), placesText(std::vector{door.middle()})));
    }
}

/// Says what makes the widths of doors doubtful.
void checkWidths(const Layout& layout, Notes& notes) {
    constexpr double kWideDoor = 2.2;
    std::vector<Point> sliding;
    double narrowest = INFINITY;
    for (const std::vector<Opening>* doors : {&layout.doors, &layout.outerDoors}) {
        for (const Opening& door : *doors) {
            if (door.slides) sliding.push_back(door.middle());
            narrowest = std::min(narrowest, door.width());
        }
    }
    if (!sliding.empty())
        notes.warn("sliding doors have the width of their gap, though they may open only half of it: at " +
                   placesText(sliding));
    if (!layout.doors.empty() && !layout.outerDoors.empty() && narrowest > kWideDoor)
        notes.warn(std::format("even the narrowest door is {:.2f} m wide; check the unit", narrowest));
}

void noteWidths(const Layout& layout, const std::vector<std::string>& found, Notes& notes) {
    if (!layout.doors.empty() || !found.empty())
        notes.assumptions.emplace_back(
            "Openings run from jamb to jamb and stand open. Nothing is taken off for frames or leaves.");
    if (!found.empty())
        notes.assumptions.push_back(std::format(
            "Each of these outer doors is an exit, so delete any that is no means of escape: {}{}.",
            detail::joined(std::vector(found.begin(), found.begin() + std::min<std::ptrdiff_t>(
                                                                          std::ssize(found), kMostListed)),
                           ", "),
            found.size() > kMostListed ? " and more" : ""));
}

}  // namespace

GivenExits givenExitsOf(Sheet& sheet, const PlanOptions& options) {
    const Outlines drawn = outlinesIn(sheet.take(Role::Exits), Closing::EachAlone);
    GivenExits given{drawn.areas};
    for (const Path& path : drawn.leftOver) given.lines.push_back({path.front(), path.back()});
    given.lines.insert(given.lines.end(), options.exits.begin(), options.exits.end());
    return given;
}

void addOpenings(const Structure& structure, const GivenExits& given, bool autoExits, ImportedPlan& plan,
                 Notes& notes) {
    Scenario& scenario = plan.scenario;
    const Layout& layout = structure.layout;
    std::set<std::string> names;
    const auto nameFor = [&](const std::string& own, const char* kind, std::size_t count) {
        return freshName(
            own.empty() || detail::isExitChoice(own) ? std::format("{}{}", kind, count + 1) : own, names);
    };
    const auto addExit = [&](std::variant<Segment, Region> shape, const std::string& name = "") {
        scenario.exits.push_back({nameFor(name, "exit", scenario.exits.size()), std::move(shape)});
    };
    for (const Opening& door : layout.doors)
        scenario.doors.push_back(
            {nameFor(door.name, "door", scenario.doors.size()), toMicrometres(door.line)});
    const Region floor = floorOf(scenario);
    if (area(floor) < 0.1) throw InputError("", "its walls leave no floor");

    const Shape standingRoom = given.areas.empty() ? Shape(Region()) : Shape(floor).shrunk(0.25);
    for (const Polygon& polygon : given.areas) addExit(exitOfArea(polygon, floor, standingRoom, layout));
    for (const Segment& line : given.lines) addExit(line);
    std::vector<Opening> outer = layout.outerDoors;
    std::erase_if(outer, [&](const Opening& door) {
        return std::ranges::any_of(scenario.exits, [&](const Exit& exit) {
            const auto* line = std::get_if<Segment>(&exit.shape);
            return line != nullptr && door.coincides(*line, detail::kOnWall + 1e-3);
        });
    });
    std::vector<Point> bare;
    std::vector<std::string> found;
    for (const Opening& door : byLikelihood(outer, floor)) {
        if (!autoExits && !door.entrance) {
            plan.outerDoors.push_back(toMicrometres(onOuterFace(door)));
            continue;
        }
        addExit(toMicrometres(onOuterFace(door)), door.name);
        found.push_back(std::format("{} ({:.2f} m)", scenario.exits.back().name, door.width()));
        if (door.sign != Sign::Door) bare.push_back(door.middle());
    }
    for (const Opening& window : layout.windows) plan.closedOpenings.push_back(onOuterFace(window));
    if (scenario.exits.empty()) {
        notes.warnings.push_back(
            detail::problemAt("", adviceOnExits(floor, plan.outerDoors), Problem::Kind::NoExit));
    } else if (!plan.outerDoors.empty()) {
        notes.warn("these gaps in the outer wall were closed; " + detail::mention(Setting::AutoExits) +
                   " makes exits of them:" + linesText(plan.outerDoors));
    }
    noteOpenings(layout, bare, notes);
    noteOpenSides(layout, notes);
    noteWidths(layout, found, notes);
    checkWidths(layout, notes);
}

}  // namespace throng::imports
