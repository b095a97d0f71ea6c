#include "core/simulation/run_state.hpp"

#include <algorithm>
#include <cmath>

#include "core/scenario/catalogue.hpp"
#include "core/version.hpp"

namespace throng::detail {
namespace {

constexpr double kFrameInterval = 0.2;

RunRecord startRecord(const WorldData& world, std::uint64_t seed) {
    const double timeStep = world.model->timeStep();
    RunRecord record{.scenario = world.scenario,
                     .version = version(),
                     .frameInterval = std::round(kFrameInterval / timeStep) * timeStep,
                     .people = world.occupants.spawn(seed),
                     .outcome = {.warnings = world.warnings}};
    record.groups = world.grouping.form(record.people, seed);
    record.scenario.seed = seed;
    record.scenario.background.reset();
    record.scenario.model = withDefaults(record.scenario.model);
    return record;
}

}  // namespace

RunState::RunState(std::shared_ptr<const WorldData> shared, std::uint64_t seed)
    : world(std::move(shared)),
      clock(world->model->timeStep()),
      record(startRecord(*world, seed)),
      crowd(static_cast<int>(record.people.size())),
      bodies(record.people.size() + kPadding),
      coarsePositions(bodies.size()),
      remaining(record.people.size()) {
    for (int i = 0; i < crowd.size; ++i) {
        Person& placed = record.people[i];
        crowd.id[i] = i;
        crowd.motion.x[i] = static_cast<float>(placed.start.x());
        crowd.motion.y[i] = static_cast<float>(placed.start.y());
        crowd.radius[i] = static_cast<float>(placed.radius);
        crowd.freeSpeed[i] = static_cast<float>(placed.speed);
        crowd.course(i).anchor = crowd.motion.position(i);
        crowd.course(i).since = static_cast<float>(placed.delay);
        const std::size_t level = world->occupants.levelOf(placed.crowd);
        if (building().hasLevels()) crowd.surfaces.push_back(static_cast<std::uint16_t>(level));
        placed.start += building().originOf(level);
    }
    const std::vector<CrowdSpec>& crowds = record.scenario.crowds;
    if (std::ranges::any_of(crowds, [](const CrowdSpec& spec) { return spec.urgency.has_value(); })) {
        for (const Person& person : record.people)
            crowd.urgencies.push_back(
                static_cast<float>(crowds[person.crowd].urgency.value_or(kUsualUrgency)));
    }
}

std::optional<int> RunState::indexOf(std::uint32_t id) const {
    const auto i = static_cast<int>(
        std::find(crowd.id.begin(), crowd.id.begin() + crowd.size, static_cast<int>(id)) - crowd.id.begin());
    return i < crowd.size && crowd.outflow[i] == kInside ? std::optional(i) : std::nullopt;
}

}  // namespace throng::detail
