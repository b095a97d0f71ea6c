#include "core/import/plan/straightening.hpp"

#include <algorithm>
#include <span>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"

namespace throng::imports {
namespace {

// Lengths are in pixels.

using Points = std::span<const Point>;
using Line = Eigen::ParametrizedLine<double, 2>;

constexpr std::size_t kLongestEnd = 16;  // of a wall

/// The middle of each pixel's edge, which is within half a pixel of the line that was scanned. They start
/// at a corner, and end with the first again.
std::vector<Point> samplesOf(const Ring& ring) {
    std::vector<Point> samples;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Segment edge{ring[i], ring[(i + 1) % ring.size()]};
        const int steps = static_cast<int>(std::lround(detail::length(edge)));
        for (int step = 0; step < steps; ++step)
            samples.push_back(detail::pointAt(edge, (step + 0.5) / steps));
    }
    if (samples.empty()) return samples;
    const Point first = samples.front();
    std::ranges::rotate(samples, std::ranges::max_element(samples, {}, [&](const Point& at) {
                            return (at - first).squaredNorm();
                        }));
    samples.push_back(samples.front());
    return samples;
}

/// By least squares. The ends are left out, since they may be round a corner.
Line lineThrough(Points run) {
    run = run.subspan(1, run.size() - 2);
    Point mean = Point::Zero();
    for (const Point& at : run) mean += at - run.front();
    mean = run.front() + mean / run.size();
    Eigen::Matrix2d scatter = Eigen::Matrix2d::Zero();
    for (const Point& at : run) scatter += (at - mean) * (at - mean).transpose();
    const double angle = std::atan2(2 * scatter(0, 1), scatter(0, 0) - scatter(1, 1)) / 2;
    const Point along(std::cos(angle), std::sin(angle));
    return {mean, along.dot(run.back() - run.front()) < 0 ? Point(-along) : along};
}

bool isStraight(Points run) {
    constexpr double kRoughness = 0.8;
    if (run.size() < 4) return true;
    const Line line = lineThrough(run);
    const double chord = (run.back() - run.front()).norm();
    return 2 * chord > static_cast<double>(run.size() - 1) &&
           std::ranges::all_of(run, [&](const Point& at) { return line.distance(at) <= kRoughness; });
}

/// Split at the point farthest from the chord until all are straight, and joined again where two are.
std::vector<Points> straightRunsOf(Points samples) {
    std::vector<Points> runs;
    for (std::vector<Points> open{samples}; !open.empty();) {
        Points run = open.back();
        open.pop_back();
        if (!isStraight(run)) {
            const Segment chord{run.front(), run.back()};
            const auto corner =
                std::ranges::max_element(run.begin() + 1, run.end() - 1, {},
                                         [&](const Point& at) { return detail::distance(chord, at); });
            open.emplace_back(corner, run.end());
            open.emplace_back(run.begin(), corner + 1);
            continue;
        }
        while (!runs.empty() && isStraight({runs.back().begin(), run.end()})) {
            run = {runs.back().begin(), run.end()};
            runs.pop_back();
        }
        runs.push_back(run);
    }
    return runs;
}

/// A short run that goes on nearly as a long one does is a step that was split off it.
std::vector<Points> withoutKinks(const std::vector<Points>& runs) {
    constexpr std::size_t kLongestKink = 10;
    std::vector<Points> kept;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        const auto continues = [&](Points other) {
            const Line line = lineThrough(other);
            return other.size() > 3 * runs[i].size() &&
                   line.direction().dot(lineThrough(runs[i]).direction()) > 0.8 &&
                   line.distance(runs[i][runs[i].size() / 2]) < 1;
        };
        if (runs[i].size() > kLongestKink ||
            !(continues(runs[(i + 1) % runs.size()]) || continues(runs[(i + runs.size() - 1) % runs.size()])))
            kept.push_back(runs[i]);
    }
    return kept;
}

/// The pieces of a wall's ragged end, between its two faces, become one.
std::vector<Points> withWholeEnds(const std::vector<Points>& runs) {
    std::vector<Points> kept;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        kept.push_back(runs[i]);
        if (runs[i].size() <= kLongestEnd) continue;
        const Point along = lineThrough(runs[i]).direction();
        for (std::size_t j = i + 3; j < runs.size(); ++j) {
            const Points end(runs[i].end() - 1, runs[j].begin() + 1);
            if (end.size() > kLongestEnd) break;
            const auto [back, front] =
                std::ranges::minmax(end, {}, [&](const Point& at) { return along.dot(at); });
            if (runs[j].size() <= kLongestEnd || along.dot(lineThrough(runs[j]).direction()) > -0.98 ||
                along.dot(front - back) > 2.5)
                continue;
            kept.push_back(end);
            i = j - 1;
            break;
        }
    }
    return kept;
}

/// The end of a wall has too few pixels to show its direction.
void squareEnds(const std::vector<Points>& runs, std::vector<Line>& lines) {
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::size_t before = (i + lines.size() - 1) % lines.size();
        const std::size_t after = (i + 1) % lines.size();
        const Point axis = (lines[before].direction() - lines[after].direction()) / 2;
        if (runs[i].size() <= kLongestEnd &&
            runs[i].size() < std::min(runs[before].size(), runs[after].size()) && axis.norm() > 0.99 &&
            std::abs(axis.dot(lines[i].direction())) < 0.7)
            lines[i].direction() = detail::leftNormal(axis.normalized());
    }
}

Ring straightRing(const Ring& ring) {
    constexpr double kBluntCorner = 2.5;
    const std::vector<Point> samples = samplesOf(ring);
    if (samples.size() < 16) return ring;
    std::vector<Points> runs = withWholeEnds(straightRunsOf(samples));
    std::erase_if(runs, [](Points run) { return run.size() < 4; });
    runs = withoutKinks(runs);
    if (runs.size() < 2) return ring;
    std::vector<Line> lines;
    std::ranges::transform(runs, std::back_inserter(lines), lineThrough);
    squareEnds(runs, lines);

    Ring corners;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        const std::size_t next = (i + 1) % runs.size();
        const Point& end = runs[i].back();
        const Point& start = runs[next].front();
        const Point corner = lines[i].intersectionPoint(Eigen::Hyperplane<double, 2>(lines[next]));
        if (corner.allFinite() && std::max((corner - end).norm(), (corner - start).norm()) <= kBluntCorner) {
            corners.push_back(corner);
        } else {
            corners.push_back(lines[i].projection(end));
            corners.push_back(lines[next].projection(start));
        }
    }
    return corners;
}

}  // namespace

Region straightened(const Region& traced, double pixel) {
    const auto straighten = [&](Ring& ring) {
        for (Point& at : ring) at /= pixel;
        ring = straightRing(ring);
        for (Point& at : ring) at = (at * pixel * 1e6).array().round() / 1e6;
    };
    Region all;
    for (Polygon polygon : traced) {
        straighten(polygon.outline);
        std::ranges::for_each(polygon.holes, straighten);
        std::ranges::copy(detail::mended(polygon), std::back_inserter(all));
    }
    return all;
}

}  // namespace throng::imports
