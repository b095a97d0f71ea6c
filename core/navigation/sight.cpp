#include "core/navigation/sight.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include "core/geometry/planar.hpp"
#include "core/navigation/tree_search.hpp"

namespace throng::detail {
namespace {

double squaredDistance(const Segment& segment, const Point& point) {
    return (closestPoint(segment, point) - point).squaredNorm();
}

bool blocks(const Wall& wall, const Walk& walk) {
    // A wall seen from behind is covered by one that faces the walker.
    if (side(wall.segment, walk.path.from) <= 0) return false;
    if (wall.exit != kNoExit && wall.exit == walk.through) return false;
    if (meet(wall.segment, walk.path)) return true;
    const double closest =
        std::min({squaredDistance(walk.path, wall.segment.from), squaredDistance(walk.path, wall.segment.to),
                  squaredDistance(wall.segment, walk.path.to)});
    if (closest >= walk.clearance * walk.clearance) return false;
    return std::sqrt(closest) <
           std::min(walk.clearance, distance(wall.segment, walk.path.from)) - Sight::kTolerance;
}

struct NearestWall {
    using Scalar = double;
    const std::vector<Wall>* walls;
    Point point;
    [[nodiscard]] double minimumOnVolume(const Box& box) const { return box.squaredExteriorDistance(point); }
    [[nodiscard]] double minimumOnObject(int wall) const {
        return squaredDistance((*walls)[wall].segment, point);
    }
};

}  // namespace

Sight::Sight(std::vector<Wall> walls) : walls_(std::move(walls)) {
    std::vector<int> indices(walls_.size());
    std::iota(indices.begin(), indices.end(), 0);
    std::vector<Box> boxes;
    boxes.reserve(walls_.size());
    std::vector<Segment> segments;
    segments.reserve(walls_.size());
    Box extent;
    for (const Wall& wall : walls_)
        extent.extend(boxes.emplace_back(bounds(segments.emplace_back(wall.segment))));
    strips_ = StripIndex(Lattice::fitting(segments), segments);
    tree_.init(indices.begin(), indices.end(), boxes.begin(), boxes.end());

    constexpr double kMostSamples = 20'000;
    corner_ = extent.min();
    spacing_ = std::max(1.0, std::sqrt(extent.volume() / kMostSamples));
    const Eigen::Array2i size = (extent.sizes() / spacing_).array().ceil().cast<int>() + 1;
    wallDistances_ = Eigen::ArrayXXf::NullaryExpr(size.x(), size.y(), [&](Eigen::Index x, Eigen::Index y) {
        return static_cast<float>(wallDistance(corner_ + spacing_ * Point(x, y)));
    });
}

bool Sight::allows(const Walk& walk) const {
    const Point span = walk.path.to - walk.path.from;
    const double aside = (walk.clearance + StripIndex::kEntryRounding) * span.norm();
    return !strips_.anyNear(walk.path, walk.clearance, [&](const StripIndex::Entry& wall) {
        const double from = cross(span, widened(wall.from) - walk.path.from);
        const double to = cross(span, widened(wall.to) - walk.path.from);
        return std::max(std::min(from, to), -std::max(from, to)) <= aside && blocks(walls_[wall.index], walk);
    });
}

bool Sight::anyWallWithin(const Point& point, double distance) const {
    return strips_.anyNear({point, point}, distance, [&](const StripIndex::Entry& wall) {
        return squaredDistance(walls_[wall.index].segment, point) <= distance * distance;
    });
}

int Sight::wallInTheWay(const Walk& walk, int suspect) const {
    if (blocks(walls_[suspect], walk)) return suspect;
    const Box around = bounds(walk.path, walk.clearance);
    const Point normal = leftNormal(direction(walk.path));
    const auto nearPath = [&](const Box& box) {
        return box.intersects(around) && std::abs(normal.dot(box.center() - walk.path.from)) <=
                                             normal.cwiseAbs().dot(box.sizes()) / 2 + walk.clearance;
    };
    anyInTree(tree_, nearPath, [&](int wall) {
        if (!blocks(walls_[wall], walk)) return false;
        suspect = wall;
        return true;
    });
    return suspect;
}

double Sight::wallDistance(const Point& point) const {
    NearestWall nearest{&walls_, point};
    return std::sqrt(Eigen::BVMinimize(tree_, nearest));
}

double Sight::leastWallDistance(const Point& point) const {
    const Point place = (point - corner_) / spacing_ + Point(0.5, 0.5);
    const auto x =
        std::clamp<Eigen::Index>(static_cast<Eigen::Index>(place.x()), 0, wallDistances_.rows() - 1);
    const auto y =
        std::clamp<Eigen::Index>(static_cast<Eigen::Index>(place.y()), 0, wallDistances_.cols() - 1);
    return wallDistances_(x, y) - (corner_ + spacing_ * Point(x, y) - point).norm();
}

std::vector<Wall> Sight::wallsNear(const Box& box) const {
    std::vector<int> indices;
    anyInTree(
        tree_, [&](const Box& volume) { return volume.intersects(box); },
        [&](int wall) {
            indices.push_back(wall);
            return false;
        });
    std::ranges::sort(indices);
    std::vector<Wall> walls;
    walls.reserve(indices.size());
    for (const int index : indices) walls.push_back(walls_[index]);
    return walls;
}

}  // namespace throng::detail
