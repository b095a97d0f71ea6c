#include <algorithm>
#include <format>

#include "core/import/plan/crowds.hpp"
#include "core/import/plan/ledger.hpp"
#include "core/import/plan/sealed_rooms.hpp"
#include "core/import/plan/storeys.hpp"
#include "core/import/plan/symbols.hpp"
#include "core/import/plan/unit_choice.hpp"
#include "core/import/plan/ways_out.hpp"
#include "core/import/plan_import.hpp"
#include "core/phrase.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/validation.hpp"
#include "core/simulation/world.hpp"

namespace throng::imports {
namespace {

using detail::Shape;

/// Those that are no door and no window are told of, since a door that is lost may shut people in.
void settleMarks(const Marks& marks, Sheet& sheet, Notes& notes) {
    std::vector<Point> lost;
    for (const Mark& mark : marks.all()) {
        for (const std::size_t item : mark.items) sheet.items[item].used = mark.used;
        const bool door = mark.kind == Mark::Kind::Door || mark.kind == Mark::Kind::Either;
        if (!mark.used && door && (mark.point || !mark.swings.empty()))
            lost.emplace_back(mark.extent().center());
    }
    if (!lost.empty()) notes.warn("doors that lie on no wall were left out: at " + placesText(lost));
}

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

/// The scenario is written all the same, since it is easier to mend than the drawing.
void tryOut(const Scenario& scenario, Notes& notes) {
    if (scenario.exits.empty()) return;
    try {
        const World world(scenario);
        notes.warnings.insert(notes.warnings.end(), world.warningsAsProblems().begin(),
                              world.warningsAsProblems().end());
    } catch (const InputError& error) {
        notes.warn(std::string("before it can run, mend this: ") + error.what());
    }
}

ImportedPlan planOf(Sheet& sheet, const Drawing& drawing, const PlanOptions& options, Notes& notes) {
    Sheet untouched = sheet;
    Notes before = notes;
    Marks marks(marksOn(sheet, drawing, notes));
    const std::vector<Label> labels = labelsOn(sheet, drawing);
    const GivenExits exits = givenExitsOf(sheet, options);
    const Structure structure = structureOf(sheet, drawing.paper, marks, labels, exits.lines, notes);
    if (const std::vector<Point> glass = takeGlazingAsWalls(marks, structure, untouched); !glass.empty()) {
        before.assumptions.push_back(
            std::format("Glazing that stands free is a wall: at {}.", placesText(glass)));
        sheet = std::move(untouched);
        notes = std::move(before);
        return planOf(sheet, drawing, options, notes);
    }
    settleMarks(marks, sheet, notes);

    ImportedPlan plan{{.name = drawing.file.stem().string(),
                       .walkable = structure.walkable,
                       .obstacles = structure.obstacles}};
    Scenario& scenario = plan.scenario;
    if (!structure.plugs.empty()) scenario.obstacles.push_back(structure.plugs);
    detail::checkFloorAndGauges(scenario);
    scenario.rooms = roomsOf(structure.layout.spaces, labels, sheet);
    addOpenings(structure, exits, options.autoExits, plan, notes);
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
    return plan;
}

}  // namespace

bool hasRole(const Layer& layer) {
    return roleInName(layer.name).has_value();
}

DrawingSurvey surveyOf(const Drawing& drawing, const PlanOptions& options) {
    DrawingSurvey survey;
    for (const Layer& layer : drawing.layers) {
        if (layer.hasShapes() && !hasRole(layer))
            survey.layers.push_back({layer.name, layer.fills.size() + layer.paths.size(),
                                     namesWalls(layer.name) && !layer.hidden});
    }
    try {
        Notes notes;
        Sheet sheet = chooseLayers(drawing, options, notes);
        sheet.unit = chooseUnit(drawing, options, sheet.extent().merged(drawing.paper).sizes(), notes);
        survey.levels = levelsOf(sheet);
    } catch (const InputError&) {
        survey.levels.clear();  // heights mean nothing without layers and a unit
    }
    return survey;
}

ImportedPlan importPlan(const Drawing& drawing, const PlanOptions& options) {
    checkHeadCount(options);
    Notes notes{detail::asWarnings(drawing.warnings), drawing.assumptions};
    Sheet sheet = sheetOf(drawing, options, notes);
    try {
        ImportedPlan plan = planOf(sheet, drawing, options, notes);
        plan.warnings = std::move(notes.warnings);
        plan.assumptions = std::move(notes.assumptions);
        return plan;
    } catch (const InputError& error) {
        throw error.within(drawing.file.filename().string());
    }
}

}  // namespace throng::imports
