#include "core/import/floor_file.hpp"

#include "core/scenario/json_node.hpp"
#include "core/scenario/levels.hpp"
#include "core/scenario/names.hpp"
#include "core/scenario/scenario_file.hpp"
#include "core/scenario/text_file.hpp"
#include "core/scenario/validation.hpp"

namespace throng::imports {
namespace {

Region vadereShape(const nlohmann::json& shape, double inset = 0) {
    const auto pointOf = [](const nlohmann::json& node, const char* x, const char* y) {
        return Point(node.at(x).get<double>(), node.at(y).get<double>());
    };
    if (!shape.contains("points")) {
        const Point corner = pointOf(shape, "x", "y");
        return rectangle(
            {corner + Point(inset, inset), corner + pointOf(shape, "width", "height") - Point(inset, inset)});
    }
    Polygon polygon;
    for (const nlohmann::json& point : shape["points"]) polygon.outline.push_back(pointOf(point, "x", "y"));
    return {polygon};
}

Scenario readVadereFloor(const std::string& text) {
    try {
        const nlohmann::json topography = detail::parseJson(text).at("scenario").at("topography");
        const nlohmann::json& attributes = topography.at("attributes");
        const double border =
            attributes.value("bounded", true) ? attributes.at("boundingBoxWidth").get<double>() : 0;
        Scenario scenario{.walkable = vadereShape(attributes.at("bounds"), border)};
        for (const nlohmann::json& obstacle : topography.at("obstacles"))
            scenario.obstacles.push_back(vadereShape(obstacle.at("shape")));
        return scenario;
    } catch (const nlohmann::json::exception& error) {
        throw InputError("",
                         std::string("is no Vadere scenario of rectangles and polygons: ") + error.what());
    }
}

}  // namespace

Scenario floorWithGauges(const Scenario& scenario) {
    detail::checkFloorAndGauges(scenario);
    if (scenario.levels.empty()) return {.walkable = floorOf(scenario), .gauges = scenario.gauges};
    Scenario building{.gauges = scenario.gauges, .stairs = scenario.stairs, .lifts = scenario.lifts};
    for (const Level& level : scenario.levels) {
        const Scenario flat = detail::scenarioOfLevel(scenario, building.levels.size());
        building.levels.push_back({level.name, level.elevation, floorOf(flat)});
    }
    const auto nameLevels = [&](auto& gauges) {
        for (auto& gauge : gauges) {
            if (gauge.level.empty()) gauge.level = scenario.levels.front().name;
        }
    };
    nameLevels(building.gauges.lines);
    nameLevels(building.gauges.areas);
    return building;
}

Scenario readFloor(const std::filesystem::path& file) {
    try {
        const std::string ending = detail::lowerCase(file.extension().string());
        Scenario scenario;
        if (ending == ".json") {
            scenario = parseScenario(detail::readText(file), file.parent_path());
        } else {
            scenario = ending == ".scenario" ? readVadereFloor(detail::readText(file))
                                             : Scenario{.walkable = detail::loadWkt(file)};
        }
        return floorWithGauges(scenario);
    } catch (const InputError& error) {
        throw error.within(file.string());
    }
}

}  // namespace throng::imports
