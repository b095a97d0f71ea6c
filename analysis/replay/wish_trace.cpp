#include "analysis/replay/wish_trace.hpp"

#include <cmath>
#include <format>

#include "core/simulation/simulation.hpp"

namespace throng::detail {

void traceWishes(const RunRecord& record, std::uint32_t id, std::span<const Point> path,
                 const std::function<bool(const Steering&)>& take) {
    Simulation simulation{World(record.scenario)};
    std::span<const Player::Input> inputs;
    if (record.player) {
        simulation.takeControl(record.player->id);
        inputs = record.player->inputs;
    }
    const auto obey = [&] {
        for (; !inputs.empty() && inputs.front().time <= simulation.time(); inputs = inputs.subspan(1))
            simulation.setWish(inputs.front().velocity);
    };
    const long stepsPerFrame = std::lround(simulation.record().frameInterval / simulation.timeStep());
    obey();
    for (const Point& recorded : path) {
        const auto seen = simulation.perceive(id, 0);
        const auto steering = simulation.steeringOf(id);
        if (!seen || !steering || (seen->position - recorded).norm() > record.resolution) {
            throw InputError("",
                             std::format("wishes are unknown from {:.1f} s on: Throng {} recorded a run that "
                                         "this build does not repeat",
                                         simulation.time(), record.version));
        }
        if (!take(*steering)) return;
        for (long step = 0; step < stepsPerFrame; ++step) {
            simulation.step();
            obey();
        }
    }
}

}  // namespace throng::detail
