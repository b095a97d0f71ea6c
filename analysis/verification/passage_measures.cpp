#include "analysis/verification/passage_measures.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/geometry/planar.hpp"

namespace throng::verification {
namespace {

constexpr double kAtWall = 0.25;  // metres from a centre

double quantileOf(const std::vector<double>& sorted, double share) {
    return sorted[static_cast<std::size_t>(share * static_cast<double>(sorted.size()))];
}

/// Calls `visit(path, step)` for each sample in a box between two times, and returns the seconds that they
/// stand for.
template <typename Visit>
double timeIn(const Box& box, double from, double to, const Paths& paths, const Visit& visit) {
    double seconds = 0;
    for (const Paths::Path& path : paths.people) {
        const auto& [start, points] = path;
        for (std::size_t k = 0; k + 1 < points.size(); ++k) {
            const double time = start + paths.interval * (static_cast<double>(k) + 0.5);
            if (time < from || time > to || !box.contains(Point((points[k] + points[k + 1]) / 2))) continue;
            seconds += paths.interval;
            visit(path, points[k + 1] - points[k]);
        }
    }
    return seconds;
}

double shareAtWall(const Paths& paths, const Passage& passage) {
    double near = 0;
    double all = 0;
    for (const Paths::Path& path : paths.people) {
        for (const Point& point : path.points) {
            if (!passage.isInView(point)) continue;
            ++all;
            near += passage.wallDistance(point) < kAtWall ? 1 : 0;
        }
    }
    return near / std::max(all, 1.0);
}

/// The mean angle between one second's displacement and the next.
double turningOf(const Paths& paths, const Passage& passage) {
    constexpr double kLeastDisplacement = 0.2;
    const auto second = static_cast<std::size_t>(std::lround(1 / paths.interval));
    double sum = 0;
    double count = 0;
    for (const auto& [start, points] : paths.people) {
        for (std::size_t k = second; k + second < points.size(); ++k) {
            const Point before = points[k] - points[k - second];
            const Point after = points[k + second] - points[k];
            if (std::min(before.norm(), after.norm()) <= kLeastDisplacement ||
                !passage.isInView(points[k - second]) || !passage.isInView(points[k + second]))
                continue;
            sum += std::abs(std::atan2(detail::cross(before, after), before.dot(after)));
            ++count;
        }
    }
    return sum / std::max(count, 1.0) * 180 / std::numbers::pi;
}

}  // namespace

void Paths::add(const Frame& frame) {
    for (std::size_t i = 0; i < frame.ids.size(); ++i) {
        if (frame.ids[i] >= people.size()) people.resize(frame.ids[i] + 1);
        Path& path = people[frame.ids[i]];
        if (path.points.empty()) path.start = frame.time;
        path.points.push_back(frame.positions[i]);
    }
}

bool Passage::isInView(const Point& point) const {
    constexpr double kHalfLength = 3.6;
    constexpr double kBeforeBend = 2.4;
    return bends ? point.x() < kBeforeBend && point.y() < kHalfLength : std::abs(point.y()) < kHalfLength;
}

double Passage::wallDistance(const Point& point) const {
    if (!bends) return std::min(point.x(), width - point.x());
    return std::min(point.cwiseMin(0).norm(), width + point.minCoeff());
}

std::vector<double> crossingTimes(const Paths& paths, int axis) {
    std::vector<double> times;
    for (const auto& [start, points] : paths.people) {
        const auto last = std::ranges::adjacent_find(
            points, [=](const Point& a, const Point& b) { return (a[axis] < 0) != (b[axis] < 0); });
        if (last == points.end()) continue;
        const double share = last[0][axis] / (last[0][axis] - last[1][axis]);
        times.push_back(start + paths.interval * (static_cast<double>(last - points.begin()) + share));
    }
    std::ranges::sort(times);
    return times;
}

double flowOf(const std::vector<double>& crossings) {
    const std::size_t first = crossings.size() / 10;
    const std::size_t last = 9 * crossings.size() / 10;
    return first < last ? static_cast<double>(last - first) / (crossings[last] - crossings[first]) : 0;
}

double densityIn(const Box& box, const Paths& paths, const std::vector<double>& crossings) {
    if (crossings.size() < 3) return 0;
    const double from = quantileOf(crossings, 0.1);
    const double to = quantileOf(crossings, 0.9);
    return timeIn(box, from, to, paths, [](const Paths::Path&, const Point&) {}) /
           (box.volume() * (to - from));
}

PassageFigures figuresOf(const Paths& paths, const Passage& passage) {
    const int axis = passage.bends ? 0 : 1;
    const std::vector<double> crossings = crossingTimes(paths, axis);
    if (crossings.size() < 3) return {};
    const Box box = passage.bends ? Box(Point(0, -passage.width), Point(2, 0))
                                  : Box(Point(0, -2), Point(passage.width, 2));
    const double from = quantileOf(crossings, 0.3);
    const double to = quantileOf(crossings, 0.8);
    double gained = 0;
    const double seconds = timeIn(box, from, to, paths, [&](const Paths::Path& path, const Point& step) {
        gained += path.points.front()[axis] < 0 ? step[axis] : -step[axis];
    });
    return {flowOf(crossings), seconds / (box.volume() * (to - from)),
            gained / std::max(seconds, paths.interval), shareAtWall(paths, passage),
            turningOf(paths, passage)};
}

void addOccupancy(const Paths& paths, const Passage& passage, Occupancy& occupancy) {
    const auto cellOf = [](double coordinate) {
        return static_cast<int>(std::floor(coordinate / kOccupancyCell));
    };
    for (const Paths::Path& path : paths.people) {
        for (const Point& point : path.points) {
            if (passage.isInView(point)) occupancy[{cellOf(point.x()), cellOf(point.y())}] += paths.interval;
        }
    }
}

Occupancy sharesOf(Occupancy occupancy) {
    double sum = 0;
    for (const auto& [cell, seconds] : occupancy) sum += seconds;
    for (auto& [cell, seconds] : occupancy) seconds /= sum;
    return occupancy;
}

double misplaced(const Occupancy& one, const Occupancy& other) {
    const Occupancy shares = sharesOf(other);
    double common = 0;
    for (const auto& [cell, share] : sharesOf(one)) {
        if (const auto found = shares.find(cell); found != shares.end())
            common += std::min(share, found->second);
    }
    return 1 - common;
}

}  // namespace throng::verification
