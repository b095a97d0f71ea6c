#include "core/simulation/engine.hpp"

#include <algorithm>
#include <numeric>

#include "core/assertion.hpp"
#include "core/scenario/bodies.hpp"
#include "core/simulation/invariants.hpp"
#include "core/simulation/passages.hpp"
#include "core/simulation/player.hpp"

namespace throng {

using namespace detail;

namespace {

/// Ovals start out facing along their route.
SolidBodies solidBodiesOf(const Crowd& crowd, const RunRecord& record, const SolidRules& rules) {
    std::vector<float> aspects;
    std::vector<Vec> facings;
    for (int i = 0, ovals = hasOvals(record.scenario) ? crowd.size : 0; i < ovals; ++i) {
        aspects.push_back(static_cast<float>(aspectOf(record.scenario.crowds[record.people[i].crowd])));
        const Vec& leg = crowd.course(i).halfLeg;
        facings.push_back(leg.squaredNorm() > 1e-12F ? leg.normalized() : Vec::UnitX());
    }
    return {rules, std::move(aspects), std::move(facings)};
}

}  // namespace

Simulation::Engine::Engine(std::shared_ptr<const WorldData> world, std::uint64_t seed,
                           const SetUpOptions& options)
    : run(std::move(world), seed),
      smoke(run.world->smoke ? std::optional(SmokeCursor(run.world->smoke)) : std::nullopt),
      doors(run.record.scenario, run.world->scenery),
      refuges(run.world->shelters, run.record.people.size()),
      journeys(run.building(), doors, refuges, follower, run.record, options),
      sort_(run),
      departures_(run, doors, journeys),
      merging_(run.building(), run.record.people.size()),
      flightRoom_(run.record.scenario, run.building(), run.record.people.size()),
      turns_(run.building(), flightRoom_, run.record.people.size()),
      paces_(run, merging_, flightRoom_),
      steered_(run, paces_),
      rightOfWay_(follower, journeys, seed),
      routes_(run, follower, journeys, paces_, turns_, flightRoom_, rightOfWay_),
      givingWay_(
          run.record, run.building(),
          run.building().hasLevels() || !run.world->shelters.empty() || run.world->model->habits().makesWay),
      givingUp_(run.building().whole().sight(), journeys, follower, run.record.scenario.levels.size()),
      eyes_(run.building(), doors, smoke ? &*smoke : nullptr),
      habits_(run.world->model->habits()) {
    if (smoke) paces_.slowBy(exposure.emplace(run, *smoke).speedFactors());
    setOut(options);
    if (const auto rules = run.world->model->solidRules()) {
        solids.emplace(solidBodiesOf(run.crowd, run.record, *rules));
        run.record.resolution = 0.001;  // so that a history shows how deep bodies press into each other
    }
    if (journeys.anyTakeQuickest() ||
        (habits_.avoidsJams && (follower.knowsTurns() || run.building().hasLevels())))
        routeChoice_.emplace(run.building(), doors, journeys, follower, habits_, run.record.scenario);
    if (!run.world->scenery.flowLimits.empty()) flowLimits_.emplace(run.world->scenery, run.clock.timeStep());
    if (!run.record.scenario.stairs.empty()) images_.emplace(run, sort_.cells());
    if (!run.record.scenario.lifts.empty()) lifts.emplace(run.record, run.building(), run.clock.timeStep());
    if (std::ranges::any_of(run.record.scenario.crowds,
                            [](const CrowdSpec& spec) { return spec.rate.has_value(); })) {
        arrivals.emplace(run.record, run.crowd);
        sort_.sortIfDue(run.crowd);
        admitArrivals();
    }
    departures_.releaseThoseInExitAreas();
}

void Simulation::Engine::setOut(const SetUpOptions& options) {
    if (std::ranges::any_of(run.record.scenario.crowds,
                            [](const CrowdSpec& spec) { return spec.knows.has_value(); })) {
        wayfinding_.emplace(run.record, doors, eyes_, journeys);
        wayfinding_->lookRound(run.crowd);
    }
    std::vector<int> walkers(run.crowd.size);
    std::iota(walkers.begin(), walkers.end(), 0);
    std::erase_if(walkers, [&](int id) { return departures_.startsInExitArea(id); });
    journeys.route(run.crowd, walkers, options);
    if (wayfinding_) wayfinding_->decide(run.crowd, 0);
    if (smoke && run.record.scenario.tenability.avoided)
        turningBack_.emplace(run.record, run.building(), eyes_, *smoke, journeys, follower)
            .lookAhead(run.crowd);
    if (!run.record.groups.empty())
        together_.emplace(run.record, run.building(), journeys, follower).observe(run.crowd);
}

std::vector<std::string> Simulation::Engine::warningsOfWays() const {
    std::vector<std::string> warnings = journeys.warnings();
    if (const auto warning = wayfinding_ ? wayfinding_->warning() : std::nullopt)
        warnings.push_back(*warning);
    if (turningBack_) std::ranges::move(turningBack_->warnings(), std::back_inserter(warnings));
    if (const auto warning = givingUp_.warning()) warnings.push_back(*warning);
    return warnings;
}

void Simulation::Engine::step() {
    const bool looksRound = habits_.givesWay && run.clock.isEvery(GivingWay::kInterval);
    const Situation& now = prepare();
    if (habits_.makesWay && run.clock.isEvery(GivingUp::kInterval)) givingUp_.notice(now);
    move(now, looksRound);
    closeStep();
    if (looksRound) givingWay_.stepAside(run.crowd);
    changeSurfaces();
    changeRoutes();
    runLifts();
    admitArrivals();
    departures_.releaseThoseInExitAreas();
    if (isValidating()) validate();
}

void Simulation::Engine::validate() const {
    std::vector<std::uint32_t> absent = arrivals ? arrivals->absent() : std::vector<std::uint32_t>();
    for (const LiftCar& car : cars()) {
        for (const Rider& rider : car.riders()) absent.push_back(rider.id);
    }
    checkInvariants(run, absent);
}

const Situation& Simulation::Engine::prepare() {
    if (!situation_) {
        sort_.sortIfDue(run.crowd);
        if (exposure) exposure->sampleAir(cars());
        routes_.chooseHeadings();
        if (together_ && run.clock.isEvery(KeepingTogether::kInterval)) together_->observe(run.crowd);
        if (together_) together_->apply(run.crowd, run.bodies, habits_.makesWay ? &rightOfWay_ : nullptr);
    }
    steered_.obey();
    const int player = obeyPlayer(run, paces_);
    if (images_) images_->project();
    if (images_ && habits_.makesWay) rightOfWay_.coverImages(run.crowd, run.bodies.size());
    if (flowLimits_) flowLimits_->grant(run.crowd, run.bodies, doors);
    if (lifts) lifts->grant(run.crowd, sort_.cells(), run.clock.time());
    return situation_.emplace(Situation{.crowd = &run.crowd,
                                        .bodies = run.bodies,
                                        .coarsePositions = run.coarsePositions,
                                        .cells = &sort_.cells(),
                                        .scenery = &doors.scenery(),
                                        .random = Random(run.record.scenario.seed).with(run.clock.steps()),
                                        .player = player,
                                        .solids = solids ? &*solids : nullptr,
                                        .ways = routes_.ways(),
                                        .claims = rightOfWay_.claims(),
                                        .goals = rightOfWay_.goals(),
                                        .hasSmoke = smoke.has_value()});
}

std::vector<Body> Simulation::Engine::wantedSpots() const {
    std::vector<Body> spots = arrivals ? arrivals->wantedSpots() : std::vector<Body>();
    if (lifts) std::ranges::copy(lifts->wantedSpots(run.clock.time()), std::back_inserter(spots));
    return spots;
}

/// Phases share a pass where they can, so that a slice is still in the cache for the next.
void Simulation::Engine::move(const Situation& now, bool looksRound) {
    THRONG_ASSERT(situation_ && std::ssize(run.bodies) >= run.crowd.size + kPadding);
    Crowd& crowd = run.crowd;
    if (solids) solids->beginStep(crowd);
    contacts_.fit(crowd);
    givingWay_.beginStep(crowd);
    if (looksRound && (journeys.trapped() > 0 || !run.record.outcome.sheltered.empty()))
        givingWay_.askToClear(now, wantedSpots());
    departures_.beginStep();
    forEachSlice(crowd, [&](Slice slice) {
        contacts_[slice].deepest = run.world->model->move(now, slice, crowd.motion);
        if (looksRound) givingWay_.lookRound(now, slice, routes_.anyWaitsIn(slice));
        if (!solids) departures_.watch(slice);
    });
    if (solids) {
        solids->settle(crowd);
        forEachSlice(crowd, [&](Slice slice) { departures_.watch(slice); });
    }
    steered_.endStep();
    if (together_) together_->endStep(crowd);
    sort_.countStep();
    situation_.reset();
}

void Simulation::Engine::closeStep() {
    Outcome& outcome = run.record.outcome;
    outcome.agentSteps += run.remaining - (arrivals ? arrivals->countAbsent() : 0);
    for (const Contact& contact : contacts_)
        outcome.maxOverlap = std::max<double>(outcome.maxOverlap, contact.deepest);
    const bool queuesForPermit = flowLimits_ && flowLimits_->count(run.crowd, run.bodies);
    const bool anyLeft = departures_.recordCrossings();
    const bool awaitsBuilding = queuesForPermit || doors.anyWillOpen() || (lifts && lifts->anyUnderWay());
    if (awaitsBuilding || anyLeft || routes_.sawProgress() || (arrivals && arrivals->anyToCome()))
        lastProgress = run.clock.time();
    run.clock.advance();
    outcome.endTime = run.clock.time();
    if (exposure) exposure->endStep();
    if (smoke) smoke->moveTo(run.clock.time());
    gridlock.observe(run, awaitsBuilding);
}

void Simulation::Engine::changeSurfaces() {
    if (!run.building().hasLevels()) return;
    if (journeys.trapped() > 0) flightRoom_.discountTrapped(run.crowd);
    std::vector<int> arrived = carryOver(run, departures_.passages(), lifts ? &*lifts : nullptr);
    std::erase_if(arrived, [&](int i) { return run.crowd.course(i).stays(); });
    std::vector<int> cameBy(arrived.size());
    std::ranges::transform(arrived, cameBy.begin(), [&](int i) { return run.crowd.course(i).exit; });
    journeys.goOn(run.crowd, arrived);
    for (std::size_t k = 0; k < arrived.size(); ++k) {
        turns_.begin(run.crowd, arrived[k], cameBy[k], follower);
        flightRoom_.notePassage(run.crowd.id[arrived[k]], cameBy[k]);
        if (flightRoom_.goersAt(run.building().portals()[cameBy[k]]) > 0)
            run.crowd.course(arrived[k]).askForReview();
        merging_.notePassage(run.crowd, arrived[k], cameBy[k]);
    }
    if (run.clock.isEvery(Merging::kInterval)) merging_.observe(run.crowd);
}

void Simulation::Engine::runLifts() {
    if (!lifts) return;
    const Slice out = lifts->advance(run.crowd, sort_.cells(), run.clock.time(),
                                     [&](int i, int door) { return journeys.summon(run.crowd, i, door); });
    std::vector<int> who(out.end - out.begin);
    std::iota(who.begin(), who.end(), out.begin);
    if (!who.empty()) journeys.route(run.crowd, who);
}

void Simulation::Engine::changeRoutes() {
    routes_.passViaPoints();
    if (doors.advanceTo(run.clock.time())) journeys.followDoors(run.crowd, {0, run.crowd.size});
    givingUp_.decide(run.crowd);
    if (run.clock.isEvery(GivingUp::kInterval)) journeys.rerouteStrays(run.crowd, run.clock.time());
    if (wayfinding_ && run.clock.isEvery(Wayfinding::kInterval)) {
        wayfinding_->lookRound(run.crowd);
        wayfinding_->decide(run.crowd, run.clock.time());
    }
    if (routeChoice_ && run.clock.isEvery(RouteChoice::kInterval))
        routeChoice_->reconsider(run.crowd, run.bodies,
                                 Random(run.record.scenario.seed).with("routes").with(run.clock.steps()));
    if (turningBack_ && run.clock.isEvery(TurningBack::kInterval)) turningBack_->lookAhead(run.crowd);
}

void Simulation::Engine::admitArrivals() {
    const Slice admitted = arrivals ? arrivals->admit(run.clock.time(), sort_.cells(), run.crowd) : Slice();
    if (admitted.begin == admitted.end) return;
    sort_.makeDue();
    journeys.followDoors(run.crowd, admitted);
    lastProgress = run.clock.time();
}

}  // namespace throng
