#pragma once

#include <set>
#include <string>

#include "core/scenario/scenario.hpp"

namespace throng::gui {

/// Hands out names that are not in use.
class NamePool {
public:
    template <typename... Lists>
    explicit NamePool(const Lists&... lists) {
        (add(lists), ...);
    }

    /// Of all that share a column in some table of results: levels, stairs, lifts, exits, doors and refuges.
    static NamePool ofPlaces(const Scenario& scenario);

    [[nodiscard]] bool isFree(const std::string& name) const {
        return !name.empty() && !taken_.contains(name);
    }

    /// The name itself if it is free. Otherwise the number at its end is counted up, or it gets one.
    std::string take(const std::string& wanted);

private:
    template <typename List>
    void add(const List& list) {
        for (const auto& part : list) taken_.insert(part.name);
    }

    std::set<std::string> taken_;
};

}  // namespace throng::gui
