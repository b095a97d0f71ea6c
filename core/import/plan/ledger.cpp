#include "core/import/plan/ledger.hpp"

#include <format>

#include "core/import/plan/storeys.hpp"
#include "core/scenario/names.hpp"

namespace throng::imports {
namespace {

/// For what no rule has taken out, and nothing has used.
std::string whyIdle(const Item& item) {
    if (item.figure.empty() && item.role != Role::Doors) {
        if (!item.entity->text.empty()) return "text that names no room";
        return item.point ? "points" : "of no extent in plan";
    }
    if (item.role == Role::Doors || item.role == Role::Windows || item.role == Role::Openings)
        return item.entity->text.empty() || item.entity->feature != Feature::None ? "at no opening"
                                                                                  : "text that names no room";
    return item.role == Role::Unused ? "on an unused layer" : "of no use on this layer";
}

std::string countsText(const std::map<std::string, std::size_t>& counts) {
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [what, count] : counts) parts.push_back(std::format("{} {}", count, what));
    return detail::joined(parts, ", ");
}

void count(const Item& item, LayerReport& row) {
    if (item.used) {
        ++row.used;
    } else if (item.ignoredBy.empty() && !item.entity->understood) {
        ++row.notUnderstood[item.entity->type];
    } else {
        ++row.ignored[item.ignoredBy.empty() ? whyIdle(item) : item.ignoredBy];
    }
}

}  // namespace

void account(const Sheet& sheet, const Drawing& drawing, ImportedPlan& plan, Notes& notes) {
    for (std::size_t i = 0; i < drawing.layers.size(); ++i)
        plan.layers.push_back({drawing.layers[i].name, nameOf(sheet.roles[i])});
    for (const Item& item : sheet.items) {
        LayerReport& row = plan.layers[item.layer];
        count(item, row);
        if (item.used && sheet.roles[item.layer] == Role::Unused && row.takenAs != "openings")
            row.takenAs = item.figure.empty() ? "names" : "openings";
        if (item.used && sheet.stacked && namesStairs(row.name)) row.takenAs = "stairs";
        if (item.ignoredBy == kOtherLevel) continue;
        for (Path& path : item.figure.strokes()) plan.drawn.push_back({std::move(path), item.used});
    }
    for (std::size_t i = 0; i < plan.layers.size(); ++i) {
        const LayerReport& row = plan.layers[i];
        if (!row.notUnderstood.empty() && (sheet.roles[i] != Role::Unused || !drawing.layers[i].hidden))
            notes.warn(std::format("the layer {} has entities that are not understood, and were left out: {}",
                                   row.name, countsText(row.notUnderstood)));
        if (const auto dashed = row.ignored.find("dashed lines"); dashed != row.ignored.end())
            notes.warn(std::format("the layer {} has {}, taken to lie above or below the floor and left out",
                                   row.name, counted(dashed->second, "dashed line")));
    }
}

std::string textOf(const LayerReport& layer) {
    std::string text = std::format("{} ({}): {} used", layer.name, layer.takenAs, layer.used);
    for (const auto& [rule, count] : layer.ignored) text += std::format("; {} ignored ({})", count, rule);
    for (const auto& [type, count] : layer.notUnderstood)
        text += std::format("; {} not understood ({})", count, type);
    return text;
}

}  // namespace throng::imports
