#include "core/simulation/run.hpp"

#include <chrono>
#include <cmath>

namespace throng {
namespace {

std::optional<Status> reasonToEnd(const Simulation& simulation, const RunOptions& options) {
    if (const auto ending = simulation.ending()) return ending;
    if (options.until && simulation.time() >= *options.until - 1e-9) return Status::TimeLimit;
    if (options.stop.stop_requested()) return Status::Interrupted;
    return {};
}

}  // namespace

double run(Simulation& simulation, const RunOptions& options) {
    using Clock = std::chrono::steady_clock;
    const long stepsPerFrame = std::lround(simulation.record().frameInterval / simulation.timeStep());
    std::chrono::duration<double> stepping{};
    Frame frame;
    for (long step = 0;; ++step) {
        if (options.frames != nullptr && step % stepsPerFrame == 0 &&
            (step == 0 || simulation.remaining() > 0)) {
            simulation.capture(frame);
            options.frames->add(frame);
        }
        if (const auto status = reasonToEnd(simulation, options)) {
            simulation.conclude(*status);
            return stepping.count();
        }
        const auto start = Clock::now();
        simulation.step();
        stepping += Clock::now() - start;
        if (options.afterStep) options.afterStep(simulation);
    }
}

}  // namespace throng
