#include "core/import/building/linework.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "core/import/building/wall_faces.hpp"

namespace throng::imports {
namespace {

using detail::Shape;

constexpr double kGrid = 1e-5;

/// What a loose end is meant to meet.
struct Target {
    Point at;
    std::size_t line = 0;
    std::optional<std::size_t> end;  ///< if it is another loose end
};

class TargetFinder {
public:
    TargetFinder(const std::vector<Path>& lines, const std::vector<LooseEnd>& ends, double reach)
        : lines_(lines),
          ends_(ends),
          reach_(reach),
          segments_(segmentsOf(lines)),
          nearSegments_(indexOf(segments_)),
          nearEnds_(indexOf(ends)) {
        for (std::size_t i = 0; i < lines.size(); ++i) owners_.insert(owners_.end(), lines[i].size() - 1, i);
    }

    /// Another end, unless a line lies nearer and straight ahead.
    [[nodiscard]] std::optional<Target> of(std::size_t i) const {
        const LooseEnd& end = ends_[i];
        const Box around = detail::bounds({end.at, end.at}, reach_);
        std::optional<Target> best;
        const auto offer = [&](const Target& target) {
            if ((target.at - end.at).norm() <= (best ? (best->at - end.at).norm() : reach_)) best = target;
        };
        for (const std::size_t j : nearEnds_.meeting(around)) {
            const bool loop = ends_[j].line != end.line || lines_[end.line].size() > 3;
            if (j != i && loop) offer({ends_[j].at, ends_[j].line, j});
        }
        const std::optional<Target> partner = best;
        for (const std::size_t j : nearSegments_.meeting(around)) {
            const Point foot = detail::closestPoint(segments_[j], end.at);
            const double ahead = (foot - end.at).dot(end.heading) + 10 * kGrid;
            const bool fits =
                partner ? ahead > (foot - end.at).norm() / 2 && (foot - partner->at).norm() > 10 * kGrid
                        : ahead > 0;
            if (owners_[j] != end.line && fits) offer({foot, owners_[j]});
        }
        return best;
    }

private:
    const std::vector<Path>& lines_;
    const std::vector<LooseEnd>& ends_;
    double reach_;
    std::vector<Segment> segments_;
    std::vector<std::size_t> owners_;  ///< of the segments
    detail::BoxIndex nearSegments_;
    detail::BoxIndex nearEnds_;
};

/// A lone straight line may be a stray, so it joins only what it nearly meets.
std::vector<Segment> linksByNearestEnds(const std::vector<Path>& lines) {
    constexpr double kStrayReach = 0.5;
    constexpr std::size_t kMostLines = 1000;
    if (lines.size() > kMostLines) return {};
    const auto end = [&](std::size_t i) { return i % 2 == 0 ? lines[i / 2].front() : lines[i / 2].back(); };
    const auto straight = [&](std::size_t i) { return detail::thinned(lines[i / 2], 1e-3).size() < 3; };
    std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
    std::vector<bool> lone;
    for (std::size_t i = 0; i < 2 * lines.size(); ++i) {
        lone.push_back(straight(i));
        for (std::size_t j = 0; j < i; ++j) {
            const double gap = (end(i) - end(j)).norm();
            if ((!lone[i] && !lone[j]) || (gap <= kStrayReach && i / 2 != j / 2))
                pairs.emplace_back(gap, i, j);
        }
    }
    std::ranges::sort(pairs);
    std::vector<bool> taken(2 * lines.size());
    std::vector<Segment> links;
    for (const auto& [gap, i, j] : pairs) {
        if (taken[i] || taken[j]) continue;
        taken[i] = taken[j] = true;
        if (gap > 0) links.push_back({end(i), end(j)});
    }
    return links;
}

std::vector<Path> linesOutside(const Linework& linework, const Region& faces) {
    const detail::Locator bounding(Shape(detail::edges(faces)).grown(1e-3));
    std::vector<Path> lines = linework.lines();
    std::erase_if(lines, [&](const Path& line) {
        return lengthOf(segmentsOf({line})) < kNearMiss || bounding.contains((line[0] + line[1]) / 2);
    });
    return lines;
}

}  // namespace

detail::BoxIndex indexOf(const std::vector<LooseEnd>& ends) {
    std::vector<Box> boxes;
    boxes.reserve(ends.size());
    for (const LooseEnd& end : ends) boxes.emplace_back(end.at, end.at);
    return detail::BoxIndex(boxes);
}

double lengthOf(const std::vector<Segment>& segments) {
    return std::transform_reduce(segments.begin(), segments.end(), 0.0, std::plus(), detail::length);
}

bool isClosed(const Path& path) {
    return path.size() > 3 && (path.front() - path.back()).norm() <= kNearMiss;
}

Region areaWithin(Path path) {
    if (path.front() == path.back()) path.pop_back();
    Region region = detail::mended({.outline = std::move(path)});
    std::erase_if(region, [](const Polygon& part) { return area({part}) < 1e-4; });
    return region;
}

Region withoutHoles(Region region) {
    for (Polygon& polygon : region) polygon.holes.clear();
    return region;
}

Linework::Linework(const std::vector<Segment>& segments) {
    if (!segments.empty()) lines_ = Shape(segments).noded(kGrid).joined().lines();
}

std::vector<LooseEnd> Linework::looseEnds() const {
    std::map<std::pair<double, double>, int> meeting;
    for (const Path& line : lines_) {
        ++meeting[keyOf(line.front())];
        ++meeting[keyOf(line.back())];
    }
    std::vector<LooseEnd> ends;
    for (std::size_t i = 0; i < lines_.size(); ++i) {
        const Path& line = lines_[i];
        const bool stub = lengthOf(segmentsOf({line})) <= kNearMiss;
        if (meeting[keyOf(line.front())] == 1)
            ends.push_back({line[0], (line[0] - line[1]).normalized(), i, stub});
        if (meeting[keyOf(line.back())] == 1)
            ends.push_back({line.back(), (line.back() - line[line.size() - 2]).normalized(), i, stub});
    }
    return ends;
}

std::vector<Segment> Linework::linksFrom(const std::vector<LooseEnd>& ends, double reach) const {
    const TargetFinder finder(lines_, ends, reach);
    std::vector<std::optional<Target>> targets;
    targets.reserve(ends.size());
    for (std::size_t i = 0; i < ends.size(); ++i)
        targets.push_back(ends[i].stub ? std::nullopt : finder.of(i));

    std::vector<Segment> links;
    for (std::size_t i = 0; i < ends.size(); ++i) {
        const std::optional<Target>& target = targets[i];
        if (!target) continue;
        const Point step = target->at - ends[i].at;
        if (!target->end) {
            // It goes a little past the line, so that rounding cannot leave it short.
            const Point along = step.norm() > 2 * kGrid ? step.normalized() : ends[i].heading;
            links.push_back({ends[i].at, target->at + 5 * kGrid * along});
            continue;
        }
        const std::optional<Target>& answer = targets[*target->end];
        const bool overshoots = answer && !answer->end && answer->line == ends[i].line;
        const bool repeats = answer && answer->end == i && *target->end < i;
        if (!overshoots && !repeats) links.push_back({ends[i].at, target->at});
    }
    return links;
}

Linework Linework::with(const std::vector<Segment>& links) const {
    if (links.empty()) return *this;
    std::vector<Segment> all = segmentsOf(lines_);
    all.insert(all.end(), links.begin(), links.end());
    return Linework(all);
}

Region Linework::faces() const {
    return lines_.empty() ? Region() : Shape(segmentsOf(lines_)).faces();
}

Outlines outlinesIn(const Figure& figure, Closing closing) {
    Outlines outlines{figure.fills};
    const auto add = [&](const Region& areas) {
        outlines.areas.insert(outlines.areas.end(), areas.begin(), areas.end());
    };
    const auto close = [&](const Path& path) {
        const Region within = areaWithin(path);
        add(within);
        if (!within.empty()) outlines.closedGaps.push_back({path.back(), path.front()});
        return !within.empty();
    };
    std::vector<Path> open;
    for (const Path& path : figure.paths) {
        if (!isClosed(path) || !close(path)) open.push_back(path);
    }
    Linework linework(segmentsOf(open));
    std::vector<Segment> links = linework.linksFrom(linework.looseEnds(), kNearMiss);
    linework = linework.with(links);
    if (closing == Closing::Together) {
        const std::vector<Segment> longer = linksByNearestEnds(linesOutside(linework, linework.faces()));
        links.insert(links.end(), longer.begin(), longer.end());
        linework = linework.with(longer);
    }
    const Region faces = linework.faces();
    add(withoutHoles(faces));
    const detail::Locator bounding(Shape(detail::edges(faces)).grown(kNearMiss));
    const auto bounds = [&](const Segment& part) { return bounding.contains(detail::pointAt(part, 0.5)); };
    std::ranges::copy_if(links, std::back_inserter(outlines.closedGaps), bounds);
    for (const Path& path : open) {
        if (lengthOf(segmentsOf({path})) < kNearMiss || std::ranges::all_of(segmentsOf({path}), bounds))
            continue;
        if (closing == Closing::Together || !close(path)) outlines.leftOver.push_back(path);
    }
    std::erase_if(outlines.closedGaps, [](const Segment& gap) { return detail::length(gap) < 1e-3; });
    return outlines;
}

Region nested(const Region& outlines) {
    std::vector<Box> boxes;
    for (const Polygon& outline : outlines) boxes.push_back(bounds({outline}));
    const detail::BoxIndex index(boxes);
    const auto within = [&](std::size_t inner, std::size_t outer) {
        return boxes[outer].exteriorDistance(boxes[inner].min()) +
                       boxes[outer].exteriorDistance(boxes[inner].max()) <
                   1e-3 &&
               area(Shape(Region{outlines[inner]}).minus(Shape(Region{outlines[outer]})).region()) <= 1e-4;
    };
    // From the largest, so that the depth of what holds an outline is known. One drawn twice counts once.
    std::vector<double> areas;
    for (const Polygon& outline : outlines) areas.push_back(area({outline}));
    std::vector<std::size_t> order(outlines.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return areas[i]; });
    std::vector<int> depths(outlines.size());
    std::map<int, Region> byDepth;
    for (const std::size_t i : order) {
        for (const std::size_t j : index.meeting(boxes[i])) {
            if (areas[i] < 0.99 * areas[j] && depths[j] >= depths[i] && within(i, j))
                depths[i] = depths[j] + 1;
        }
        byDepth[depths[i]].push_back(outlines[i]);
    }
    Shape floor{Region()};
    for (const auto& [depth, region] : byDepth)
        floor = depth % 2 == 0 ? floor.united(Shape(region)) : floor.minus(Shape(region));
    return floor.canonical().region();
}

}  // namespace throng::imports
