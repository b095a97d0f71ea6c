#include "core/geometry/shelf_packing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace throng::detail {

std::vector<Point> packOnShelves(const std::vector<Box>& boxes) {
    std::vector<Box> whole;
    whole.reserve(boxes.size());
    double total = 0;
    for (const Box& box : boxes)
        total +=
            whole.emplace_back(Point(box.min().array().floor()), Point(box.max().array().ceil())).volume();
    std::vector<std::size_t> order(boxes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return whole[i].sizes().y(); });

    std::vector<Point> offsets(boxes.size());
    Point next = Point::Zero();
    Point size = Point::Zero();
    for (const std::size_t i : order) {
        if (next.x() >= std::sqrt(total)) next = {0, size.y()};
        offsets[i] = whole[i].min() - next;
        size = size.cwiseMax(next + whole[i].sizes());
        next.x() += whole[i].sizes().x();
    }
    for (Point& offset : offsets) offset += Point((size / 2).array().round());
    return offsets;
}

}  // namespace throng::detail
