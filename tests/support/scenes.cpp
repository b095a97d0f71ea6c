#include "tests/support/scenes.hpp"

#include <cmath>
#include <cstdlib>
#include <format>
#include <map>
#include <utility>

#include "core/scenario/scenario_file.hpp"

namespace throng::test {

Region box(double left, double bottom, double right, double top) {
    return rectangle({Point(left, bottom), Point(right, top)});
}

Exit lineExit(std::string name, const Point& from, const Point& to) {
    return {std::move(name), Segment{from, to}};
}

CrowdSpec crowdIn(std::string name, int count, Region area) {
    return {.name = std::move(name), .count = count, .area = std::move(area)};
}

CrowdSpec crowdAt(std::string name, std::vector<Point> positions) {
    return {.name = std::move(name), .positions = std::move(positions), .speed = 1.0, .radius = 0.2};
}

Scenario doorScene(double doorWidth, int people) {
    return {.name = "Door",
            .walkable = box(0, 0, 10, 10),
            .exits = {lineExit("door", {10, 5 - doorWidth / 2}, {10, 5 + doorWidth / 2})},
            .crowds = {crowdIn("all", people, box(0, 0, 10, 10))}};
}

Segment upright(double x, double width, double middle) {
    return {{x, middle - width / 2}, {x, middle + width / 2}};
}

Scenario walledHall(double thickness, double width, double depth, int people) {
    Region walls = box(-thickness, -thickness, 10 + thickness, 10 + thickness);
    Scenario scenario{.walkable = walls,
                      .exits = {{"exit", upright(10 + depth, width)}},
                      .crowds = {crowdIn("all", people)}};
    walls[0].holes = {box(0, 0, 10, 10)[0].outline};
    scenario.obstacles = {walls};
    return scenario;
}

Scenario twoRooms(double thickness, double width, int people) {
    const double east = 20 + thickness;
    return {.walkable = box(0, 0, east, 10),
            .obstacles = {box(10, 0, 10 + thickness, 10)},
            .exits = {lineExit("exit", {east, 0}, {east, 10})},
            .crowds = {{.name = "all", .count = people, .room = "west"}},
            .doors = {{"door", upright(10 + thickness / 2, width)}},
            .rooms = {{"west", box(0, 0, 10, 10)}}};
}

Scenario fourDoorRoom() {
    return {.name = "Four doors",
            .walkable = box(0, 0, 30, 20),
            .exits = {lineExit("a", {7, 0}, {8, 0}), lineExit("b", {22, 0}, {23, 0}),
                      lineExit("c", {7, 20}, {8, 20}), lineExit("d", {22, 20}, {23, 20})},
            .crowds = {crowdIn("all", 1000)}};
}

Scenario hall(int people, double density) {
    const double side = std::sqrt(people / density);
    const int doors = std::max(1, static_cast<int>(std::lround(side / 25)));
    Scenario scenario{.name = "Hall", .walkable = box(0, 0, side, side), .crowds = {crowdIn("all", people)}};
    for (int door = 0; door < doors; ++door) {
        const double at = (door + 0.5) * side / doors;
        for (const double wall : {0.0, side}) {
            scenario.exits.push_back(
                lineExit(std::format("x{} {}", door, wall), {at - 1, wall}, {at + 1, wall}));
            scenario.exits.push_back(
                lineExit(std::format("y{} {}", door, wall), {wall, at - 1}, {wall, at + 1}));
        }
    }
    return scenario;
}

Scenario transformed(Scenario scenario, const Eigen::Affine2d& transform) {
    const auto movePoints = [&](std::vector<Point>& points) {
        for (Point& point : points) point = transform * point;
    };
    const auto moveRegion = [&](Region& region) {
        for (Polygon& polygon : region) {
            movePoints(polygon.outline);
            for (Ring& hole : polygon.holes) movePoints(hole);
        }
    };
    moveRegion(scenario.walkable);
    for (Region& obstacle : scenario.obstacles) moveRegion(obstacle);
    for (Exit& exit : scenario.exits) {
        if (auto* line = std::get_if<Segment>(&exit.shape)) {
            *line = {transform * line->from, transform * line->to};
        } else {
            moveRegion(std::get<Region>(exit.shape));
        }
    }
    for (Door& door : scenario.doors) {
        door.line = {transform * door.line.from, transform * door.line.to};
        if (door.oneWay) door.oneWay = Point(transform.linear() * *door.oneWay);
    }
    for (Space& room : scenario.rooms) moveRegion(room.area);
    for (CrowdSpec& crowd : scenario.crowds) {
        moveRegion(crowd.area);
        movePoints(crowd.positions);
    }
    return scenario;
}

std::filesystem::path thirdPartyData() {
    const char* given = std::getenv("THRONG_TEST_DATA");
    return given != nullptr ? given : "../shared/data";
}

std::optional<Scenario> realPlan(const std::string& name) {
    const std::filesystem::path plans = thirdPartyData() / "plans";
    if (!std::filesystem::exists(plans)) return {};

    const std::map<std::string, std::pair<int, std::vector<Exit>>> setups{
        {"BUW",
         {800,
          {lineExit("south", {30.01, 8.27}, {32.07, 8.27}),
           lineExit("east", {58.73, 26.8}, {58.73, 28.85})}}},
        {"aknz_evac", {2000, {lineExit("north", {896.41, 1944.51}, {901.41, 1944.38})}}},
        {"double_bottleneck", {200, {lineExit("east", {24, 2}, {24, 3})}}},
        {"office_rooms", {120, {lineExit("west", {0, 3.5}, {0, 4.5})}}},
    };
    Scenario scenario =
        parseScenario(std::format(R"({{"name": "{0}", "walkable": {{"file": "{0}.wkt"}}}})", name), plans);
    scenario.crowds = {crowdIn("all", setups.at(name).first)};
    scenario.exits = setups.at(name).second;
    return scenario;
}

}  // namespace throng::test
