#include <algorithm>
#include <format>

#include "core/import/ifc/model.hpp"
#include "core/import/ifc/scenario_of_model.hpp"
#include "core/import/plan/crowds.hpp"
#include "core/import/plan/ledger.hpp"
#include "core/import/plan/occupancy.hpp"
#include "core/import/plan/sealed_rooms.hpp"
#include "core/import/plan/shell.hpp"
#include "core/import/plan/stacking.hpp"
#include "core/import/plan/storeys.hpp"
#include "core/import/plan/unit_choice.hpp"
#include "core/import/plan_import.hpp"
#include "core/phrase.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/validation.hpp"

namespace throng::imports {
namespace {

using detail::Shape;

/// The rooms that have a way out. Leaving out the doorways keeps the head count when a door is widened.
Region areaOfUsualCrowd(const Structure& structure, const Region& reached, const ImportedPlan& plan) {
    if (!structure.fromWalls && plan.sealedRooms.empty()) return {};
    if (!structure.fromWalls) return reached;
    const detail::Locator open{Shape(reached)};
    Region region;
    for (const Space& room : plan.scenario.rooms) {
        if (open.meets(Shape(room.area).offset(-0.01)))
            region.insert(region.end(), room.area.begin(), room.area.end());
    }
    // Holes count towards the limit of vertices, and matter only where another room lies in one.
    std::vector<Box> extents;
    extents.reserve(plan.scenario.rooms.size());
    for (const Space& room : plan.scenario.rooms) extents.push_back(bounds(room.area));
    for (Polygon& part : region) {
        std::erase_if(part.holes, [&](const Ring& hole) {
            return std::ranges::none_of(
                extents, [box = bounds({{hole}})](const Box& room) { return box.contains(room); });
        });
    }
    if (plan.sealedRooms.empty()) return region;
    Region sealed;
    for (const Space& room : plan.sealedRooms)
        sealed.insert(sealed.end(), room.area.begin(), room.area.end());
    return Shape(region).minus(Shape(sealed)).region();
}

void keepWithinLimits(Scenario& scenario, Notes& notes) {
    if (detail::pastLimits(scenario).empty()) return;
    scenario.rooms.clear();
    notes.warn("the rooms were left out, since with them the scenario would be past its limits");
    if (std::vector<Problem> problems = detail::pastLimits(scenario); !problems.empty())
        throw InputError(std::move(problems));
}

ImportedPlan planOf(Sheet& sheet, const Drawing& drawing, const PlanOptions& options, Notes& notes) {
    auto [plan, structure] = shellOf(sheet, drawing, options, notes);
    Scenario& scenario = plan.scenario;
    const Region floor = floorOf(scenario);
    const Region reached = floorWithAWayOut(floor, plan, notes);
    scenario.crowds = crowdsOf(sheet, floor, areaOfUsualCrowd(structure, reached, plan), options, notes);
    keepWithinLimits(scenario, notes);
    account(sheet, drawing, plan, notes);
    tryOut(scenario, notes);

    const Point size = bounds(floor).sizes();
    plan.summary = std::format(
        "The floor measures {:.2f} × {:.2f} m and covers {:.1f} m². Obstacles: {}. Exits: {}. Crowds: {}. "
        "Doors: {}. Rooms: {}.",
        size.x(), size.y(), area(floor), structure.obstacles.size(), scenario.exits.size(),
        scenario.crowds.size(), scenario.doors.size(), scenario.rooms.size());
    return std::move(plan);
}

std::vector<std::string> levelsOfDrawing(const Drawing& drawing, const PlanOptions& options) {
    Notes notes;
    Sheet sheet = chooseLayers(drawing, options, notes);
    sheet.unit = chooseUnit(drawing, options, sheet.extent().merged(drawing.paper).sizes(), notes);
    return levelsOf(sheet);
}

ImportedPlan planOfDrawing(const Drawing& drawing, const PlanOptions& options, Notes& notes) {
    if (options.level.empty()) {
        if (const auto levels = levelsOfDrawing(drawing, options); !levels.empty())
            return stackedPlan(drawing, levels, options, notes);
    }
    Sheet sheet = sheetOf(drawing, options, notes);
    try {
        return planOf(sheet, drawing, options, notes);
    } catch (const InputError& error) {
        throw error.within(drawing.file.filename().string());
    }
}

}  // namespace

bool hasRole(const Layer& layer) {
    return roleInName(layer.name).has_value();
}

DrawingSurvey surveyOf(const Drawing& drawing, const PlanOptions& options) {
    DrawingSurvey survey;
    if (drawing.model)
        return {.levels = drawing.model->storeys.size() > 1 ? drawing.model->storeys : survey.levels};
    for (const Layer& layer : drawing.layers) {
        if (layer.hasShapes() && !hasRole(layer))
            survey.layers.push_back({layer.name, layer.fills.size() + layer.paths.size(),
                                     namesWalls(layer.name) && !layer.hidden});
    }
    try {
        survey.levels = levelsOfDrawing(drawing, options);
    } catch (const InputError&) {
        survey.levels.clear();  // heights mean nothing without layers and a unit
    }
    return survey;
}

ImportedPlan importPlan(const Drawing& drawing, const PlanOptions& options) {
    checkHeadCount(options);
    Notes notes{detail::asWarnings(drawing.warnings), drawing.assumptions};
    ImportedPlan plan =
        drawing.model ? ifc::planOfModel(drawing, options, notes) : planOfDrawing(drawing, options, notes);
    plan.warnings = std::move(notes.warnings);
    plan.assumptions = std::move(notes.assumptions);
    return plan;
}

}  // namespace throng::imports
