#include "ui/document/name_pool.hpp"

#include <format>

namespace throng::gui {

NamePool NamePool::ofPlaces(const Scenario& scenario) {
    return NamePool(scenario.levels, scenario.stairs, scenario.lifts, exitsOf(scenario), scenario.doors,
                    scenario.refuges);
}

std::string NamePool::take(const std::string& wanted) {
    constexpr std::size_t kMostDigits = 9;
    const std::size_t start = wanted.find_last_not_of("0123456789") + 1;
    const std::size_t digits = wanted.size() - start;
    const bool numbered = digits > 0 && digits <= kMostDigits;
    std::string name = wanted;
    for (long number = numbered ? std::stol(wanted.substr(start)) + 1 : 2; !isFree(name); ++number)
        name = numbered ? std::format("{}{:0{}}", wanted.substr(0, start), number, digits)
                        : std::format("{} {}", wanted, number);
    taken_.insert(name);
    return name;
}

}  // namespace throng::gui
