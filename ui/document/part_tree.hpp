#pragma once

#include <QString>

#include "ui/document/selection.hpp"

namespace throng::gui {

/// A row in the tree of a scenario's parts.
struct PartRow {
    enum class Role : std::uint8_t { Item, Storey, Group };

    Role role = Role::Item;
    Item item;  ///< a group has its kind, and the level of its storey
    QString text;
    QString count;  ///< of the parts below it, such as "12" or "3 of 12"
    int parent = 0;
    int place = 0;  ///< among its parent's children
    std::vector<int> children;

    bool operator==(const PartRow&) const = default;
};

/// The first row is the root. Under it come the scenario, its model, background and profiles, and then the
/// storeys from the top down, each with a group for each kind of part that it has. Without levels the groups
/// stand alone. A search leaves the parts that have all of its words in their name, kind or level.
std::vector<PartRow> partTreeOf(const Scenario& scenario, const QString& search);

}  // namespace throng::gui
