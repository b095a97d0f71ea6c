#include "core/import/plan/stacking.hpp"

#include <algorithm>
#include <format>
#include <set>

#include "core/import/plan/crowds.hpp"
#include "core/import/plan/drawn_stairs.hpp"
#include "core/import/plan/ledger.hpp"
#include "core/import/plan/occupancy.hpp"
#include "core/import/plan/shell.hpp"
#include "core/import/plan/storeys.hpp"
#include "core/scenario/names.hpp"

namespace throng::imports {
namespace {

constexpr double kUsualStoreyHeight = 3;

/// Levels that a map only tags are a usual storey apart, unless its features have heights.
std::vector<double> elevationsOf(const std::vector<Sheet>& sheets, const std::vector<std::string>& levels,
                                 Notes& notes) {
    std::vector<double> heights;
    bool tagged = false;
    for (const Sheet& sheet : sheets) {
        double lowest = INFINITY;
        for (const Item& item : sheet.items) {
            if (!item.isStructure()) continue;
            tagged = tagged || !item.entity->levels.empty();
            if (item.entity->levels.size() == 1) lowest = std::min(lowest, item.entity->bottom * sheet.unit);
        }
        heights.push_back(lowest);
    }
    const auto isNoStep = [](double low, double high) { return !std::isfinite(high) || high < low + 0.5; };
    if (tagged && std::ranges::adjacent_find(heights, isNoStep) == heights.end()) return heights;
    const double step = tagged ? kUsualStoreyHeight : 1;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        const auto number = detail::numberIn(levels[i]);
        heights[i] = number ? *number * step : (i > 0 ? heights[i - 1] + step : 0);
    }
    if (tagged)
        notes.assumptions.push_back(
            std::format("The map has no heights, so its levels are {} m apart.", step));
    return heights;
}

/// Each thing once, and under the name of its level if it is of that alone.
void takeNotes(const Notes& own, const std::string& level, Notes& notes) {
    for (Problem warning : own.warnings) {
        if (!level.empty()) warning.place = warning.place.empty() ? "level " + level : warning.place;
        const auto isSame = [&](const Problem& old) {
            return old.message == warning.message && old.place == warning.place;
        };
        if (std::ranges::none_of(notes.warnings, isSame)) notes.warnings.push_back(std::move(warning));
    }
    for (const std::string& text : own.assumptions) {
        const std::string sentence = level.empty() ? text : std::format("Level {}: {}", level, text);
        if (std::ranges::count(notes.assumptions, sentence) == 0) notes.assumptions.push_back(sentence);
    }
}

class Stack {
public:
    explicit Stack(const Drawing& drawing)
        : plan{{.name = drawing.file.stem().string()}}, drawing_(drawing) {}

    /// Only on the ground does an outer door lead to safety.
    void add(Sheet& sheet, Level level, PlanOptions options, bool isGround, Notes& notes) {
        options.autoExits = options.autoExits && isGround;
        if (!isGround) options.exits.clear();
        Notes own;
        ImportedPlan flat = shellOf(sheet, drawing_, options, own).plan;
        flat.scenario.crowds = drawnCrowds(sheet, own);
        if (!isGround) {
            std::erase_if(own.warnings, [](const Problem& warning) {
                return warning.kind == Problem::Kind::NoExit ||
                       std::ranges::count(warning.advised, Setting::AutoExits, &Mention::setting) > 0;
            });
            if (!flat.outerDoors.empty())
                own.warn(std::format("outer doors stay shut, since the level is not the ground: {}",
                                     flat.outerDoors.size()));
        }
        takeNotes(own, level.name, notes);
        account(sheet, drawing_, flat, own);

        Scenario& scenario = plan.scenario;
        take(flat.scenario.exits, level.name, scenario.exits, exitNames_);
        take(flat.scenario.doors, level.name, scenario.doors, exitNames_);
        take(flat.scenario.rooms, level.name, scenario.rooms, roomNames_);
        take(flat.scenario.crowds, level.name, scenario.crowds, crowdNames_);
        plan.levels.push_back({level.name, flat.outerDoors, flat.closedOpenings, std::move(flat.drawn)});
        level.walkable = std::move(flat.scenario.walkable);
        level.obstacles = std::move(flat.scenario.obstacles);
        scenario.levels.push_back(std::move(level));
    }

