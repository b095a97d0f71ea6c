#include "core/import/dxf/splines.hpp"

#include <algorithm>

namespace throng::imports::dxf {
namespace {

int samplesPerSpan(std::size_t spans) {
    return static_cast<int>(std::clamp<std::size_t>(1024 / std::max<std::size_t>(spans, 1), 8, 128));
}

/// De Boor's algorithm, on points that are multiplied by their weight and have it as z.
Point pointOnSpan(const std::vector<Eigen::Vector3d>& controls, const std::vector<double>& knots, int degree,
                  int span, double at) {
    std::vector<Eigen::Vector3d> points(controls.begin() + span - degree, controls.begin() + span + 1);
    for (int round = 1; round <= degree; ++round) {
        for (int i = degree; i >= round; --i) {
            const double from = knots[span - degree + i];
            const double share = (at - from) / (knots[span + 1 + i - round] - from);
            points[i] = (1 - share) * points[i - 1] + share * points[i];
        }
    }
    return points[degree].hnormalized();
}

Path alongControls(std::vector<Eigen::Vector3d> controls, const std::vector<double>& knots,
                   const std::vector<double>& weights, int degree) {
    constexpr int kHighestDegree = 25;
    const int count = static_cast<int>(controls.size());
    if (degree < 1 || degree > kHighestDegree || count <= degree || std::ssize(knots) != count + degree + 1 ||
        !std::ranges::is_sorted(knots))
        return {};
    for (int i = 0; i < count; ++i) {
        const double weight = weights.size() == controls.size() ? weights[i] : 1;
        if (weight <= 0) return {};
        controls[i] = weight * Eigen::Vector3d(controls[i].x(), controls[i].y(), 1);
    }
    const int samples = degree == 1 ? 1 : samplesPerSpan(count - degree);
    Path path;
    for (int span = degree; span < count; ++span) {
        for (int i = path.empty() ? 0 : 1; i <= samples && knots[span] < knots[span + 1]; ++i)
            path.push_back(pointOnSpan(controls, knots, degree, span,
                                       std::lerp(knots[span], knots[span + 1], 1.0 * i / samples)));
    }
    return path;
}

/// The slopes of the cubic spline through points, by chord length. An open end has the given slope, or no
/// bend.
std::vector<Point> slopesThrough(const Path& points, const Point& first, const Point& last, bool closed) {
    const std::size_t end = points.size() - 1;
    const auto chord = [&](std::size_t i) -> Point { return points[i + 1] - points[i]; };
    std::vector<Point> slopes(points.size(), Point::Zero());
    // Each sweep at least halves the error, since a slope weighs twice as much as its neighbours together.
    for (int sweep = 0; sweep < 50; ++sweep) {
        for (std::size_t i = closed ? 0 : 1; i < end; ++i) {
            const std::size_t back = (i + end - 1) % end;
            const double share = chord(i).norm() / (chord(i).norm() + chord(back).norm());
            slopes[i] = (share * (3 * chord(back).normalized() - slopes[back]) +
                         (1 - share) * (3 * chord(i).normalized() - slopes[i + 1])) /
                        2;
        }
        if (closed) {
            slopes[end] = slopes[0];
            continue;
        }
        slopes[0] = first.isZero() ? Point((3 * chord(0).normalized() - slopes[1]) / 2) : first.normalized();
        slopes[end] = last.isZero() ? Point((3 * chord(end - 1).normalized() - slopes[end - 1]) / 2)
                                    : last.normalized();
    }
    return slopes;
}

Path throughFitPoints(const Record& record, bool closed) {
    Path points;
    for (const Eigen::Vector3d& point : record.points(11)) points.emplace_back(point.head<2>());
    if (closed && !points.empty()) points.push_back(points.front());
    points.erase(std::ranges::unique(points).begin(), points.end());
    if (points.size() < 2) return {};
    const std::vector<Point> slopes =
        slopesThrough(points, record.point(12).head<2>(), record.point(13).head<2>(), closed);
    const int samples = samplesPerSpan(points.size() - 1);
    Path path{points.front()};
    for (std::size_t span = 1; span < points.size(); ++span) {
        const Point chord = points[span] - points[span - 1];
        const Point leaving = slopes[span - 1] * chord.norm() - chord;
        const Point arriving = slopes[span] * chord.norm() - chord;
        for (int i = 1; i < samples; ++i) {
            const double t = 1.0 * i / samples;
            path.emplace_back(points[span - 1] + t * chord +
                              t * (1 - t) * ((1 - t) * leaving - t * arriving));
        }
        path.push_back(points[span]);
    }
    return path;
}

}  // namespace

Path sampleSpline(const Record& record, int degree, const std::vector<double>& weights, bool closed) {
    Path path = alongControls(record.points(10), record.numbers(40), weights, degree);
    if (path.empty()) path = throughFitPoints(record, closed);
    return path;
}

}  // namespace throng::imports::dxf
