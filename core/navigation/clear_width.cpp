#include "core/navigation/clear_width.hpp"

#include <cmath>
#include <format>

#include "core/geometry/line_frame.hpp"

namespace throng::detail {
namespace {

double gapBetween(const Segment& a, const Segment& b) {
    if (meet(a, b)) return 0;
    return std::min({distance(a, b.from), distance(a, b.to), distance(b, a.from), distance(b, a.to)});
}

}  // namespace

double clearWidth(const Segment& line, const std::vector<Segment>& walls, double left, double right) {
    constexpr double kStep = 0.3;
    constexpr double kSlit = 0.25;  // which nobody passes, so that it adds no width
    const LineFrame frame(line);
    const Point end(length(line), 0);
    const Box window(Point(-kStep, -right - kStep), Point(end.x() + kStep, left + kStep));
    const Box around = bounds(line, 2 * kStep + std::max(left, right));

    struct Stop {
        Segment place;
        double way = HUGE_VAL;
    };
    std::vector<Stop> open{{{end, end}}};
    for (const Segment& wall : walls) {
        if (!around.intersects(bounds(wall))) continue;
        if (const auto part = clipped(frame.local(wall), window)) open.push_back({*part});
    }
    // An opening that is hardly more than a slit itself keeps its width.
    const auto passable = [&](double gap) { return gap < kSlit && end.x() >= 2 * kSlit ? 0 : gap; };
    for (Stop reached{{}, 0};;) {
        for (Stop& stop : open)
            stop.way = std::min(stop.way, reached.way + passable(gapBetween(reached.place, stop.place)));
        const auto next = std::ranges::min_element(open, {}, &Stop::way);
        if (next == open.begin()) return next->way;
        reached = *next;
        open.erase(next);
    }
}

std::optional<std::string> narrowingOf(const Segment& line, double clear) {
    constexpr double kWorthSaying = 0.02;
    if (clear >= length(line) - kWorthSaying) return {};
    return std::format("is drawn {:.2f} m long, but walls or obstacles leave a clear width of only {:.2f} m",
                       length(line), clear);
}

}  // namespace throng::detail