    ImportedPlan plan;

private:
    template <typename Items>
    static void take(Items& items, const std::string& level, Items& all, std::set<std::string>& names) {
        for (auto& item : items) {
            item.name = freshName(names.contains(item.name) ? item.name + " on " + level : item.name, names);
            item.level = level;
            all.push_back(std::move(item));
        }
    }

    const Drawing& drawing_;
    std::set<std::string> exitNames_;  ///< and those of doors, which share their table
    std::set<std::string> roomNames_;
    std::set<std::string> crowdNames_;
};

/// Each item as it fared on the level that it belongs to.
void mergeItems(const Sheet& sheet, Sheet& all) {
    for (std::size_t i = 0; i < all.items.size(); ++i) {
        if (sheet.items[i].used || all.items[i].ignoredBy == kOtherLevel) all.items[i] = sheet.items[i];
    }
}

void tellOfMissingStairs(const Scenario& scenario, Notes& notes) {
    std::vector<std::string> alone;
    for (const Level& level : scenario.levels) {
        const auto meets = [&](const Flight& flight) {
            return flight.bottom.level == level.name || flight.top.level == level.name;
        };
        if (std::ranges::none_of(scenario.stairs, meets) &&
            std::ranges::count(scenario.exits, level.name, &Exit::level) == 0)
            alone.push_back(level.name);
    }
    if (alone.empty()) return;
    notes.warn(
        std::format(
            R"(the plan gives no stair and no exit for the {} {}; draw stairs in the window, add them under "stairs", or import one level with )",
            alone.size() == 1 ? "level" : "levels", detail::joined(alone, ", ")) +
        detail::mention(Setting::Level, alone.front()));
}

}  // namespace

ImportedPlan stackedPlan(const Drawing& drawing, const std::vector<std::string>& levels,
                         const PlanOptions& options, Notes& notes) {
    constexpr std::size_t kMostItems = 4'000'000;  // of all levels, each of which looks at the whole drawing
    std::vector<Sheet> sheets;
    for (const std::string& level : levels) {
        PlanOptions one = options;
        one.level = level;
        Notes own;
        Sheet& sheet = sheets.emplace_back(sheetOf(drawing, one, own, true));
        if (sheet.items.size() * levels.size() > kMostItems)
            throw detail::errorAt(Setting::Level,
                                  "the plan is too large to take all of its levels at once; choose one",
                                  Problem::Kind::Unset);
        takeNotes(own, "", notes);
        for (Item& item : sheet.items) {
            if (isDrawnStair(item, drawing)) item.ignoredBy = "stairs that join no two levels";
        }
    }
    const std::vector<double> elevations = elevationsOf(sheets, levels, notes);
    const auto ground =
        std::ranges::min_element(elevations, {}, [](double height) { return std::abs(height); });
    Stack stack(drawing);
    for (std::size_t i = 0; i < levels.size(); ++i) {
        try {
            stack.add(sheets[i], {levels[i], elevations[i]}, options, &elevations[i] == &*ground, notes);
        } catch (const InputError& error) {
            throw error.within("level " + levels[i]).within(drawing.file.filename().string());
        }
        if (i > 0) mergeItems(sheets[i], sheets[0]);
    }
    ImportedPlan& plan = stack.plan;
    addDrawnStairs(sheets[0], drawing, plan.scenario, notes);
    tellOfMissingStairs(plan.scenario, notes);
    if (!plan.scenario.exits.empty()) {
        for (Problem& warning : notes.warnings) {
            if (warning.kind == Problem::Kind::NoExit) warning.kind = Problem::Kind::Doubtful;
        }
    }
    account(sheets[0], drawing, plan, notes);
    plan.drawn.clear();
    finishBuilding(plan, levels, options, notes);
    return std::move(plan);
}

}  // namespace throng::imports
