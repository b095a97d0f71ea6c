#include "analysis/fields/diagnostics.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <complex>
#include <numbers>

#include "core/geometry/capsule.hpp"
#include "core/geometry/point_hash.hpp"
#include "core/scenario/bodies.hpp"
#include "core/scenario/limits.hpp"

namespace throng::detail {
namespace {

/// In metres. It takes in everyone whom the broadest body can touch.
constexpr double kLatticeReach = 2 * kRadiusRange.max;
constexpr std::size_t kLatticeNeighbours = 6;

// Someone is stuck once they have not got this far from one spot for this long.
constexpr double kStuckDistance = 0.2;
constexpr double kStuckTime = 2;

}  // namespace

double hexaticOrder(std::span<const Point> offsets) {
    std::complex<double> sum;
    for (const Point& offset : offsets) {
        const Point unit = offset.normalized();
        const std::complex<double> turn(unit.x(), unit.y());
        const std::complex<double> cube = turn * turn * turn;
        sum += cube * cube;
    }
    return std::sqrt(std::norm(sum)) / static_cast<double>(offsets.size());
}

Diagnostics::Diagnostics(const RunRecord& record, FieldOptions options)
    : options_(std::move(options)),
      frameInterval_(record.frameInterval),
      rounding_((hasOvals(record.scenario) ? 2 : std::numbers::sqrt2) * record.resolution),
      splitter_(surfacesWithFields(record.scenario)),
      sums_(std::max<std::size_t>(1, surfacesWithFields(record.scenario))) {
    people_.reserve(record.people.size());
    for (const Person& person : record.people) {
        people_.push_back({static_cast<float>(person.radius),
                           static_cast<float>(aspectOf(record.scenario.crowds.at(person.crowd))),
                           person.trapped, HUGE_VAL, person.start, person.delay});
    }
    for (const Sheltered& one : record.outcome.sheltered) people_.at(one.person).shelteredAt = one.time;
}

std::vector<Diagnostics::Packing> Diagnostics::packingOf(const Frame& frame) const {
    const std::size_t count = frame.ids.size();
    PointHash hash(kLatticeReach, count);
    std::vector<Capsule> bodies(count);
    for (std::size_t i = 0; i < count; ++i) {
        hash.add(frame.positions[i]);
        const Tracked& person = people_[frame.ids[i]];
        const double angle = frame.facings.empty() ? 0 : frame.facings[i];
        bodies[i] = Capsule::ofBody(person.radius, person.aspect,
                                    Point(std::cos(angle), std::sin(angle)).cast<float>());
    }
    std::vector<Packing> packings(count);
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, 128), [&](const auto& range) {
        std::vector<Point> near;
        for (std::size_t i = range.begin(); i < range.end(); ++i) {
            near.clear();
            hash.forEachNear(frame.positions[i], [&](std::size_t j) {
                const Point offset = frame.positions[j] - frame.positions[i];
                if (j == i || offset.squaredNorm() > kLatticeReach * kLatticeReach) return;
                near.push_back(offset);
                const double depth = -gapBetween(bodies[i], offset.cast<float>(), bodies[j]).width;
                if (depth > rounding_) packings[i].overlap = std::max(packings[i].overlap, depth);
            });
            if (near.size() < kLatticeNeighbours) continue;
            std::ranges::sort(near, {}, [](const Point& offset) { return offset.squaredNorm(); });
            packings[i].order = hexaticOrder(std::span(near).first(kLatticeNeighbours));
        }
    });
    return packings;
}

void Diagnostics::add(const Frame& frame, bool inWindow) {
    for (std::size_t i = 0; i < frame.ids.size(); ++i) {
        Tracked& person = people_.at(frame.ids[i]);
        if ((frame.positions[i] - person.anchor).norm() < kStuckDistance) continue;
        person.anchor = frame.positions[i];
        person.since = frame.time;
    }
    if (inWindow)
        splitter_.forEachPart(frame, {}, [&](std::size_t surface, const Frame& part, Velocities /*none*/) {
            count(part, surface);
        });
}

void Diagnostics::count(const Frame& frame, std::size_t surface) {
    if (frame.ids.empty()) return;
    const std::vector<Packing> packings = packingOf(frame);
    for (std::size_t i = 0; i < frame.ids.size(); ++i) {
        Sums& sums = sums_[surface][cellOf(frame.positions[i], options_.origin, options_.cell)];
        sums.overlap = std::max(sums.overlap, packings[i].overlap);
        sums.order += packings[i].order.value_or(0);
        sums.withOrder += packings[i].order ? 1 : 0;
        const Tracked& person = people_[frame.ids[i]];
        if (!person.trapped && frame.time < person.shelteredAt &&
            frame.time - person.since > kStuckTime + 1e-6)
            ++sums.stuck;
    }
}

void Diagnostics::fill(Fields& fields, std::size_t surface) const {
    const auto size = std::ssize(fields.grid.cells);
    const Eigen::ArrayXd zeros = Eigen::ArrayXd::Zero(size);
    fields.overlap = {"overlap", "m", zeros, fields.samples.values > 0};
    fields.stuck = {"stuck_s", "s", zeros, Eigen::ArrayX<bool>::Constant(size, true)};
    fields.latticeOrder = {"psi6", "", zeros, Eigen::ArrayX<bool>::Constant(size, false)};
    for (Eigen::Index i = 0; i < size; ++i) {
        const auto found = sums_[surface].find(fields.grid.cells[i]);
        if (found == sums_[surface].end()) continue;
        const Sums& sums = found->second;
        fields.overlap.values[i] = sums.overlap;
        fields.stuck.values[i] = static_cast<double>(sums.stuck) * frameInterval_;
        fields.latticeOrder.hasData[i] = sums.withOrder > 0;
        if (sums.withOrder > 0)
            fields.latticeOrder.values[i] = sums.order / static_cast<double>(sums.withOrder);
    }
}

}  // namespace throng::detail
