#pragma once

#include <string>
#include <vector>

namespace throng::detail {

/// ASCII letters only.
std::string lowerCase(std::string text);

/// In the order of Compass.
inline const std::vector<std::string>& compassNames() {
    static const std::vector<std::string> names{"east", "north", "west", "south"};
    return names;
}

/// What to add to a message about an unknown name: `did you mean "width"?`, or else the choices.
std::string suggestion(const std::string& unknown, const std::vector<std::string>& known);

template <typename Items>
std::vector<std::string> namesOf(const Items& items) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const auto& item : items) names.emplace_back(item.name);
    return names;
}

}  // namespace throng::detail
