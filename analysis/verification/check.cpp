#include "analysis/verification/check.hpp"

#include <algorithm>
#include <format>

#include "core/scenario/names.hpp"

namespace throng::verification {

std::string listed(const Series& series, int decimals) {
    std::vector<std::string> values;
    values.reserve(series.points.size());
    for (const Point& point : series.points) values.push_back(std::format("{:.{}f}", point.y(), decimals));
    return detail::joined(values, ", ");
}

void judgeShortfall(Check& check, double error, double tolerated) {
    check.expected += std::format("; a known miss, which fails beyond {} times that", tolerated);
    check.passed = error <= tolerated;
    check.missesAim = error > 1;
}

bool goes(const Series& series, double sign) {
    const auto against = [=](const Point& a, const Point& b) { return !(sign * (b.y() - a.y()) > 0); };
    return std::ranges::adjacent_find(series.points, against) == series.points.end() &&
           std::ranges::all_of(series.points, [](const Point& point) { return point.allFinite(); });
}

}  // namespace throng::verification
