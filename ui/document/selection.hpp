#pragma once

#include <functional>

#include "ui/document/item.hpp"

namespace throng::gui {

/// Whether it lies on the plan. Only such items can be selected together.
inline bool isPart(Kind kind) {
    return kind >= Kind::Floor;
}

/// One item, or several parts on any levels. Nothing selected is the item that stands for the whole.
class Selection {
public:
    Selection(Item item = {}) : primary_(item), items_{item} {}

    /// Of the parts among `items`. If `primary` is none of them, the first takes its place.
    Selection(std::vector<Item> items, Item primary);

    [[nodiscard]] Item primary() const { return primary_; }

    /// In rising order, with the primary one.
    [[nodiscard]] const std::vector<Item>& items() const { return items_; }

    [[nodiscard]] bool isSeveral() const { return items_.size() > 1; }
    [[nodiscard]] bool contains(Item item) const;
    [[nodiscard]] bool allAre(Kind kind) const;

    /// With only those that `keeps` accepts.
    [[nodiscard]] Selection narrowed(const std::function<bool(Item)>& keeps) const;

    bool operator==(const Selection&) const = default;

private:
    Item primary_;
    std::vector<Item> items_;
};

/// Every part on every level. A lift comes once for each stop, and via points for each level that has some.
std::vector<Item> allPartsOf(const Scenario& scenario);

/// The flights of the stairwells that any of `items` is in.
std::vector<Item> stairwellsAround(const Scenario& scenario, const std::vector<Item>& items);

/// Such as "doors".
std::string pluralOf(Kind kind);

/// For each kind among `items`, in their order, such as "1 exit" and "12 doors".
std::vector<std::pair<Kind, std::string>> tallyOf(const std::vector<Item>& items);

}  // namespace throng::gui
