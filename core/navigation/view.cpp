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

using Entries = std::span<const StripIndex::Entry>;

/// What a beam may meet in one strip.
struct Crossing {
    Beam beam;
    Entries points;
    Entries walls;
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
          berth_(std::max(0.0, from.clearance - 3 * Sight::kTolerance - StripIndex::kEntryRounding)),
          axis_(axis),
          way_(way),
          found_(found) {}

    void run() {
        thread_local std::vector<Beam> beams;
        thread_local std::vector<Crossing> crossings;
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
            // All look-ups come first, so that their waits for memory overlap.
            crossings.clear();
            for (const Beam& beam : beams)
                crossings.push_back({beam, touching(landmarks_.strips_, beam, 0),
                                     touching(landmarks_.sight_->strips(), beam, berth_)});
            beams.clear();
            for (const auto& [beam, points, walls] : crossings) {
                listPoints(beam, points);
                passOn(beam, shadowsOn(beam, walls, shadows), beams);
            }
        }
        found_.resize(listed_);
    }

private:
    [[nodiscard]] Entries touching(const StripIndex& index, const Beam& beam, double margin) const {
        const Entries entries =
            index.in(axis_, strip_, middle_ + std::min(beam.least * near_, beam.least * far_) - margin,
                     middle_ + std::max(beam.greatest * near_, beam.greatest * far_) + margin);
        constexpr std::size_t kPerCacheLine = 3;
        for (std::size_t i = 0; i < 3 * kPerCacheLine; i += kPerCacheLine)
            __builtin_prefetch(entries.data() + std::min(i, entries.size()));
        return entries;
    }

    // Here and for shadows, all are written and only some are kept: a branch would often be guessed wrong.
    void listPoints(const Beam& beam, Entries points) {
        if (listed_ + points.size() > found_.size()) found_.resize(2 * listed_ + points.size() + kGrowth);
        int* next = found_.data() + listed_;
        for (const StripIndex::Entry& point : points) {
            const double ahead = way_ * (point.from[axis_] - start_);
            const double aside = point.from[1 - axis_] - middle_;
            *next = point.index;
            next += std::min(aside - beam.least * ahead, beam.greatest * ahead - aside) >=
                            -StripIndex::kEntryRounding
                        ? 1
                        : 0;
        }
        listed_ = next - found_.data();
    }

    /// Of the parts of walls within this strip. A body cannot pass close to a wall's ends either, which also
    /// seals the joints between walls.
    std::span<Beam> shadowsOn(const Beam& beam, Entries walls, std::vector<Beam>& shadows) const {
        if (walls.size() > shadows.size()) shadows.resize(walls.size());
        const double hand = axis_ == 0 ? way_ : -way_;
        std::size_t count = 0;
        for (const StripIndex::Entry& wall : walls) {
            if (from_.through != kNoExit && landmarks_.sight_->wall(wall.index).exit == from_.through)
                continue;
            const Eigen::Array2d ahead = way_ * (Eigen::Array2d(wall.from[axis_], wall.to[axis_]) - start_);
            const Eigen::Array2d aside = Eigen::Array2d(wall.from[1 - axis_], wall.to[1 - axis_]) - middle_;
            const double facing = hand * (ahead[0] * aside[1] - ahead[1] * aside[0]);
            const Eigen::Array2d within = ahead.max(near_).min(far_);
            const double depth = ahead[1] - ahead[0];
            const double slope =
                (aside[1] - aside[0]) / std::copysign(std::max(std::abs(depth), 1e-100), depth);
            const Eigen::Array2d cut = aside + (within - ahead) * slope;
            const Eigen::Array2d perAhead = 1 / within;
            const Beam shadow{((cut - berth_) * perAhead).minCoeff(), ((cut + berth_) * perAhead).maxCoeff()};
            const double inStrip = std::min(far_ - ahead.minCoeff(), ahead.maxCoeff() - near_);
            const double onBeam = std::min(beam.greatest - shadow.least, shadow.greatest - beam.least);
            shadows[count] = shadow;
            count += std::min({facing, inStrip, onBeam}) > 0 ? 1 : 0;
        }
        return std::span(shadows).first(count);
    }

    static void passOn(Beam beam, std::span<Beam> shadows, std::vector<Beam>& onward) {
        if (shadows.size() > 1) std::ranges::sort(shadows, {}, &Beam::least);
        for (const Beam& shadow : shadows) {
            if (shadow.least > beam.least) onward.push_back({beam.least, shadow.least});
            beam.least = std::max(beam.least, shadow.greatest);
        }
        if (beam.least < beam.greatest) onward.push_back(beam);
    }

    static constexpr std::size_t kGrowth = 64;

    const Landmarks& landmarks_;
    const Viewpoint& from_;
    double berth_;  ///< a walk that comes this close to a wall is surely blocked
    int axis_;
    int way_;
    std::vector<int>& found_;
    double start_ = from_.place[axis_];
    double middle_ = from_.place[1 - axis_];
    std::size_t listed_ = found_.size();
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
    strips_.forEachNear(line, reach, [&](const StripIndex::Entry& point) {
        if (distance(line, points_[point.index]) <= reach) found.push_back(point.index);
    });
}

}  // namespace throng::detail
