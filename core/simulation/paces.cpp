#include "core/simulation/paces.hpp"

#include <algorithm>

#include "core/navigation/stair_law.hpp"
#include "core/scenario/distribution.hpp"

namespace throng::detail {

Paces::Paces(RunState& run, const Merging& merging, const FlightRoom& room)
    : run_(run),
      crowd_(run.crowd),
      merging_(merging),
      room_(room),
      sluggishness_(run.world->model->habits().sluggishness),
      levels_(static_cast<int>(run.record.scenario.levels.size())) {
    const Scenario& scenario = run.record.scenario;
    if (!run.plan().terrain.isEven() || sluggishness_ > 0 || !scenario.stairs.empty() ||
        !run.record.groups.empty())
        crowd_.pace.setOnes(crowd_.radius.size());
    for (const Flight& flight : scenario.stairs) {
        const FlightShape& shape = run.building().shapeOf(slopes_.size());
        Slope& slope =
            slopes_.emplace_back(shape.up().cast<float>(), static_cast<float>(cosineOfSlope(shape)));
        if (flight.kind == Flight::Kind::Escalator)
            slope.beltSpeed = slope.cosine * static_cast<float>(flight.speed);
        for (const int upward : {0, 1}) {
            const Gait gait = gaitOn(flight, shape, upward != 0, scenario.model);
            slope.ways[upward] = {static_cast<float>(gait.speedFactor),
                                  static_cast<float>(gait.spacingFactor)};
        }
    }
    std::vector<std::size_t> counted(scenario.crowds.size());
    for (std::size_t id = 0; !slopes_.empty() && id < run.record.people.size(); ++id) {
        const Person& person = run.record.people[id];
        const CrowdSpec& spec = scenario.crowds[person.crowd];
        // The stream of their speed on the level, so that who is fast there is fast on stairs too.
        const Random random =
            Random(scenario.seed).with(spec.name).with(counted[person.crowd]++).with("speed");
        const auto drawn = [&](const std::optional<Distribution>& speed) {
            return speed ? static_cast<float>(draw(*speed, kSpeedRange, random)) : 0;
        };
        speeds_.push_back({static_cast<float>(person.speed), {drawn(spec.speedDown), drawn(spec.speedUp)}});
    }
}

void Paces::slowBy(std::span<const float> smokeFactors) {
    smokeFactors_ = smokeFactors;
    crowd_.pace.setOnes(crowd_.radius.size());
}

inline const Paces::Slope* Paces::slopeUnder(int i) const {
    return !slopes_.empty() && crowd_.surface(i) >= levels_ ? &slopes_[crowd_.surface(i) - levels_] : nullptr;
}

inline float Paces::speedOn(const Slope& slope, int i, bool upward) const {
    if (slope.beltSpeed > 0) return slope.beltSpeed;
    const OwnSpeeds& own = speeds_[crowd_.id[i]];
    const int way = upward ? 1 : 0;
    return smokeFactorOf(i) *
           (own.onSlope[way] > 0 ? own.onSlope[way] * slope.cosine : own.level * slope.ways[way].speedFactor);
}

double Paces::freeSpeedOf(int i) const {
    if (const Slope* slope = slopeUnder(i))
        return speedOn(*slope, i, slope->up.dot(run_.bodies[i].heading) > 0);
    return run_.person(i).speed * smokeFactorOf(i) * (crowd_.pace.size() > 0 ? crowd_.pace[i] : 1);
}

void Paces::set(Slice slice) {
    constexpr float kStanding = 1e-3F;  // m/s; the models divide by it
    if (crowd_.pace.size() == 0) return;
    const Terrain& terrain = run_.plan().terrain;
    for (int i = slice.begin; i < slice.end; ++i) {
        const Body& body = run_.bodies[i];
        const double eagerness = 1 - sluggishness_ * std::clamp(crowd_.hindrance[i], 0.0F, 1.0F);
        if (const Slope* slope = slopeUnder(i)) {
            const bool upward = slope->up.dot(body.heading) > 0;
            crowd_.pace[i] = slope->ways[upward ? 1 : 0].spacingFactor;
            crowd_.freeSpeed[i] =
                speedOn(*slope, i, upward) * (slope->beltSpeed > 0 ? 1 : static_cast<float>(eagerness));
            if (slope->beltSpeed == 0 && merging_.defers(crowd_, i)) crowd_.freeSpeed[i] = kStanding;
            continue;
        }
        // Those who have left keep the pace of the floor at the exit, or a stair that ends there would drain
        // too fast.
        crowd_.pace[i] =
            terrain.isEven()
                ? 1
                : terrain.paceAt(crowd_.outflow[i] == kInside ? body.position : crowd_.course(i).anchor,
                                 body.heading);
        const double speed = speeds_.empty() ? run_.person(i).speed : speeds_[crowd_.id[i]].level;
        crowd_.freeSpeed[i] = crowd_.pace[i] * static_cast<float>(eagerness * speed) * smokeFactorOf(i);
        if (!slopes_.empty() && (room_.keepsWaiting(crowd_, i) || merging_.defersToFlight(crowd_, i)))
            crowd_.freeSpeed[i] = kStanding;
    }
}

}  // namespace throng::detail
