#include "core/behaviour/keeping_right.hpp"

#include <algorithm>

#include "core/geometry/line_frame.hpp"

namespace throng::detail {
namespace {

constexpr double kLane = 0.6;  // metres

// In the frame of the seam: x runs from its right end to the left, and y away from it.

Point legOnFlight(const Point& at, double ownSide) {
    const double limit = std::max(ownSide - kLane / 2, kLane / 3);
    const Point ahead = Point(std::clamp(at.x(), kLane / 3, limit), 0) - at;
    const Point heading = ahead.normalized() + Point(std::min(0.0, limit - at.x()) / (kLane / 2), 0);
    return heading.normalized() * (at.y() + 0.02);
}

/// Those right in front of the oncomers step back as they go aside.
std::optional<Point> legAtMouth(const Point& at, double ownSide, double width) {
    constexpr double kMouth = 1.5;  // metres
    if (at.y() <= 0 || at.y() > kMouth || at.x() < ownSide - kLane / 4 || at.x() > width + 1) return {};
    const bool inTheWay = at.x() > ownSide && at.y() < kMouth / 2;
    return Point(-1, inTheWay ? 0.7 : -0.3).normalized() * (at.y() + kLane / 2);
}

}  // namespace

std::optional<double> ownSideOf(const Portal& seam, const FlightRoom& room) {
    if (!seam.isSeam() || room.oncomersAt(seam) == 0) return {};
    const double width = length(seam.line);
    const double lane = std::min(kLane, width / 2);
    return std::clamp(width * room.goersAt(seam) / (room.goersAt(seam) + room.oncomersAt(seam)), lane,
                      width - lane);
}

bool mustStayBack(const Portal& seam, const FlightRoom& room) {
    constexpr double kFullest = 0.6;  // of the people who could stand on it, or on their side
    const std::optional<double> ownSide = ownSideOf(seam, room);
    if (!ownSide || seam.kind != Portal::Kind::OntoFlight) return false;
    const double most = kFullest * room.roomAt(seam);
    return room.goersAt(seam) >= most * *ownSide / length(seam.line) ||
           room.goersAt(seam) + room.oncomersAt(seam) >= most;
}

std::optional<Vec> legKeepingRight(const Portal& seam, const Point& position, const FlightRoom& room) {
    const std::optional<double> ownSide = ownSideOf(seam, room);
    if (!ownSide) return {};
    const LineFrame frame(seam.line);
    const Point at = frame.local(position);
    if (mustStayBack(seam, room) && at.y() > 0 && at.y() < kLane / 2 && at.x() > 0 &&
        at.x() < length(seam.line))
        return (frame.world({-kLane / 4, kLane / 2}) - seam.line.from).cast<float>();
    const std::optional<Point> leg = seam.kind == Portal::Kind::OffFlight
                                         ? legOnFlight(at, *ownSide)
                                         : legAtMouth(at, *ownSide, length(seam.line));
    if (!leg) return {};
    return (frame.world(*leg) - seam.line.from).cast<float>();
}

}  // namespace throng::detail
