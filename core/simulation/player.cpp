#include "core/simulation/player.hpp"

#include <algorithm>

namespace throng::detail {

int obeyPlayer(RunState& run, const Paces& paces) {
    constexpr double kLeastWish = 1e-3;
    const RunRecord& record = run.record;
    Crowd& crowd = run.crowd;
    const auto index = record.player ? run.indexOf(record.player->id) : std::nullopt;
    if (!record.player || !index || crowd.course(*index).waits()) return -1;
    const std::vector<Player::Input>& inputs = record.player->inputs;
    const Point wish = inputs.empty() ? Point::Zero() : inputs.back().velocity;
    const double speed = wish.stableNorm();
    Body& body = run.bodies[*index];
    body.heading = speed < kLeastWish ? Vec::Zero() : Vec((wish / speed).cast<float>());
    body.heldUp = 0;
    crowd.freeSpeed[*index] = static_cast<float>(std::clamp(speed, kLeastWish, paces.freeSpeedOf(*index)));
    return *index;
}

}  // namespace throng::detail
