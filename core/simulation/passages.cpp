#include "core/simulation/passages.hpp"

namespace throng::detail {
namespace {

void putAt(Crowd& crowd, int i, const Point& position) {
    crowd.motion.x[i] = static_cast<float>(position.x());
    crowd.motion.y[i] = static_cast<float>(position.y());
    crowd.motion.carryX[i] = crowd.motion.carryY[i] = 0;
}

/// Nobody may end a step on a seam itself, where rounding would decide which side they are on.
bool crossSeam(RunState& run, int i, const Portal& seam, double share) {
    Crowd& crowd = run.crowd;
    const Portal& beyond = run.building().portals()[seam.arrival];
    const Segment step{widened(run.bodies[i].position), widened(crowd.motion.position(i))};
    const double across = std::clamp(
        direction(seam.line).dot(pointAt(step, share) - seam.line.from) / length(seam.line), 0.0, 1.0);
    const Point sill = beyond.sill(1 - across);
    Point end = step.to + seam.shift;
    if (side(beyond.line, end) < side(beyond.line, sill)) {
        if ((sill - seam.shift - step.from).norm() > crowd.freeSpeed[i] * run.clock.timeStep()) {
            putAt(crowd, i, seam.sill(across));
            return false;
        }
        end = sill;
    } else if (!run.building().routerOf(beyond.surface).sight().allows({{sill, end}})) {
        end = sill;  // the surface is shorter than the rest of the step
    }
    putAt(crowd, i, end);
    crowd.surfaces[crowd.id[i]] = static_cast<std::uint16_t>(beyond.surface);
    crowd.course(i).anchor = crowd.motion.position(i);
    crowd.course(i).exit = static_cast<std::int16_t>(crowd.course(i).stays() ? kNoExitYet : seam.arrival);
    return true;
}

}  // namespace

std::vector<int> carryOver(RunState& run, std::span<const std::pair<int, Crossing>> passages, Lifts* lifts) {
    std::vector<int> arrived;
    for (const auto& [i, crossing] : passages) {
        const Portal& portal = run.building().portals()[crossing.exit];
        const Course& course = run.crowd.course(i);
        const bool bound = course.passableExit() == crossing.exit && (!course.stays() || portal.isSeam());
        if (bound && portal.isSeam()) {
            if (crossSeam(run, i, portal, crossing.share)) arrived.push_back(i);
        } else if (!bound || lifts == nullptr || !lifts->board(run.crowd, i, run.clock.time())) {
            putAt(run.crowd, i, widened(run.bodies[i].position));
        }
    }
    return arrived;
}

}  // namespace throng::detail
