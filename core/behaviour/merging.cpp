#include "core/behaviour/merging.hpp"

#include <algorithm>
#include <utility>

namespace throng::detail {
namespace {

constexpr int kGreatestLead = 3;    // people
constexpr double kQueueRange = 3;   // metres from a flight within which the storey's people wait for it
constexpr double kBodyRoom = 0.2;   // metres
constexpr double kLastSteps = 0.5;  // metres
constexpr float kFading = 0.05F;    // people a second
constexpr float kCrowded =
    0.5F;  // m/s: the mean speed on a landing under which a stream is kept off its flight
constexpr float kJammed = 0.35F;  // m/s in plan: the mean speed on a flight under which it is jammed

/// The metres by which someone is outside the arc on which people round a landing to this flight.
double beyondArc(const Portal& ontoFlight, const Crowd& crowd, int i) {
    return distance(ontoFlight.line, widened(crowd.motion.position(i))) - length(ontoFlight.line);
}

}  // namespace

Merging::Merging(const Building& building, std::size_t people)
    : building_(&building),
      streams_(building.surfaces()),
      flightsAt_(building.surfaces()),
      fromFlight_(building.hasLevels() ? people : 0),
      contested_(building.portals().size()),
      storeyLeads_(contested_.size()),
      keptOff_(contested_.size()) {
    for (const Portal& portal : building.portals()) {
        if (portal.kind != Portal::Kind::OntoFlight) continue;
        const int flight = building.portals()[portal.arrival].surface;
        if (std::ranges::count(flightsAt_[portal.surface], flight) == 0)
            flightsAt_[portal.surface].push_back(flight);
    }
}

void Merging::notePassage(const Crowd& crowd, int i, int cameBy) {
    const int passed = building_->portals()[cameBy].arrival;
    const Portal& portal = building_->portals()[passed];
    if (portal.kind == Portal::Kind::OntoFlight)
        storeyLeads_[passed] =
            std::clamp(storeyLeads_[passed] + (fromFlight_[crowd.id[i]] == 0 ? 1.0F : -1.0F), 0.0F,
                       2.0F * kGreatestLead);
    if (portal.kind == Portal::Kind::OffFlight) {
        fromFlight_[crowd.id[i]] = 1;
        const int next = crowd.course(i).exit;
        if (next >= 0 && contested_[next] != 0)
            streams_[portal.surface] = {next, streams_[portal.surface].lead + 1};
    } else if (fromFlight_[crowd.id[i]] == 0) {
        for (const int flight : flightsAt_[portal.surface]) {
            if (Stream& stream = streams_[flight]; stream.joins == passed)
                stream.lead = std::max(0, stream.lead - 1);
        }
    }
}

void Merging::observe(const Crowd& crowd) {
    const std::vector<Portal>& portals = building_->portals();
    std::vector<float> jam(building_->surfaces());
    std::vector<float> jamBefore(portals.size());        // of those who have come by another flight
    std::vector<std::uint8_t> anyInArc(portals.size());  // likewise; to wait for those behind would lock all
    std::vector<std::uint8_t> anyStepOff(portals.size());
    std::ranges::fill(contested_, 0);
    for (int i = 0; i < crowd.size; ++i) {
        const Course& course = crowd.course(i);
        if (course.stage != Course::Stage::Walking || course.exit < 0) continue;
        const Portal& portal = portals[course.exit];
        const float slowness = kJammed - Vec(crowd.motion.vx[i], crowd.motion.vy[i]).norm();
        if (portal.kind == Portal::Kind::OffFlight) {
            jam[portal.surface] += slowness;
            anyStepOff[course.exit] = 1;
        }
        if (portal.kind != Portal::Kind::OntoFlight ||
            distance(portal.line, widened(crowd.motion.position(i))) >= kQueueRange)
            continue;
        if (fromFlight_[crowd.id[i]] == 0) {
            contested_[course.exit] = 1;
        } else {
            jamBefore[course.exit] += slowness + kCrowded - kJammed;
            if (beyondArc(portal, crowd, i) <= kBodyRoom) anyInArc[course.exit] = 1;
        }
    }
    for (std::size_t portal = 0; portal < portals.size(); ++portal) {
        // Nobody takes turns for a flight with oncomers, who may in turn be waiting for them.
        const int beyond = portals[portal].arrival;
        if (contested_[portal] != 0 && (jam[portals[beyond].surface] <= 0 || anyStepOff[beyond] != 0))
            contested_[portal] = 0;
        // A lead fades, so that nobody waits for ever for a stream that cannot pass them.
        float& lead = storeyLeads_[portal];
        lead = std::max(0.0F, lead - static_cast<float>(kInterval) * kFading);
        keptOff_[portal] = jamBefore[portal] > 0 ? anyInArc[portal] : 0;
    }
    releaseStreams();
}

void Merging::releaseStreams() {
    for (Stream& stream : streams_) {
        if (stream.joins != kNoExit && contested_[stream.joins] == 0)
            stream.lead = std::min(stream.lead, kGreatestLead - 1);
    }
}

/// They stand just outside the arc on which the others round the landing.
bool Merging::defersToFlight(const Crowd& crowd, int i) const {
    const int exit = crowd.course(i).exit;
    if (exit < 0 || keptOff_[exit] == 0 || storeyLeads_[exit] < kGreatestLead ||
        fromFlight_[crowd.id[i]] != 0)
        return false;
    const double beyond = beyondArc(building_->portals()[exit], crowd, i);
    return beyond > kBodyRoom && beyond < kBodyRoom + kLastSteps;
}

bool Merging::defers(const Crowd& crowd, int i) const {
    const Stream& stream = streams_[crowd.surface(i)];
    if (stream.lead < kGreatestLead || crowd.course(i).exit < 0) return false;
    const Portal& end = building_->portals()[crowd.course(i).exit];
    return end.isSeam() &&
           building_->portals()[end.arrival].surface == building_->portals()[stream.joins].surface &&
           distance(end.line, widened(crowd.motion.position(i))) < kLastSteps;
}

}  // namespace throng::detail
