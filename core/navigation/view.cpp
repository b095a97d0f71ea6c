#include "core/navigation/view.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/geometry/planar.hpp"

namespace throng::detail {
namespace {

/// A range of directions, as metres aside for each metre ahead.
struct Beam {
    double least = 0;
    double greatest = 0;
};

constexpr double kBeamRounding = 1e-9;

/// Keeps the slopes s with `level` + s × `rise` of 0 or more.
void keepAbove(double level, double rise, Beam& beam) {
    if (rise > 0) beam.least = std::max(beam.least, -level / rise - kBeamRounding);
    if (rise < 0) beam.greatest = std::min(beam.greatest, -level / rise + kBeamRounding);
    if (rise == 0 && level < 0) beam = {1, -1};
}

}  // namespace

/// The quarter of a view that lies within 45° of one way along an axis.
class Landmarks::Sweep {
public:
    Sweep(const Landmarks& landmarks, const Viewpoint& from, int axis, int way, std::vector<int>& found)
        : landmarks_(landmarks),
          from_(from),
          berth_(std::max(0.0, 0.9 * from.clearance - 2 * Sight::kTolerance)),
          axis_(axis),
          way_(way),
          found_(found) {}

    void run() {
        thread_local std::vector<Beam> beams;
        thread_local std::vector<Beam> onward;
        thread_local std::vector<Beam> shadows;
        const Point ahead = way_ * Point::Unit(axis_);
        const Point aside = Point::Unit(1 - axis_);
        Beam whole{-1 - kBeamRounding, 1 + kBeamRounding};
        keepAbove(cross(from_.wedge.right, ahead), cross(from_.wedge.right, aside), whole);
        keepAbove(cross(ahead, from_.wedge.left), cross(aside, from_.wedge.left), whole);
        if (whole.least > whole.greatest) return;

        beams.assign(1, whole);
        const Lattice& lattice = landmarks_.strips_.lattice();
        for (strip_ = lattice.cellOf(from_.place[axis_], axis_);
             !beams.empty() && strip_ >= 0 && strip_ < lattice.cells[axis_]; strip_ += way_) {
            const double edge =
                way_ * (lattice.edgeOf(strip_ + (way_ < 0 ? 1 : 0), axis_) - from_.place[axis_]);
            near_ = std::max(edge, kBeamRounding);
            far_ = std::max(edge + lattice.side, near_);
            onward.clear();
            for (const Beam& beam : beams) {
                listPoints(beam);
                castShadows(beam, shadows);
                passOn(beam, shadows, onward);
            }
            std::swap(beams, onward);
        }
    }

private:
    /// As metres ahead and aside.
    [[nodiscard]] Point local(const Point& point) const {
        return {way_ * (point[axis_] - from_.place[axis_]), point[1 - axis_] - from_.place[1 - axis_]};
    }

    [[nodiscard]] std::span<const int> touching(const StripIndex& index, const Beam& beam,
                                                double margin) const {
        const double middle = from_.place[1 - axis_];
        return index.in(axis_, strip_, middle + std::min(beam.least * near_, beam.least * far_) - margin,
                        middle + std::max(beam.greatest * near_, beam.greatest * far_) + margin);
    }

    void listPoints(const Beam& beam) {
        for (const int index : touching(landmarks_.strips_, beam, 0)) {
            const Point at = local(landmarks_.points_[index]);
            if (at.y() >= beam.least * at.x() && at.y() <= beam.greatest * at.x()) found_.push_back(index);
        }
    }

    /// Of the parts of walls within this strip. A body cannot pass close to a wall's ends either, which also
    /// seals the joints between walls.
    void castShadows(const Beam& beam, std::vector<Beam>& shadows) const {
        shadows.clear();
        for (const int index : touching(landmarks_.sight_->strips(), beam, berth_)) {
            const auto& [wall, exit] = landmarks_.sight_->wall(index);
            if (side(wall, from_.place) <= 0 || (exit != kNoExit && exit == from_.through)) continue;
            Point first = local(wall.from);
            Point last = local(wall.to);
            if (first.x() > last.x()) std::swap(first, last);
            if (first.x() > far_ || last.x() < near_) continue;
            const auto at = [first, last](double ahead) {
                return Point(
                    ahead, first.y() + (ahead - first.x()) / (last.x() - first.x()) * (last.y() - first.y()));
            };
            if (first.x() < near_) first = at(near_);
            if (last.x() > far_) last = at(far_);
            const Eigen::Array2d perAhead = 1 / Eigen::Array2d(first.x(), last.x());
            const Eigen::Array2d aside(first.y(), last.y());
            const Beam shadow{((aside - berth_) * perAhead).minCoeff(),
                              ((aside + berth_) * perAhead).maxCoeff()};
            if (shadow.least < beam.greatest && shadow.greatest > beam.least) shadows.push_back(shadow);
        }
    }

    static void passOn(Beam beam, std::vector<Beam>& shadows, std::vector<Beam>& onward) {
        if (shadows.size() > 1) std::ranges::sort(shadows, {}, &Beam::least);
        for (const Beam& shadow : shadows) {
            if (shadow.least > beam.least) onward.push_back({beam.least, shadow.least});
            beam.least = std::max(beam.least, shadow.greatest);
        }
        if (beam.least < beam.greatest) onward.push_back(beam);
    }

    const Landmarks& landmarks_;
    const Viewpoint& from_;
    double berth_;  ///< a walk that comes this close to a wall is surely blocked
    int axis_;
    int way_;
    std::vector<int>& found_;
    int strip_ = 0;
    double near_ = 0;  ///< metres ahead at which the strip begins and ends
    double far_ = 0;
};

Landmarks::Landmarks(const Sight& sight, std::vector<Point> points)
    : sight_(&sight), points_(std::move(points)) {
    std::vector<Segment> spots;
    spots.reserve(points_.size());
    for (const Point& point : points_) spots.push_back({point, point});
    strips_ = StripIndex(sight.strips().lattice(), spots);
}

void Landmarks::listInView(const Viewpoint& from, std::vector<int>& found) const {
    if (points_.empty()) return;
    for (const int axis : {0, 1}) {
        for (const int way : {1, -1}) Sweep(*this, from, axis, way, found).run();
    }
}

void Landmarks::listNear(const Segment& line, double reach, std::vector<int>& found) const {
    strips_.anyNear(line, reach, [&](int index) {
        if (distance(line, points_[index]) <= reach) found.push_back(index);
        return false;
    });
}

}  // namespace throng::detail
