#include "core/simulation/stuck_places.hpp"

#include <algorithm>

#include "core/geometry/point_hash.hpp"

namespace throng::detail {

std::vector<StuckPlace> groupByPlace(const std::vector<Point>& positions, bool trapped) {
    constexpr double kLink = 2;
    PointHash hash(kLink, positions.size());
    for (const Point& position : positions) hash.add(position);

    std::vector<StuckPlace> places;
    std::vector<bool> grouped(positions.size());
    for (std::size_t first = 0; first < positions.size(); ++first) {
        if (grouped[first]) continue;
        grouped[first] = true;
        std::vector<Point> group{positions[first]};
        Point sum = Point::Zero();
        for (std::size_t next = 0; next < group.size(); ++next) {
            const Point member = group[next];
            sum += member;
            hash.forEachNear(member, [&](std::size_t other) {
                if (grouped[other] || (positions[other] - member).norm() >= kLink) return;
                grouped[other] = true;
                group.push_back(positions[other]);
            });
        }
        const Point middle = sum / group.size();
        const auto offCentre = [&](const Point& member) { return (member - middle).squaredNorm(); };
        places.push_back({std::ranges::min(group, {}, offCentre), group.size(), trapped});
    }
    return places;
}

}  // namespace throng::detail
