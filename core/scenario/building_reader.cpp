#include "core/scenario/building_reader.hpp"

namespace throng::detail {
namespace {

std::optional<std::int64_t> readCapacity(const JsonNode& node) {
    const auto capacity = node.find("capacity");
    if (!capacity) return {};
    return std::min<std::uint64_t>(capacity->wholeNumber(), INT64_MAX);
}

Level readLevel(const JsonNode& node, std::size_t number, Sources& sources) {
    if (!node.isObjectOf({"name", "elevation", "walkable", "obstacles"})) return {};
    Level level{
        readName(node, std::format("level{}", number)),
        number == 1 ? node.optionalNumber("elevation").value_or(0) : node.requiredNumber("elevation")};
    if (const auto walkable = node.find("walkable")) level.walkable = readRegion(*walkable, sources);
    for (const JsonNode& obstacle : readList(node, "obstacles"))
        level.obstacles.push_back(readRegion(obstacle, sources));
    return level;
}

LevelLine readLevelLine(const JsonNode& node) {
    if (!node.isObjectOf({"level", "line"})) return {};
    const auto line = node.find("line");
    if (!line) node.report(R"(needs "line")");
    return {readOptionalText(node, "level"), line ? readLine(*line) : Segment()};
}

void refuseKeys(const JsonNode& node, std::initializer_list<const char*> keys, const char* kind) {
    for (const char* key : keys) {
        if (const auto value = node.find(key))
            value->report(std::format(R"(has no meaning without "kind": "{}")", kind));
    }
}

Flight readFlight(const JsonNode& node, std::size_t number) {
    Flight flight;
    if (!node.isObjectOf({"name", "bottom", "top", "kind", "riser", "tread", "direction", "speed",
                          "closes_at", "stairwell"}))
        return flight;
    flight.name = readName(node, std::format("stair{}", number));
    for (const auto& [key, end] : {std::pair("bottom", &flight.bottom), std::pair("top", &flight.top)}) {
        if (const auto value = node.find(key)) {
            *end = readLevelLine(*value);
        } else {
            node.report(std::format(R"("{}" needs "{}", with a "level" and a "line")", flight.name, key));
        }
    }
    if (const auto kind = node.find("kind"))
        readChoice(*kind, flightKindNames(), "kind of stair", flight.kind);
    if (flight.kind != Flight::Kind::Stair) refuseKeys(node, {"riser", "tread"}, "stair");
    flight.riser = node.optionalNumber("riser");
    flight.tread = node.optionalNumber("tread");
    if (flight.kind != Flight::Kind::Escalator) {
        refuseKeys(node, {"direction", "speed"}, "escalator");
    } else if (const auto direction = node.find("direction")) {
        readChoice(*direction, directionNames(), "direction", flight.direction);
    } else {
        node.report(std::format(R"(the escalator "{}" needs "direction", "up" or "down")", flight.name));
    }
    flight.speed = node.optionalNumber("speed").value_or(flight.speed);
    flight.closesAt = node.optionalNumber("closes_at");
    flight.stairwell = readOptionalText(node, "stairwell");
    return flight;
}

Lift readLift(const JsonNode& node, std::size_t number) {
    Lift lift;
    if (!node.isObjectOf({"name", "stops", "discharge", "capacity", "speed", "acceleration", "opening_time",
                          "closing_time", "trip_delay", "transfer_time", "order"}))
        return lift;
    lift.name = readName(node, std::format("lift{}", number));
    std::ranges::transform(readList(node, "stops"), std::back_inserter(lift.stops), readLevelLine);
    lift.discharge = readOptionalText(node, "discharge");
    lift.capacity = readCapacity(node).value_or(lift.capacity);
    lift.speed = node.optionalNumber("speed").value_or(lift.speed);
    lift.acceleration = node.optionalNumber("acceleration").value_or(lift.acceleration);
    lift.openingTime = node.optionalNumber("opening_time").value_or(lift.openingTime);
    lift.closingTime = node.optionalNumber("closing_time").value_or(lift.closingTime);
    lift.tripDelay = node.optionalNumber("trip_delay").value_or(lift.tripDelay);
    lift.transferTime = node.optionalNumber("transfer_time").value_or(lift.transferTime);
    if (const auto order = node.find("order"))
        readChoice(*order, liftOrderNames(), "order of service", lift.order);
    return lift;
}

Refuge readRefuge(const JsonNode& node, std::size_t number, Sources& sources) {
    if (!node.isObjectOf({"name", "area", "level", "capacity"})) return {};
    const auto region = node.find("area");
    return {readName(node, std::format("refuge{}", number)), region ? readRegion(*region, sources) : Region(),
            readOptionalText(node, "level"), readCapacity(node)};
}

}  // namespace

void readBuilding(const JsonNode& root, Sources& sources, Scenario& scenario) {
    for (const JsonNode& level : readList(root, "levels"))
        scenario.levels.push_back(readLevel(level, scenario.levels.size() + 1, sources));
    for (const JsonNode& flight : readList(root, "stairs"))
        scenario.stairs.push_back(readFlight(flight, scenario.stairs.size() + 1));
    for (const JsonNode& lift : readList(root, "lifts"))
        scenario.lifts.push_back(readLift(lift, scenario.lifts.size() + 1));
    for (const JsonNode& refuge : readList(root, "refuges"))
        scenario.refuges.push_back(readRefuge(refuge, scenario.refuges.size() + 1, sources));
}

}  // namespace throng::detail
