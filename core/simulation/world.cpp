#include "core/simulation/world.hpp"

#include <format>
#include <map>
#include <utility>

#include "core/models/make_model.hpp"
#include "core/phrase.hpp"
#include "core/scenario/catalogue.hpp"
#include "core/scenario/distribution.hpp"
#include "core/scenario/levels.hpp"
#include "core/simulation/world_data.hpp"
#include "core/transport/lift_car.hpp"

namespace throng {
namespace detail {
namespace {

/// The least and greatest value that any crowd can draw.
Range spanOf(const Scenario& scenario, Distribution CrowdSpec::* attribute, const Range& possible) {
    Range span{possible.max, possible.min};
    for (const CrowdSpec& crowd : scenario.crowds) {
        const Range support = supportOf(crowd.*attribute, possible);
        span = {std::min(span.min, support.min), std::max(span.max, support.max)};
    }
    return span;
}

void refuseImpassableExits(const Scenario& scenario, const Router& router) {
    const double radius = spanOf(scenario, &CrowdSpec::radius, kRadiusRange).min;
    const std::vector<Exit> exits = exitsOf(scenario);
    std::vector<Problem> problems;
    for (int exit = 0; std::cmp_less(exit, exits.size()); ++exit) {
        if (!findGates(router.plan(), router.sight(), clearanceFor(radius), {{exit}}).empty()) continue;
        const bool line = std::holds_alternative<Segment>(exits[exit].shape);
        problems.push_back(
            {placeOfExit(scenario, exit),
             std::format(
                 "\"{}\" is too narrow for anyone, or too close to a wall: the slimmest body is {:.2f} m "
                 "wide. {}",
                 exits[exit].name, 2 * radius,
                 line ? "An opening must be wider than that, and lie within 5 cm of its wall"
                      : "People leave when their centre enters the area, so let it reach onto the floor")});
    }
    if (!problems.empty()) throw InputError(std::move(problems));
}

void refuseMisplacedViasAndZones(const Scenario& scenario, const Building& building) {
    std::map<std::size_t, Locator> floors;
    const auto floorAt = [&](std::size_t level) -> const Locator& {
        const auto known = floors.find(level);
        return known != floors.end()
                   ? known->second
                   : floors.emplace(level, Shape(building.routerOf(level).plan().floor)).first->second;
    };
    std::vector<Problem> problems;
    for (std::size_t i = 0; i < scenario.crowds.size(); ++i) {
        const CrowdSpec& crowd = scenario.crowds[i];
        const double clearance = clearanceFor(supportOf(crowd.radius, kRadiusRange).max);
        for (std::size_t k = 0; k < crowd.via.size(); ++k) {
            const std::size_t level = levelIndex(scenario, crowd.via[k].level);
            const Point point = crowd.via[k].point - building.originOf(level);
            if (floorAt(level).contains(point) &&
                building.routerOf(level).sight().wallDistance(point) >= clearance)
                continue;
            problems.push_back(
                {.place = std::format("crowds[{}].via[{}]", i, k),
                 .message = std::format("{} must lie on the floor, {:.3f} m or more from its edge",
                                        describe(crowd.via[k].point), clearance),
                 .point = crowd.via[k].point});
        }
    }
    for (std::size_t i = 0; i < scenario.zones.size(); ++i) {
        const Plan& plan = building.routerOf(levelIndex(scenario, scenario.zones[i].level)).plan();
        if (Shape(translated(scenario.zones[i].area, -plan.origin))
                .intersected(Shape(plan.floor))
                .region()
                .empty())
            problems.push_back({std::format("zones[{}].area", i),
                                std::format("\"{}\" lies outside the floor", scenario.zones[i].name)});
    }
    if (!problems.empty()) throw InputError(std::move(problems));
}

double greatestSpeedIn(const Scenario& scenario) {
    double speed = spanOf(scenario, &CrowdSpec::speed, kSpeedRange).max;
    for (const Flight& flight : scenario.stairs) speed = std::max(speed, flight.speed);
    for (const CrowdSpec& crowd : scenario.crowds) {
        for (const auto& onStairs : {crowd.speedUp, crowd.speedDown}) {
            if (onStairs && !scenario.stairs.empty())
                speed = std::max(speed, supportOf(*onStairs, kSpeedRange).max);
        }
    }
    return speed;
}

void warnOfWheelchairs(const Scenario& scenario, std::vector<Problem>& doubts) {
    if (std::ranges::count(scenario.crowds, Mobility::Wheelchair, &CrowdSpec::mobility) == 0) return;
    for (std::size_t i = 0; i < scenario.lifts.size(); ++i) {
        if (scenario.lifts[i].capacity < kWheelchairPlaces)
            doubts.push_back(warningAt(std::format("lifts[{}].capacity", i),
                                       std::format("a wheelchair takes the room of {} people, which \"{}\" "
                                                   "lacks; it is assumed to carry one all the same",
                                                   kWheelchairPlaces, scenario.lifts[i].name)));
    }
    for (std::size_t i = 0; i < scenario.zones.size(); ++i) {
        if (scenario.zones[i].stair)
            doubts.push_back(warningAt(
                std::format("zones[{}]", i),
                std::format(
                    R"("{}" only slows wheelchair users; to keep them off it, draw it as one of "stairs")",
                    scenario.zones[i].name)));
    }
}

void warnOfUrgency(const Scenario& scenario, std::vector<Problem>& doubts) {
    const auto urged = std::ranges::find_if(scenario.crowds,
                                            [](const CrowdSpec& crowd) { return crowd.urgency.has_value(); });
    if (urged != scenario.crowds.end() && !heedsUrgency(scenario.model))
        doubts.push_back(
            warningAt(std::format("crowds[{}].urgency", urged - scenario.crowds.begin()),
                      std::format("urgency has no effect with the model {}", describeModel(scenario.model))));
}

}  // namespace

WorldData::WorldData(Scenario valid)
    : scenario(std::move(valid)),
      model(makeModel(scenario.model)),
      reach(model->reach(spanOf(scenario, &CrowdSpec::radius, kRadiusRange).max, greatestSpeedIn(scenario))),
      building(scenario, reach),
      occupants(scenario, building),
      grouping(scenario, building),
      shelters(placeRefuges(scenario, building)),
      scenery(scenario, building.whole().plan(), reach, building.portals()),
      doubts(building.whole().plan().warnings) {
    refuseImpassableExits(scenario, building.whole());
    refuseMisplacedViasAndZones(scenario, building);
    warnOfWheelchairs(scenario, doubts);
    warnOfUrgency(scenario, doubts);
    std::vector<Segment> segments;
    for (const Threshold& threshold : building.whole().plan().thresholds)
        segments.push_back(threshold.segment);
    thresholdGrid = SegmentGrid(segments, kSpeedRange.max * model->timeStep());
    if (const auto options = withDefaults(scenario.model).options;
        options.contains("set") && options.at("set") == "measured-1")
        doubts.push_back(warningAt("model", "this is the set measured-1, which is fitted to doors alone; " +
                                                mention(Setting::ParameterSet, "measured") +
                                                " takes the newest"));
    doubts.insert(doubts.end(), occupants.warnings().begin(), occupants.warnings().end());
    if (!scenario.smoke.empty()) {
        smoke = std::make_shared<const Smoke>(scenario);
        doubts.insert(doubts.end(), smoke->doubts().begin(), smoke->doubts().end());
    }
    warnings = linesOf(doubts);
}

}  // namespace detail

World::World(Scenario scenario) {
    if (auto problems = validate(scenario); !problems.empty()) throw InputError(std::move(problems));
    data_ = std::make_shared<detail::WorldData>(std::move(scenario));
}

const Scenario& World::scenario() const {
    return data_->scenario;
}

const std::vector<std::string>& World::warnings() const {
    return data_->warnings;
}

const std::vector<Problem>& World::warningsAsProblems() const {
    return data_->doubts;
}

}  // namespace throng
