#include "core/navigation/sight.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include "core/geometry/planar.hpp"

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

/// Lets Eigen's tree search run on two lambdas. The search ends when `visit` returns true.
template <typename Enters, typename Visit>
struct Search {
    Enters enters;
    Visit visit;
    bool intersectVolume(const Box& box) { return enters(box); }
    bool intersectObject(int wall) { return visit(wall); }
};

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
    for (const Wall& wall : walls_) boxes.push_back(bounds(wall.segment));
    tree_.init(indices.begin(), indices.end(), boxes.begin(), boxes.end());
}

bool Sight::allows(const Walk& walk, int& suspect) const {
    if (blocks(walls_[suspect], walk)) return false;
    const Box around = bounds(walk.path, walk.clearance);
    const Point normal = leftNormal(direction(walk.path));
    const auto nearPath = [&](const Box& box) {
        return box.intersects(around) && std::abs(normal.dot(box.center() - walk.path.from)) <=
                                             normal.cwiseAbs().dot(box.sizes()) / 2 + walk.clearance;
    };
    bool blocked = false;
    Search search{nearPath, [&](int wall) {
                      blocked = blocks(walls_[wall], walk);
                      if (blocked) suspect = wall;
                      return blocked;
                  }};
    Eigen::BVIntersect(tree_, search);
    return !blocked;
}

double Sight::wallDistance(const Point& point) const {
    NearestWall nearest{&walls_, point};
    return std::sqrt(Eigen::BVMinimize(tree_, nearest));
}

std::vector<Wall> Sight::wallsNear(const Box& box) const {
    std::vector<int> indices;
    Search search{[&](const Box& volume) { return volume.intersects(box); },
                  [&](int wall) {
                      indices.push_back(wall);
                      return false;
                  }};
    Eigen::BVIntersect(tree_, search);
    std::ranges::sort(indices);
    std::vector<Wall> walls;
    walls.reserve(indices.size());
    for (const int index : indices) walls.push_back(walls_[index]);
    return walls;
}

}  // namespace throng::detail
