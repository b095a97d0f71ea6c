#include "core/import/ifc/scenario_of_model.hpp"

#include <algorithm>
#include <format>
#include <set>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "core/import/ifc/model.hpp"
#include "core/import/layer_roles.hpp"
#include "core/import/plan/occupancy.hpp"
#include "core/import/plan/rooms.hpp"
#include "core/import/plan/storeys.hpp"
#include "core/scenario/levels.hpp"
#include "core/scenario/names.hpp"

namespace throng::imports::ifc {
namespace {

void refuseDrawingOptions(const PlanOptions& options) {
    if (!options.unit.empty()) throw detail::errorAt(Setting::Unit, "an IFC file states its own unit");
    if (options.scale) throw detail::errorAt(Setting::Scale, "an IFC file states its own unit");
    if (!options.layers.empty())
        throw detail::errorAt(Setting::Layers, "an IFC file says itself which elements are walls");
}

double elevationOf(const Scenario& scenario, const std::string& level) {
    return scenario.levels[detail::levelIndex(scenario, level)].elevation;
}

/// By its name, or else by its height.
std::string chosenStorey(const Model& model, const std::string& wanted) {
    const auto height = detail::numberIn(wanted);
    auto found = std::ranges::find(model.storeys, folded(wanted), folded);
    if (found == model.storeys.end() && height)
        found = std::ranges::find_if(model.storeys, [&](const std::string& name) {
            return std::abs(elevationOf(model.building, name) - *height) < 0.3;
        });
    if (found != model.storeys.end()) return *found;
    throw detail::errorAt(Setting::Level,
                          std::format(R"(there is no level "{}"; the building has the levels {})", wanted,
                                      detail::joined(model.storeys, ", ")));
}

template <typename Test>
void dropLevels(Scenario& scenario, const Test& isDropped) {
    const auto standsThere = [&](const auto& item) { return isDropped(item.level); };
    std::erase_if(scenario.levels, [&](const Level& level) { return isDropped(level.name); });
    std::erase_if(scenario.rooms, standsThere);
    std::erase_if(scenario.doors, standsThere);
    std::erase_if(scenario.exits, standsThere);
}

/// The flights that lead from it towards the ground become its ways out.
void keepOnly(Scenario& scenario, const std::string& name, double ground, Notes& notes) {
    const std::size_t index = detail::levelIndex(scenario, name);
    Level& level = scenario.levels[index];
    level.obstacles.push_back(detail::footprintsOn(scenario, index));
    std::erase(level.obstacles, Region());
    const double above = level.elevation - ground;
    for (const Flight& flight : scenario.stairs) {
        const LevelLine& end = above > 0 ? flight.top : flight.bottom;
        if (std::abs(above) > 1 && end.level == name)
            scenario.exits.push_back({.name = flight.name, .shape = end.line, .level = name});
    }
    scenario.stairs.clear();
    scenario.lifts.clear();
    dropLevels(scenario, [&](const std::string& other) { return other != name; });
    notes.assumptions.push_back(std::format(
        R"(Only the level "{}" is used. Its stairs towards the ground count as outer doors.)", name));
}

/// Roofs and lofts. A large level with doors stays, since a run without it would look safer than it is.
void dropUnjoined(Scenario& scenario, Notes& notes) {
    std::set<std::string> joined;
    for (const Flight& flight : scenario.stairs) joined.insert({flight.bottom.level, flight.top.level});
    for (const Exit& exit : scenario.exits) joined.insert(exit.level);
    for (const Lift& lift : scenario.lifts) {
        for (const LevelLine& stop : lift.stops) joined.insert(stop.level);
    }
    double largest = 0;
    for (const Level& level : scenario.levels) largest = std::max(largest, area(level.walkable));
    std::set<std::string> dropped;
    for (const Level& level : scenario.levels) {
        const double size = area(level.walkable);
        const bool hasDoors = std::ranges::count(scenario.doors, level.name, &Door::level) > 0;
        if (joined.empty() || joined.contains(level.name) || (hasDoors && size > largest / 4)) continue;
        dropped.insert(level.name);
        notes.warn(std::format(
            R"(the level "{}" ({:.0f} m², {:g} m high) has no stair and no way out, and is left out)",
            level.name, size, level.elevation));
    }
    dropLevels(scenario, [&](const std::string& name) { return dropped.contains(name); });
}

/// That of the shut door there; or else, of the levels that reach the line, the nearest to the ground.
std::string levelOfGivenExit(const Segment& line, const ImportedPlan& plan, double ground) {
    const Point middle = detail::pointAt(line, 0.5);
    const auto rank = [&](const Level& level) {
        const bool atDoor = std::ranges::any_of(plan.levels, [&](const LevelMarks& marks) {
            return marks.level == level.name &&
                   std::ranges::any_of(marks.outerDoors, [&](const Segment& door) {
                       return detail::distance(door, middle) < 0.3;
                   });
        });
        const double away = (detail::Locator(detail::Shape(level.walkable)).nearest(middle) - middle).norm();
        return std::tuple(!atDoor, away > 0.1, std::abs(level.elevation - ground));
    };
    return std::ranges::min(plan.scenario.levels, {}, rank).name;
}

void settleExits(ImportedPlan& plan, const Model& model, const PlanOptions& options, Notes& notes) {
    Scenario& scenario = plan.scenario;
    std::vector<LevelLine> shut;
    std::vector<std::string> found;
    for (const Exit& exit : scenario.exits) {
        const auto& line = std::get<Segment>(exit.shape);
        found.push_back(std::format(R"({} ({:.2f} m, on "{}") {})", exit.name, detail::length(line),
                                    exit.level, lineText(line)));
        if (!options.autoExits) shut.push_back({exit.level, line});
    }
    if (!options.autoExits) scenario.exits.clear();
    shut.insert(shut.end(), model.shutDoors.begin(), model.shutDoors.end());
    for (const Level& level : scenario.levels) {
        LevelMarks& marks = plan.levels.emplace_back(level.name);
        for (const LevelLine& door : shut) {
            if (door.level == level.name) marks.outerDoors.push_back(door.line);
        }
    }
    std::set<std::string> names;
    for (const Exit& exit : scenario.exits) names.insert(exit.name);
    for (const Segment& line : options.exits)
        scenario.exits.push_back({.name = freshName(std::format("exit{}", scenario.exits.size() + 1), names),
                                  .shape = line,
                                  .level = levelOfGivenExit(line, plan, model.ground)});
    const auto kind = scenario.exits.empty() ? Problem::Kind::NoExit : Problem::Kind::Doubtful;
    const std::string start = scenario.exits.empty() ? "there is no exit; " : "";
    if (options.autoExits && !found.empty()) {
        notes.assumptions.push_back("Each of these is an exit, so delete any that is no means of escape: " +
                                    detail::joined(found, "; ") + ".");
    } else if (!found.empty()) {
        notes.warnings.push_back(detail::problemAt(
            "",
            start + "these outer doors are shut, and " + detail::mention(Setting::AutoExits) +
                " makes exits of them:\n  " + detail::joined(found, "\n  "),
            kind));
    } else if (scenario.exits.empty()) {
        notes.warnings.push_back(
            detail::problemAt("",
                              start + "no outer door was found, so draw one in the window or give one with " +
                                  detail::mention(Setting::ExitLine),
                              kind));
    }
}

void accountFor(const Model& model, const char* whyLeftOut, ImportedPlan& plan, Notes& notes) {
    std::map<std::string, LayerReport> rows;
    std::vector<std::string> unread;
    for (const Elements& group : model.elements) {
        LayerReport& row = rows.try_emplace(group.type, group.type, group.takenAs).first->second;
        if (row.takenAs.find(group.takenAs) == std::string::npos) row.takenAs += ", " + group.takenAs;
        const auto isKept = [&](const std::string& name) {
            return detail::findLevel(plan.scenario, name).has_value();
        };
        if (std::ranges::any_of(group.levels, isKept)) {
            row.used += group.count;
        } else if (group.levels.empty() && !group.fault.empty()) {
            row.notUnderstood[group.fault] += group.count;
            unread.push_back(std::format("{} {} ({})", group.count, group.type, group.fault));
        } else {
            row.ignored[group.levels.empty() ? group.rule : whyLeftOut] += group.count;
        }
    }
    for (auto& [key, row] : rows) plan.layers.push_back(std::move(row));
    if (!unread.empty())
        notes.warn("these elements are not understood, and were left out: " + detail::joined(unread, ", "));
}

std::string nameOfFile(const std::filesystem::path& file) {
    const std::filesystem::path stem = file.stem();
    return (detail::lowerCase(stem.extension().string()) == ".ifc" ? stem.stem() : stem).string();
}

}  // namespace

ImportedPlan planOfModel(const Drawing& drawing, const PlanOptions& options, Notes& notes) {
    refuseDrawingOptions(options);
    const Model& model = *drawing.model;
    ImportedPlan plan{model.building};
    plan.scenario.name = nameOfFile(drawing.file);
    const bool whole = options.level.empty() || folded(options.level) == "all";
    if (whole) {
        dropUnjoined(plan.scenario, notes);
    } else {
        keepOnly(plan.scenario, chosenStorey(model, options.level), model.ground, notes);
    }
    settleExits(plan, model, options, notes);
    notes.assumptions.emplace_back(
        "Doors have their nominal width and stand open. Nothing is taken off for frames, leaves or "
        "handrails, and "
        "furniture and railings are no obstacles.");
    accountFor(model, whole ? "on a level that is left out" : kOtherLevel, plan, notes);
    finishBuilding(plan, model.storeys, options, notes);
    return plan;
}

}  // namespace throng::imports::ifc
