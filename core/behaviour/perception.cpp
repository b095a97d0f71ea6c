#include "core/behaviour/perception.hpp"

#include <algorithm>
#include <limits>

#include "core/geometry/planar.hpp"

namespace throng::detail {
namespace {

Point closestExitPoint(const Plan& plan, const Point& from, int assigned) {
    Point closest = Point::Constant(std::numeric_limits<double>::infinity());
    for (const Threshold& threshold : plan.thresholds) {
        if (assigned >= 0 && assigned != threshold.exit) continue;
        const Point point = closestPoint(threshold.segment, from);
        if ((point - from).squaredNorm() < (closest - from).squaredNorm()) closest = point;
    }
    return closest.allFinite() ? closest : from;
}

}  // namespace

Perception perceptionOf(const Crowd& crowd, int i, double radius, const Building& building,
                        const PathFollower& follower) {
    const Plan& plan = building.routerOf(crowd.surface(i)).plan();
    std::vector<bool> adjoins(building.surfaces());
    adjoins[crowd.surface(i)] = true;
    for (const Portal& portal : building.portals()) {
        if (portal.isSeam() && portal.surface == crowd.surface(i) &&
            distance(portal.line, widened(crowd.motion.position(i))) <= radius)
            adjoins[building.portals()[portal.arrival].surface] = true;
    }
    const Motion& motion = crowd.motion;
    const Point local = motion.position(i).cast<double>();
    Course course = crowd.course(i);  // a copy, since looking must not change the run
    Perception perception{.position = plan.origin + local,
                          .velocity = {motion.vx[i], motion.vy[i]},
                          .exit = plan.origin + closestExitPoint(plan, local, course.exit)};
    if (course.stage == Course::Stage::Yielding) course.askForReview();
    if (!course.stays() && course.target > 0) {
        perception.route =
            follower.legAhead(course, motion.position(i), crowd.radius[i]).cast<double>().normalized();
    }
    for (int j = 0; j < crowd.size; ++j) {
        const Point other =
            motion.position(j).cast<double>() + (building.originOf(crowd.surface(j)) - plan.origin);
        if (j != i && crowd.outflow[j] == kInside && adjoins[crowd.surface(j)] &&
            (other - local).norm() <= radius)
            perception.neighbours.push_back(
                {static_cast<std::uint32_t>(crowd.id[j]), plan.origin + other, {motion.vx[j], motion.vy[j]}});
    }
    std::ranges::sort(perception.neighbours, {}, &Perception::Neighbour::id);
    return perception;
}

}  // namespace throng::detail
