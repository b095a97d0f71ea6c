#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/scenario/scenario.hpp"

namespace throng::test {

Region box(double left, double bottom, double right, double top);
Exit lineExit(std::string name, const Point& from, const Point& to);
CrowdSpec crowdIn(std::string name, int count, Region area = {});

/// People of radius 0.2 m who walk at 1 m/s.
CrowdSpec crowdAt(std::string name, std::vector<Point> positions);

/// A room of 10 × 10 m with a door in the middle of its east wall, at x = 10.
Scenario doorScene(double doorWidth, int people = 150);

/// A line from south to north.
Segment upright(double x, double width, double middle = 5);

/// A hall of 10 × 10 m within solid walls. Its exit is `depth` into the east wall.
Scenario walledHall(double thickness, double width, double depth, int people = 60);

/// Two rooms of 10 × 10 m, and a door on the centre line of the wall between them. People start in "west",
/// and the other room is open to the east.
Scenario twoRooms(double thickness, double width, int people = 60);

/// 1,000 people in 30 × 20 m, with two doors of 1 m in the south wall and then two in the north one.
Scenario fourDoorRoom();

/// A square hall with a 2 m door for every 25 m of wall.
Scenario hall(int people, double density);

Scenario transformed(Scenario scenario, const Eigen::Affine2d& transform);

/// $THRONG_TEST_DATA, or else ../shared/data. It may not exist.
std::filesystem::path thirdPartyData();

/// One of the floor plans there, with exits and people added:
/// "BUW", "aknz_evac", "double_bottleneck" or "office_rooms". Nothing if the folder is absent.
std::optional<Scenario> realPlan(const std::string& name);

}  // namespace throng::test
