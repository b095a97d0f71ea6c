#include "core/import/plan/sheet.hpp"

#include <algorithm>
#include <format>

#include "core/import/building/linework.hpp"
#include "core/import/plan/scan.hpp"
#include "core/import/plan/storeys.hpp"
#include "core/import/plan/unit_choice.hpp"
#include "core/phrase.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/names.hpp"

namespace throng::imports {
namespace {

using Format = Drawing::Format;

std::string listOfLayers(const Drawing& drawing) {
    std::string list;
    std::vector<std::string> likely;
    for (const Layer& layer : drawing.layers) {
        if (!layer.hasShapes()) continue;
        list += std::format("\n  {} ({} shapes){}", layer.name, layer.fills.size() + layer.paths.size(),
                            layer.hidden ? ", switched off" : "");
        if (namesWalls(layer.name) && !layer.hidden)
            likely.push_back(layer.name.substr(layer.name.rfind('$') + 1));
    }
    return likely.empty() ? list
                          : list + "\nBy their names, the likely ones are " + detail::joined(likely, ",");
}

std::string namesOf(const Drawing& drawing, const std::vector<std::size_t>& layers) {
    std::vector<std::string> names;
    names.reserve(layers.size());
    for (const std::size_t i : layers) names.push_back(drawing.layers[i].name);
    return detail::joined(names, ", ");
}

bool isIndoorSpace(const Entity& entity) {
    return (entity.feature == Feature::Room || entity.feature == Feature::OpenArea) &&
           !entity.polygons.empty();
}

bool isIndoorMap(const Layer& layer) {
    return std::ranges::any_of(layer.entities, isIndoorSpace);
}

/// A layer of an attached drawing also goes by its name after the last "$".
void takeAsWalls(const Drawing& drawing, const std::string& name, std::vector<Role>& roles) {
    const std::string wanted = folded(name);
    bool found = false;
    for (std::size_t i = 0; i < roles.size(); ++i) {
        const Layer& layer = drawing.layers[i];
        const std::string own = folded(layer.name);
        const bool unread = !std::ranges::all_of(layer.entities, &Entity::understood);
        if ((!layer.hasShapes() && !unread) || (own != wanted && !own.ends_with("$" + wanted))) continue;
        found = true;
        const bool doors = !layer.hidden && !namesWalls(layer.name) &&
                           (roles[i] == Role::Doors || roles[i] == Role::Openings);
        if (!roleInName(layer.name) && !doors) roles[i] = Role::Walls;
    }
    if (!found)
        throw detail::errorAt(Setting::Layers,
                              std::format("{} has no layer \"{}\" with shapes; it has:{}",
                                          drawing.file.filename().string(), name, listOfLayers(drawing)));
}

void noteUnusedWalls(const Drawing& drawing, const std::vector<Role>& roles, Notes& notes) {
    std::vector<std::size_t> unused;
    for (std::size_t i = 0; i < roles.size(); ++i) {
        const Layer& layer = drawing.layers[i];
        if (roles[i] == Role::Unused && layer.hasShapes() && !layer.hidden && namesWalls(layer.name))
            unused.push_back(i);
    }
    if (!unused.empty())
        notes.warn("these layers are not used, though their names suggest walls: " +
                   namesOf(drawing, unused));
}

/// In a DXF file, a layer named "floor" holds tiles or joints.
std::optional<Role> namedRoleOf(const Drawing& drawing, const Layer& layer) {
    if (drawing.format == Format::GeoJson && folded(layer.name) == "floor") return Role::Floor;
    return roleInName(layer.name);
}

std::vector<Role> rolesOf(const Drawing& drawing, const PlanOptions& options, Notes& notes) {
    std::vector<Role> roles;
    std::vector<std::size_t> others;
    std::vector<std::size_t> unnamed;
    bool floor = false;
    for (const Layer& layer : drawing.layers) {
        const auto named = namedRoleOf(drawing, layer);
        const Role role =
            named.value_or(layer.hidden ? Role::Unused : openingNamed(layer.name).value_or(Role::Unused));
        floor = floor || (role == Role::Floor && layer.hasShapes()) || isIndoorMap(layer);
        if (!named && layer.hasShapes()) unnamed.push_back(roles.size());
        if (layer.hasShapes() && !layer.hidden && !isIndoorMap(layer) &&
            (role == Role::Unused || (!named && namesWalls(layer.name))))
            others.push_back(roles.size());
        roles.push_back(role == Role::Unused && isIndoorMap(layer) ? Role::Floor : role);
    }
    for (const std::string& name : options.layers) takeAsWalls(drawing, name, roles);
    if (!options.layers.empty()) {
        noteUnusedWalls(drawing, roles, notes);
        return roles;
    }
    if (floor) {
        if (!others.empty()) notes.warn("these layers are not used: " + namesOf(drawing, others));
        return roles;
    }
    if (others.empty()) others = unnamed;
    if (others.size() != 1)
        throw detail::errorAt(Setting::Layers,
                              std::format("name the layers of {} that hold the walls:{}",
                                          drawing.file.filename().string(), listOfLayers(drawing)),
                              Problem::Kind::Unset);
    roles[others.front()] = Role::Walls;
    return roles;
}

/// A map's tags say more than its layers.
void applyTags(Item& item, bool indoors) {
    const Entity& entity = *item.entity;
    if (entity.feature == Feature::Door || entity.feature == Feature::Entrance) {
        if (item.role != Role::Exits || item.figure.empty()) item.role = Role::Doors;
    } else if (entity.feature == Feature::Window) {
        item.role = Role::Windows;
    } else if (entity.feature == Feature::Wall || entity.feature == Feature::Column) {
        item.role = indoors && entity.feature == Feature::Column ? Role::Obstacles : Role::Walls;
    } else if (isIndoorSpace(entity)) {
        item.role = Role::Floor;
    } else if (indoors && item.ignoredBy.empty()) {
        item.ignoredBy = entity.feature == Feature::Outline ? "outlines round the rooms"
                                                            : "not tagged as a room, wall or door";
    }
}

/// On a map or in WKT, polygons are floor. In a drawing or picture they are filled walls.
void takePolygonsAsFloor(const Drawing& drawing, Sheet& sheet) {
    if ((drawing.format != Format::Wkt && drawing.format != Format::GeoJson) || sheet.has(Role::Floor))
        return;
    for (Item& item : sheet.items) {
        const Feature feature = item.entity->feature;
        if (item.role != Role::Walls || item.entity->polygons.empty() ||
            namesWalls(drawing.layers[item.layer].name) || feature == Feature::Wall ||
            feature == Feature::Column)
            continue;
        item.role = sheet.roles[item.layer] = Role::Floor;
    }
}

/// Where a layer's other lines are whole, dashed ones show what is above or below.
void ignoreDashed(Sheet& sheet) {
    std::vector<bool> whole(sheet.roles.size());
    for (const Item& item : sheet.items)
        whole[item.layer] = whole[item.layer] || (item.isStructure() && !item.entity->dashed);
    for (Item& item : sheet.items) {
        if (item.isStructure() && item.role != Role::Floor && item.entity->dashed && whole[item.layer])
            item.ignoredBy = "dashed lines";
    }
}

void layOut(Sheet& sheet, std::optional<double> cut) {
    constexpr double kChordError = 2e-3;
    std::size_t vertices = 0;
    for (Item& item : sheet.items) {
        const Entity& entity = *item.entity;
        const bool solid = item.role == Role::Walls || item.role == Role::Obstacles;
        item.figure = figureOf(entity, {sheet.unit, kChordError, solid, cut});
        // A wide line round an obstacle is its outline.
        if (item.role == Role::Obstacles && !item.figure.fills.empty() && !entity.filled &&
            entity.curves.size() == 1)
            item.figure.fills = withoutHoles(item.figure.fills);
        if (entity.point) item.point = *entity.point * sheet.unit;
        checkDrawingSize(0, vertices += item.figure.vertices());
    }
}

void checkVertices(const Sheet& sheet) {
    std::size_t vertices = 0;
    for (const Item& item : sheet.items)
        vertices += item.isLive() && item.role <= Role::Walls ? item.figure.vertices() : 0;
    if (vertices > detail::kMostDrawnVertices)
        throw InputError("", std::format("has {} vertices in the layers used, more than the limit of {}",
                                         vertices, detail::kMostDrawnVertices));
}

}  // namespace

bool Sheet::has(Role role) const {
    return std::ranges::any_of(
        items, [&](const Item& item) { return item.role == role && item.isLive() && !item.figure.empty(); });
}

Box Sheet::extent() const {
    const Role role = has(Role::Floor) ? Role::Floor : Role::Walls;
    Box box;
    for (const Item& item : items) {
        if (item.role == role && item.isLive()) box.extend(item.figure.extent());
    }
    return box;
}

Figure Sheet::take(Role role) {
    Figure all;
    for (Item& item : items) {
        if (item.role != role || !item.isLive() || item.figure.empty()) continue;
        all.add(item.figure);
        item.used = true;
    }
    return all;
}

Sheet chooseLayers(const Drawing& drawing, const PlanOptions& options, Notes& notes) {
    Sheet sheet{rolesOf(drawing, options, notes)};
    for (std::size_t i = 0; i < drawing.layers.size(); ++i) {
        const Layer& layer = drawing.layers[i];
        const bool indoors = isIndoorMap(layer);
        if (layer.hidden && sheet.roles[i] != Role::Unused)
            notes.assumptions.push_back(
                std::format("The layer {} is used, though it is switched off.", layer.name));
        for (const Entity& entity : layer.entities) {
            Item& item = sheet.items.emplace_back(&entity, i, sheet.roles[i], figureOf(entity));
            item.ignoredBy = entity.ignoredBy;
            if (layer.hidden && item.role == Role::Unused) item.ignoredBy = "on a layer that is switched off";
            applyTags(item, indoors);
        }
    }
    takePolygonsAsFloor(drawing, sheet);
    ignoreDashed(sheet);
    if (sheet.extent().isEmpty()) {
        const auto unread = std::ranges::find_if(sheet.items, [](const Item& item) {
            return item.role != Role::Unused && !item.entity->understood;
        });
        throw detail::errorAt(
            Setting::Layers,
            "these layers hold neither a floor nor walls" +
                (unread == sheet.items.end() ? ""
                                             : "; their " + unread->entity->type + " is not understood"));
    }
    return sheet;
}

Sheet sheetOf(const Drawing& drawing, const PlanOptions& options, Notes& notes, bool stacked) {
    Sheet sheet = chooseLayers(drawing, options, notes);
    sheet.stacked = stacked;
    sheet.unit = chooseUnit(drawing, options, sheet.extent().merged(drawing.paper).sizes(), notes);
    const std::optional<double> cut = chooseLevel(sheet, options.level, notes);
    try {
        layOut(sheet, cut);
        if (drawing.format == Format::Png) cleanScan(sheet, drawing.paper, notes);
        checkVertices(sheet);
        if (sheet.extent().isEmpty()) throw InputError("", "has neither a floor nor walls on this level");
    } catch (const InputError& error) {
        throw error.within(drawing.file.filename().string());
    }
    return sheet;
}

}  // namespace throng::imports
