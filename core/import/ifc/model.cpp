#include "core/import/ifc/model.hpp"

#include <nlohmann/json.hpp>

#include "core/import/ifc/helper_process.hpp"
#include "core/scenario/scenario_file.hpp"

namespace throng::imports::ifc {

void read(Drawing& drawing) {
    const auto report = nlohmann::json::parse(runHelper(drawing.file));
    Model model{parseScenario(report.at("scenario").dump()), report.at("storeys"), report.at("ground")};
    for (const auto& door : report.at("shut")) {
        const auto end = [&](int i) {
            return Point(door.at("line").at(i).at(0).get<double>(),
                         door.at("line").at(i).at(1).get<double>());
        };
        model.shutDoors.push_back({door.at("level"), {end(0), end(1)}});
    }
    for (const auto& row : report.at("elements"))
        model.elements.push_back({row.at("type"), row.at("role"), row.at("levels"), row.at("rule"),
                                  row.at("fault"), row.at("count")});
    report.at("warnings").get_to(drawing.warnings);
    report.at("assumptions").get_to(drawing.assumptions);
    drawing.model = std::make_shared<const Model>(std::move(model));
}

}  // namespace throng::imports::ifc
