#include "core/import/plan/shell.hpp"

#include <format>

#include "core/import/plan/symbols.hpp"
#include "core/import/plan/ways_out.hpp"
#include "core/scenario/validation.hpp"

namespace throng::imports {
namespace {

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

}  // namespace

Shell shellOf(Sheet& sheet, const Drawing& drawing, const PlanOptions& options, Notes& notes) {
    Sheet untouched = sheet;
    Notes before = notes;
    Marks marks(marksOn(sheet, drawing, notes));
    const std::vector<Label> labels = labelsOn(sheet, drawing);
    const GivenExits exits = givenExitsOf(sheet, options);
    Structure structure = structureOf(sheet, drawing.paper, marks, labels, exits.lines, notes);
    if (const std::vector<Point> glass = takeGlazingAsWalls(marks, structure, untouched); !glass.empty()) {
        before.assumptions.push_back(
            std::format("Glazing that stands free is a wall: at {}.", placesText(glass)));
        sheet = std::move(untouched);
        notes = std::move(before);
        return shellOf(sheet, drawing, options, notes);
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
    return {std::move(plan), std::move(structure)};
}

}  // namespace throng::imports
