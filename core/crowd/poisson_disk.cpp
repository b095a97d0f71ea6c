#include "core/crowd/poisson_disk.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "core/geometry/clipping.hpp"
#include "core/geometry/point_hash.hpp"
#include "core/geometry/shape.hpp"

namespace throng::detail {
namespace {

constexpr double kYield = 0.54;  // points per spacing², a little under what a pass achieves

/// Throws darts evenly at a region, without wasting them on a bounding box that is mostly empty.
class DartBoard {
public:
    explicit DartBoard(const Region& region) : locator_(Shape(region)) {
        cover(AreaCutter(region), bounds(region));
    }

    [[nodiscard]] bool contains(const Point& point) const { return locator_.contains(point); }

    Point dart(Random& random) const {
        while (true) {
            const auto pick = std::ranges::lower_bound(totals_, random.uniform() * totals_.back());
            Point point = random.inBox(boxes_[pick - totals_.begin()]);
            if (contains(point)) return point;
        }
    }

private:
    void cover(const AreaCutter& part, const Box& box) {
        constexpr double kSmallestBox = 0.05;
        const double area = part.area();
        if (area < 1e-12) return;
        int axis = 0;
        if (box.sizes().maxCoeff(&axis) < kSmallestBox || area > 0.2 * box.volume()) {
            boxes_.push_back(box);
            totals_.push_back((totals_.empty() ? 0 : totals_.back()) + box.volume());
            return;
        }
        Box lower = box;
        Box upper = box;
        lower.max()[axis] = upper.min()[axis] = box.center()[axis];
        cover(part.below(axis, box.center()[axis]), lower);
        cover(part.above(axis, box.center()[axis]), upper);
    }

    Locator locator_;
    std::vector<Box> boxes_;
    std::vector<double> totals_;  ///< running sum of the boxes' areas
};

/// Bridson (2007). Growth does not cross walls or follow narrow aisles, so it restarts from darts.
std::vector<Point> poissonDisk(const DartBoard& board, double spacing, std::size_t expected, Random& random) {
    constexpr int kTries = 12;
    constexpr double kOuterRadius = 1.5;  // in spacings; Bridson's 2 needs more tries to fill the gaps
    std::vector<Point> points;
    std::vector<std::size_t> active;
    PointHash hash(spacing, expected);
    const auto offer = [&](const Point& candidate) {
        const auto tooNear = [&](std::size_t i) {
            return (points[i] - candidate).squaredNorm() < spacing * spacing;
        };
        if (hash.anyNear(candidate, tooNear) || !board.contains(candidate)) return;
        active.push_back(points.size());
        points.push_back(candidate);
        hash.add(candidate);
    };
    for (std::size_t darts = 2 * std::min<std::size_t>(expected, 50'000) + 100; darts > 0; --darts) {
        offer(board.dart(random));
        while (!active.empty()) {
            const Point centre = points[active.back()];
            active.pop_back();
            for (int i = 0; i < kTries; ++i) {
                const double distance = spacing * std::lerp(1.0, kOuterRadius, random.uniform());
                offer(centre + distance * random.direction());
            }
        }
    }
    return points;
}

}  // namespace

std::vector<Point> spreadEvenly(const Region& region, std::size_t count, Random random) {
    if (count == 0) return {};
    const DartBoard board(region);
    const auto wanted = static_cast<double>(count);
    double spacing = std::sqrt(kYield * area(region) / wanted);
    std::vector<Point> points = poissonDisk(board, spacing, count, random);
    while (points.size() < count) {
        spacing *= 0.98 * std::sqrt(static_cast<double>(points.size()) / wanted);
        points = poissonDisk(board, spacing, count, random);
    }
    while (points.size() > count) {
        points[random.below(points.size())] = points.back();
        points.pop_back();
    }
    std::ranges::sort(points, {},
                      [](const Point& p) { return std::tuple(std::floor(p.y() / 2), p.x(), p.y()); });
    return points;
}

std::vector<Point> spreadStably(const Region& region, const Region& frame, std::size_t count,
                                const Random& random) {
    constexpr double kLeastShare = 0.1;  // of the frame; below it, few points would stay
    const double share = area(region) / area(frame);
    if (share < kLeastShare || share > 1 - 1e-9) return spreadEvenly(region, count, random);

    std::vector<Point> points = spreadEvenly(frame, count, random);
    const Locator floor{Shape(region)};
    const DartBoard board(frame);
    // In steps of a tenth, so that a small change of area leaves it as it is.
    const double spacing =
        std::sqrt(kYield * std::ceil(10 * share) / 10 * area(frame) / static_cast<double>(count));
    PointHash hash(spacing, count);
    std::vector<Point> placed;
    std::vector<std::size_t> missed;
    const auto place = [&](const Point& point) {
        hash.add(point);
        placed.push_back(point);
    };
    for (std::size_t i = 0; i < count; ++i) {
        if (floor.contains(points[i])) {
            place(points[i]);
        } else {
            missed.push_back(i);
        }
    }
    // Each has darts of its own, and takes the first that lands clear of others. It grows less choosy.
    for (const std::size_t i : missed) {
        Random darts = random.with(i);
        for (double clear = spacing;; clear *= 0.996) {
            while (!floor.contains(points[i] = board.dart(darts))) {
            }
            if (!hash.anyNear(points[i],
                              [&](std::size_t j) { return (placed[j] - points[i]).norm() < clear; }))
                break;
        }
        place(points[i]);
    }
    return points;
}

std::vector<Point> scatter(const Region& region, std::size_t count, Random random) {
    const DartBoard board(region);
    std::vector<Point> points(count);
    for (Point& point : points) point = board.dart(random);
    return points;
}

}  // namespace throng::detail
