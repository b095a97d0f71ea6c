#include "core/import/plan/storeys.hpp"

#include <algorithm>
#include <format>
#include <set>

#include "core/phrase.hpp"
#include "core/scenario/names.hpp"

namespace throng::imports {
namespace {

constexpr double kHeadroom = 1.8;
constexpr double kThickestSlab = 0.35;
constexpr double kCutHeight = 0.5;  // above a slab, and below the windows

/// In metres.
struct Storey {
    double height = 0;
    double ceiling = 0;  ///< the top of what stands on it
    double size = 0;     ///< about the length of its walls
    Box extent;
};

std::string heightText(double height) {
    return std::format("{}", std::round(height * 100) / 100 + 0.0);
}

std::vector<std::string> taggedLevels(const Sheet& sheet) {
    std::set<std::pair<double, std::string>> found;
    for (const Item& item : sheet.items) {
        if (!item.isStructure()) continue;
        for (const std::string& level : item.entity->levels)
            found.emplace(detail::numberIn(level).value_or(INFINITY), level);
    }
    std::vector<std::string> levels;
    levels.reserve(found.size());
    for (const auto& [number, name] : found) levels.push_back(name);
    return levels;
}

bool isFlatBody(const Item& item, double unit) {
    return !item.entity->faces.empty() && (item.entity->top - item.entity->bottom) * unit < kThickestSlab;
}

bool hasUprightBodies(const Sheet& sheet) {
    return std::ranges::any_of(sheet.items, [&](const Item& item) {
        return item.isStructure() && !item.entity->faces.empty() && !isFlatBody(item, sheet.unit);
    });
}

/// A lintel or the top of a wall is no new storey.
std::vector<Storey> heightsOf(const Sheet& sheet) {
    const bool model = hasUprightBodies(sheet);
    std::vector<const Item*> items;
    for (const Item& item : sheet.items) {
        if (item.isStructure() && item.entity->steps.empty() && !(model && isFlatBody(item, sheet.unit)))
            items.push_back(&item);
    }
    std::ranges::stable_sort(items, {}, [](const Item* item) { return item->entity->bottom; });
    std::vector<Storey> storeys;
    for (const Item* item : items) {
        const double bottom = item->entity->bottom * sheet.unit;
        const double top = item->entity->top * sheet.unit;
        if (storeys.empty() || bottom >= storeys.back().height + kHeadroom) {
            if (!storeys.empty() && top <= storeys.back().ceiling + 0.05 && top - bottom < kHeadroom)
                continue;
            storeys.push_back({bottom, top});
        }
        Storey& storey = storeys.back();
        storey.ceiling = std::max(storey.ceiling, top);
        storey.extent.extend(item->figure.extent());
        storey.size += item->figure.extent().diagonal().norm();
    }
    return storeys;
}

/// Without the heights of a few stray lines, and of parts that lie beside the rest and not over it.
std::vector<Storey> storeysOf(const Sheet& sheet) {
    std::vector<Storey> all = heightsOf(sheet);
    if (all.empty()) return all;
    const Storey main = std::ranges::max(all, {}, &Storey::size);
    std::erase_if(all, [&](const Storey& storey) {
        const Box shared = storey.extent.intersection(main.extent);
        return storey.size < main.size / 10 || shared.isEmpty() ||
               shared.volume() < storey.extent.volume() / 4;
    });
    return all;
}

std::size_t placeOf(const std::string& level, const std::vector<std::string>& levels, bool heights) {
    const auto number = detail::numberIn(level);
    const auto found = std::ranges::find_if(levels, [&](const std::string& name) {
        return folded(name) == folded(level) ||
               (number && std::abs(detail::numberIn(name).value_or(INFINITY) - *number) < 0.011);
    });
    if (found != levels.end()) return found - levels.begin();
    const std::string names = detail::joined(levels, ", ");
    const std::string list = heights ? "walls at the heights " + names + " m" : "the levels " + names;
    throw detail::errorAt(Setting::Level,
                          std::format(R"(there is no level "{}"; the plan has {})", level, list));
}

void keepTagged(Sheet& sheet, const std::string& level, Notes& notes) {
    std::size_t untagged = 0;
    for (Item& item : sheet.items) {
        const std::vector<std::string>& levels = item.entity->levels;
        if (levels.empty() && item.isLive() && item.role != Role::Unused) ++untagged;
        if (!levels.empty() && std::ranges::count(levels, level) == 0) item.ignoredBy = kOtherLevel;
    }
    if (!sheet.stacked) notes.assumptions.push_back(std::format("Only the level {} is used.", level));
    if (untagged > 0)
        notes.assumptions.push_back(
            std::format("What has no level is on every level: {}.", counted(untagged, "feature")));
}

void keepBetween(Sheet& sheet, double from, double to, Notes& notes) {
    const auto isOnIt = [&](const Item& item) {
        const double bottom = item.entity->bottom * sheet.unit;
        return bottom < to - kCutHeight &&
               (bottom >= from - kCutHeight || item.entity->top * sheet.unit > from + kCutHeight);
    };
    const auto isExit = [](const Item& item) { return item.role == Role::Exits && item.isLive(); };
    const bool ownExits = sheet.stacked || std::ranges::any_of(sheet.items, [&](const Item& item) {
                              return isExit(item) && isOnIt(item);
                          });
    if (!ownExits && std::ranges::any_of(sheet.items, isExit))
        notes.warn("no exit is drawn at this height, so those of the other heights are used");
    for (Item& item : sheet.items) {
        if (item.isLive() && !isOnIt(item) && (ownExits || !isExit(item))) item.ignoredBy = kOtherLevel;
    }
}

void ignoreOverhead(Sheet& sheet, const Storey& storey) {
    const bool model = hasUprightBodies(sheet);
    for (Item& item : sheet.items) {
        if (!item.isStructure()) continue;
        if (item.entity->bottom * sheet.unit >= storey.height + kHeadroom &&
            item.entity->top * sheet.unit <= storey.ceiling + kThickestSlab) {
            item.ignoredBy = "above head height";
        } else if (model && item.role == Role::Walls && isFlatBody(item, sheet.unit)) {
            item.ignoredBy = "slabs and flat faces";
        }
    }
}

/// Unless all are there, as when flat symbols go with walls at their true elevation.
void ignoreSymbolsAtOtherHeights(Sheet& sheet, const Storey& storey) {
    const auto isSymbol = [](const Item& item) {
        return item.isLive() && item.role > Role::Walls && !item.figure.empty();
    };
    const auto isNear = [&](const Item& item) {
        return std::abs(item.entity->bottom * sheet.unit - storey.height) < kHeadroom;
    };
    if (std::ranges::none_of(sheet.items, [&](const Item& item) { return isSymbol(item) && isNear(item); }))
        return;
    for (Item& item : sheet.items) {
        if (isSymbol(item) && !isNear(item) && item.role != Role::Windows)
            item.ignoredBy = "at another height";
    }
}

void noteFlattening(const Sheet& sheet, Notes& notes) {
    constexpr std::size_t kMostNamed = 6;
    std::set<double> heights;
    for (const Item& item : sheet.items) {
        if (item.isStructure()) heights.insert(std::round(item.entity->bottom * sheet.unit * 100) / 100);
    }
    if (heights.size() < 2) return;
    std::vector<std::string> names;
    std::ranges::transform(heights, std::back_inserter(names), heightText);
    const std::string text = std::format(
        "what is drawn at the heights {} m is taken as one level",
        names.size() > kMostNamed ? names.front() + " to " + names.back() : detail::joined(names, ", "));
    notes.add(text, *heights.rbegin() - *heights.begin() >= kHeadroom);
}

}  // namespace

std::vector<std::string> levelsOf(const Sheet& sheet) {
    std::vector<std::string> levels = taggedLevels(sheet);
    if (levels.size() > 1) return levels;
    levels.clear();
    for (const Storey& storey : storeysOf(sheet)) levels.push_back(heightText(storey.height));
    return levels.size() > 1 ? levels : std::vector<std::string>();
}

std::optional<double> chooseLevel(Sheet& sheet, const std::string& level, Notes& notes) {
    const bool all = folded(level) == "all";
    const std::vector<std::string> tags = taggedLevels(sheet);
    if (all && tags.size() > 1)
        notes.warn(std::format("the levels {} are laid over each other", detail::joined(tags, ", ")));
    if (!all && !tags.empty())
        keepTagged(sheet, tags[tags.size() == 1 && level.empty() ? 0 : placeOf(level, tags, false)], notes);

    const std::vector<Storey> storeys = storeysOf(sheet);
    if (storeys.empty()) return {};
    std::size_t chosen = 0;
    if (!all && tags.empty() && (storeys.size() > 1 || !level.empty())) {
        std::vector<std::string> names;
        names.reserve(storeys.size());
        for (const Storey& storey : storeys) names.push_back(heightText(storey.height));
        chosen = placeOf(level, names, true);
        if (storeys.size() > 1) {
            keepBetween(sheet, storeys[chosen].height,
                        chosen + 1 < storeys.size() ? storeys[chosen + 1].height : INFINITY, notes);
            if (!sheet.stacked)
                notes.assumptions.push_back(std::format("Of the heights {} m, only {} m is used.",
                                                        detail::joined(names, ", "), names[chosen]));
        }
    }
    ignoreOverhead(sheet, storeys[chosen]);
    if (!all) ignoreSymbolsAtOtherHeights(sheet, storeys[chosen]);
    noteFlattening(sheet, notes);
    if (hasUprightBodies(sheet))
        notes.assumptions.push_back(
            std::format("Bodies and upright faces are cut {} m above the floor.", kCutHeight));
    return (storeys[chosen].height + kCutHeight) / sheet.unit;
}

}  // namespace throng::imports
