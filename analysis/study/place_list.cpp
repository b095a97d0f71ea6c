#include "analysis/study/place_list.hpp"

#include <array>
#include <cmath>

#include "core/scenario/levels.hpp"

namespace throng::study {

std::vector<Place> placesOf(const Scenario& scenario) {
    std::vector<Place> places;
    const auto add = [&](Place::Kind kind, const std::string& name, const std::string& level) {
        places.push_back({kind, name, detail::levelName(scenario, detail::levelIndex(scenario, level))});
    };
    for (const Exit& exit : exitsOf(scenario)) add(Place::Kind::Exit, exit.name, exit.level);
    for (const Door& door : scenario.doors) add(Place::Kind::Door, door.name, door.level);
    for (const Flight& flight : scenario.stairs) add(Place::Kind::Stair, flight.name, flight.top.level);
    for (const Lift& lift : scenario.lifts)
        add(Place::Kind::Lift, lift.name, lift.stops[detail::dischargeStopOf(scenario, lift)].level);
    for (const Space& room : scenario.rooms) add(Place::Kind::Room, room.name, room.level);
    for (const CountingLine& line : scenario.gauges.lines) add(Place::Kind::Line, line.name, line.level);
    for (const MeasurementArea& area : scenario.gauges.areas) add(Place::Kind::Area, area.name, area.level);
    return places;
}

std::string nameOf(Place::Kind kind) {
    constexpr std::array kNames{"exit", "door", "stair", "lift", "room", "line", "area"};
    return kNames.at(static_cast<std::size_t>(kind));
}

std::span<const std::string_view> measuresOf(Place::Kind kind) {
    static constexpr auto kOfPassage = std::to_array<std::string_view>(
        {"width_m", "count", "first_s", "last_s", "flow_per_s", "max_queue", "mean_wait_s"});
    static constexpr auto kOfRoom =
        std::to_array<std::string_view>({"area_m2", "people_at_start", "cleared_s"});
    static constexpr auto kOfLine = std::to_array<std::string_view>({"length_m", "crossings", "flow_per_s"});
    static constexpr auto kOfArea =
        std::to_array<std::string_view>({"area_m2", "density", "voronoi_density", "speed", "voronoi_speed"});
    if (kind == Place::Kind::Room) return kOfRoom;
    if (kind == Place::Kind::Line) return kOfLine;
    if (kind == Place::Kind::Area) return kOfArea;
    return kOfPassage;
}

std::vector<double> figuresOf(const Measures& measures) {
    std::vector<double> figures;
    const auto add = [&](std::initializer_list<std::optional<double>> values) {
        for (const std::optional<double>& value : values) figures.push_back(value.value_or(NAN));
    };
    for (const DoorMeasure& door : measures.doors)
        add({door.width, static_cast<double>(door.count), door.first, door.last, door.flow,
             static_cast<double>(door.maxQueue), door.meanWait});
    for (const RoomMeasure& room : measures.rooms)
        add({room.size, static_cast<double>(room.peopleAtStart), room.cleared});
    for (const LineMeasure& line : measures.lines)
        add({line.length, static_cast<double>(line.crossings.size()), line.flow});
    for (const auto& [name, size, states, mean] : measures.areas)
        add({size, mean.density, mean.voronoiDensity, mean.speed, mean.voronoiSpeed});
    return figures;
}

std::size_t figureCountOf(const Scenario& scenario) {
    std::size_t count = 0;
    for (const Place& place : placesOf(scenario)) count += measuresOf(place.kind).size();
    return count;
}

}  // namespace throng::study
