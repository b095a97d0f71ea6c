#pragma once

#include "core/import/layer_roles.hpp"
#include "core/import/plan/notes.hpp"
#include "core/import/plan_import.hpp"

namespace throng::imports {

/// An entity, and what becomes of it.
struct Item {
    const Entity* entity = nullptr;
    std::size_t layer = 0;
    Role role = Role::Unused;
    Figure figure;  ///< in metres, once the sheet is laid out
    std::optional<Point> point;
    std::string ignoredBy;  ///< the rule
    bool used = false;

    [[nodiscard]] bool isLive() const { return ignoredBy.empty() && entity->understood; }

    /// Whether it shapes the floor.
    [[nodiscard]] bool isStructure() const {
        return isLive() && !figure.empty() &&
               (role == Role::Floor || role == Role::Walls || role == Role::Obstacles);
    }
};

/// The part of a drawing that the options choose. It refers to the drawing.
struct Sheet {
    std::vector<Role> roles;  ///< of the layers
    std::vector<Item> items;
    double unit = 1;
    bool stacked = false;  ///< the other levels are imported too, and so are the stairs

    [[nodiscard]] bool has(Role role) const;

    /// Of the floor if there is one, and else of the walls.
    [[nodiscard]] Box extent() const;

    /// All that has the role, which is thereby used.
    Figure take(Role role);
};

/// With coarse figures in the drawing's unit. Throws InputError.
Sheet chooseLayers(const Drawing& drawing, const PlanOptions& options, Notes& notes);

/// One level of the chosen layers, in metres. Throws InputError.
Sheet sheetOf(const Drawing& drawing, const PlanOptions& options, Notes& notes, bool stacked = false);

}  // namespace throng::imports
