#include "core/import/dxf/hatches.hpp"

#include <cmath>
#include <numbers>

#include "core/geometry/planar.hpp"
#include "core/import/dxf/splines.hpp"

namespace throng::imports::dxf {
namespace {

constexpr double kWholeTurn = 2 * std::numbers::pi;

/// A clockwise edge gives its angles clockwise too.
Curve arcOfEdge(const Record& edge, const Point& centre, double radius, double squash) {
    const auto parameter = [&](int code) {
        const double angle = edge.number(code) * kWholeTurn / 360;
        return std::atan2(std::sin(angle), squash * std::cos(angle));
    };
    const double sign = edge.integer(73, 1) != 0 ? 1 : -1;
    return arcCurve(centre, radius, sign * parameter(50), sign * turnBetween(parameter(50), parameter(51)));
}

Curve curveOfEdge(const Record& edge) {
    enum Kind : std::uint8_t { Line = 1, Circle, Ellipse, Spline };
    const Point first = edge.point(10).head<2>();
    const Point second = edge.point(11).head<2>();
    Curve curve{.sampled = true};
    switch (edge.integer(72)) {
    case Line:
        return {{{first}, {second}}};
    case Circle:
        return arcOfEdge(edge, first, edge.number(40), 1);
    case Ellipse:
        for (const Point& point : pathOf(arcOfEdge(edge, Point::Zero(), 1, edge.number(40)), 2e-5))
            curve.vertices.push_back(
                {first + point.x() * second + point.y() * edge.number(40) * detail::leftNormal(second)});
        return curve;
    case Spline:
        for (const Point& point : sampleSpline(edge, edge.integer(94), edge.numbers(42), false))
            curve.vertices.push_back({point});
        return curve;
    default:
        return {};
    }
}

void reverse(Curve& curve) {
    std::ranges::reverse(curve.vertices);
    for (std::size_t i = 0; i < curve.vertices.size(); ++i)
        curve.vertices[i].bulge = i + 1 < curve.vertices.size() ? -curve.vertices[i + 1].bulge : 0;
}

Curve boundaryOfEdges(const Record& boundary) {
    Curve ring;
    for (const Record& record : boundary.split(72)) {
        Curve edge = curveOfEdge(record);
        if (edge.vertices.empty()) return {};
        if (!ring.vertices.empty()) {
            const Point& end = ring.vertices.back().at;
            const double reach = (edge.vertices.back().at - end).norm();
            if (2 * reach < (edge.vertices.front().at - end).norm() && edge.vertices.size() > 1 &&
                reach < 1e-3 * (edge.vertices.back().at - edge.vertices.front().at).norm())
                reverse(edge);
        }
        ring.sampled = ring.sampled || edge.sampled;
        ring.vertices.insert(ring.vertices.end(), edge.vertices.begin(), edge.vertices.end());
    }
    return ring;
}

}  // namespace

std::vector<Curve> boundariesOf(const Record& hatch) {
    constexpr int kPolyline = 2;
    constexpr int kTextBox = 8;
    const bool polygon = hatch.type == "MPOLYGON";
    const Point offset = polygon ? Point(hatch.point(11).head<2>()) : Point::Zero();
    std::vector<Curve> rings;
    for (const Record& boundary : hatch.before(75).before(76).before(98).split(92)) {
        if (boundary.flag(92, kTextBox)) continue;
        Curve& ring = rings.emplace_back();
        if (polygon || boundary.flag(92, kPolyline)) {
            for (const Record& vertex : boundary.split(10))
                ring.vertices.push_back({vertex.point(10).head<2>() + offset, vertex.number(42)});
        } else {
            ring = boundaryOfEdges(boundary);
        }
        if (ring.vertices.empty()) return {};
    }
    return rings;
}

Curve arcCurve(const Point& centre, double radius, double from, double angle) {
    const int pieces = std::abs(angle) > kWholeTurn * 0.6 ? 2 : 1;
    Curve curve;
    for (int i = 0; i <= pieces; ++i) {
        const double at = from + angle * i / pieces;
        curve.vertices.push_back({centre + radius * Point(std::cos(at), std::sin(at)),
                                  i < pieces ? std::tan(angle / pieces / 4) : 0});
    }
    if (std::abs(angle) == kWholeTurn) curve.vertices.back().at = curve.vertices.front().at;
    return curve;
}

double turnBetween(double from, double to) {
    const double turn = to - from - kWholeTurn * std::floor((to - from) / kWholeTurn);
    return turn < 1e-6 || turn > kWholeTurn - 1e-6 ? kWholeTurn : turn;
}

}  // namespace throng::imports::dxf
