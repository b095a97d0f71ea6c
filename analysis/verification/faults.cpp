#include "analysis/verification/faults.hpp"

namespace throng::verification::faults {
namespace {

Fault ofEachCrowd(const char* description, void (*spoil)(CrowdSpec&)) {
    return {description, [=](Scenario& scenario) { std::ranges::for_each(scenario.crowds, spoil); }};
}

void setParameters(Scenario& scenario, const std::map<std::string, double>& values) {
    for (const auto& [name, value] : values) scenario.model.parameters[name] = value;
}

/// From this share of the plan's width on.
void slowDown(Scenario& scenario, double factor, double from = 0) {
    Box box = bounds(floorOf(scenario));
    box.min().x() += from * box.sizes().x();
    scenario.zones.push_back({"fault", rectangle(box), factor});
}

}  // namespace

Fault tooSlow() {
    return {"people walk a quarter too slowly", [](Scenario& scenario) { slowDown(scenario, 0.75); }};
}

Fault sluggish() {
    return {"people hardly get going", [](Scenario& scenario) {
                slowDown(scenario, 0.05);
                setParameters(scenario, {{"relaxation_time", 2}});
            }};
}

Fault oneSpeed() {
    return ofEachCrowd("everyone walks at 1 m/s", [](CrowdSpec& crowd) { crowd.speed = 1.0; });
}

Fault slowInTheEast() {
    return {"people slow down on the way", [](Scenario& scenario) { slowDown(scenario, 0.3, 0.6); }};
}

Fault noStairSpeeds() {
    return ofEachCrowd("people take stairs at 1.34 m/s",
                       [](CrowdSpec& crowd) { crowd.speedUp = crowd.speedDown = 1.34; });
}

Fault stairsLikeFloors() {
    return {"stairs slow nobody", [](Scenario& scenario) {
                noStairSpeeds().spoil(scenario);
                setParameters(scenario, {{"stair_spacing", 5}});
            }};
}

Fault narrowStairs() {
    return {"people use only a metre of any stair", [](Scenario& scenario) {
                for (Flight& flight : scenario.stairs) {
                    for (Segment* line : {&flight.bottom.line, &flight.top.line})
                        line->to = line->from + (line->to - line->from).normalized();
                }
            }};
}

Fault slowEscalators() {
    return {"escalators run a fifth too slowly", [](Scenario& scenario) {
                for (Flight& flight : scenario.stairs) flight.speed *= 0.8;
            }};
}

Fault overfullLifts() {
    return {"lifts take one too many", [](Scenario& scenario) {
                for (Lift& lift : scenario.lifts) ++lift.capacity;
            }};
}

Fault noWheelchairs() {
    return ofEachCrowd("wheelchair users walk", [](CrowdSpec& crowd) {
        if (crowd.mobility == Mobility::Wheelchair)
            crowd = {.name = crowd.name, .positions = crowd.positions, .speed = 1.25, .level = crowd.level};
    });
}

Fault noBodies() {
    return {"people hardly take up room", [](Scenario& scenario) {
                for (CrowdSpec& crowd : scenario.crowds) crowd.radius = 0.05;
                setParameters(scenario, {{"crowd_flow", 100},
                                         {"jam_density", 20},
                                         {"creep_speed", 1},
                                         {"following_time", 0.05},
                                         {"personal_space", 0},
                                         {"wall_crowding", 0}});
            }};
}

Fault noWalls() {
    return {"people cut through walls",
            [](Scenario& scenario) { scenario.walkable = rectangle(bounds(scenario.walkable)); }};
}

Fault cuttingCorners() {
    return {"everyone heads for the corner",
            [](Scenario& scenario) { setParameters(scenario, {{"corner_margin", 0}, {"berth", 0}}); }};
}

Fault scrapingWalls() {
    return {"people scrape along walls and cut corners",
            [](Scenario& scenario) { setParameters(scenario, {{"wall_shyness", 0}, {"corner_margin", 0}}); }};
}

Fault noForesight() {
    return {"people do not avoid the oncoming", [](Scenario& scenario) {
                setParameters(scenario, {{"dodging", 0}, {"right_drift", 0}, {"passing_behind", 0}});
            }};
}

Fault noUrgency() {
    return ofEachCrowd("urgency has no effect", [](CrowdSpec& crowd) { crowd.urgency.reset(); });
}

Fault noGroups() {
    return ofEachCrowd("groups fall apart", [](CrowdSpec& crowd) { crowd.groupSize.reset(); });
}

Fault allExitsAlike() {
    return ofEachCrowd("people choose an exit by its distance alone",
                       [](CrowdSpec& crowd) { crowd.knows.reset(); });
}

Fault nearestExitOnly() {
    return ofEachCrowd("everyone takes the nearest exit", [](CrowdSpec& crowd) { crowd.exit = "nearest"; });
}

Fault oneGoal() {
    return {"everyone walks to the plan's east end", [](Scenario& scenario) {
                const Box box = bounds(floorOf(scenario));
                scenario.exits = {{"end", Segment{box.corner(Box::BottomRight), box.max()}}};
            }};
}

Fault exitsNeverClose() {
    return {"exits never close", [](Scenario& scenario) {
                for (Exit& exit : scenario.exits) exit.closesAt.reset();
            }};
}

Fault noViaPoints() {
    return ofEachCrowd("via points are ignored", [](CrowdSpec& crowd) { crowd.via.clear(); });
}

}  // namespace throng::verification::faults
