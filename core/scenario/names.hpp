#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace throng::detail {

/// ASCII letters only.
std::string lowerCase(std::string text);

/// With its first letter, if that is ASCII, in upper case.
std::string capitalised(std::string text);

/// With a decimal point or comma, in any locale; nothing for other text.
std::optional<double> numberIn(std::string_view text);

/// The parts between commas, without the spaces round them.
std::vector<std::string> splitList(const std::string& text);

std::string joined(const std::vector<std::string>& parts, const std::string& between);

/// The number, and after it the words that go with that number.
std::string countOf(std::size_t count, std::string_view one, std::string_view several);

/// "1 person" or "2 people".
inline std::string countOfPeople(std::size_t count) {
    return countOf(count, "person", "people");
}

/// Whether a crowd's `exit` is a way of choosing one, in any letter case.
inline bool isExitChoice(const std::string& exit) {
    return lowerCase(exit) == "nearest" || lowerCase(exit) == "quickest";
}

/// In the order of BodyShape.
inline const std::vector<std::string>& shapeNames() {
    static const std::vector<std::string> names{"disc", "oval"};
    return names;
}

/// In the order of Compass.
inline const std::vector<std::string>& compassNames() {
    static const std::vector<std::string> names{"east", "north", "west", "south"};
    return names;
}

/// In the order of Mobility.
inline const std::vector<std::string>& mobilityNames() {
    static const std::vector<std::string> names{"walking", "wheelchair"};
    return names;
}

/// In the order of Flight::Kind.
inline const std::vector<std::string>& flightKindNames() {
    static const std::vector<std::string> names{"stair", "ramp", "escalator"};
    return names;
}

/// In the order of Flight::Direction.
inline const std::vector<std::string>& directionNames() {
    static const std::vector<std::string> names{"up", "down"};
    return names;
}

/// In the order of Lift::Order.
inline const std::vector<std::string>& liftOrderNames() {
    static const std::vector<std::string> names{"top_down", "bottom_up"};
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
