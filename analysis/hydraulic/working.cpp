#include "analysis/hydraulic/working.hpp"

#include <array>
#include <format>

#include "analysis/hydraulic/handbook.hpp"

namespace throng::detail {

std::string nameOf(HydraulicElement::Kind kind) {
    constexpr std::array kNames{"exit", "door", "stair", "ramp", "escalator", "passage"};
    return kNames.at(static_cast<std::size_t>(kind));
}

std::string sumOf(const HydraulicWalk& walk) {
    return std::format(
        "{:.1f} m / {} m/s{} = {:.1f} s", walk.level, handbook::kLevelSpeed,
        walk.slope > 0 ? std::format(" + {:.1f} m of stairs / {:.3f} m/s", walk.slope, walk.slopeSpeed) : "",
        walk.time);
}

std::string countOfPersons(std::size_t persons) {
    return std::format("{} person{}", persons, persons == 1 ? "" : "s");
}

std::string titleOf(const HydraulicElement& element) {
    return element.kind == HydraulicElement::Kind::Passage
               ? "the " + element.name
               : std::format("the {} \"{}\"", nameOf(element.kind), element.name);
}

HydraulicStep workingOf(const HydraulicElement& element) {
    HydraulicStep step{"T" + titleOf(element).substr(1)};
    std::vector<std::string>& lines = step.lines;
    if (element.clearWidth && element.effectiveWidth > 0) {
        lines.push_back(std::format(
            "Effective width: {:.3f} m clear − {:.3f} m of boundary layers = {:.3f} m", *element.clearWidth,
            element.boundaryLayers, *element.clearWidth - element.boundaryLayers));
        lines.push_back(std::format("Specific flow: k / {1} = {0:.2f} / {1} = {2:.3f} persons/(m·s)",
                                    element.k, handbook::kKOverPeakFlow, element.specificFlow));
        lines.push_back(std::format("Capacity: {:.3f} persons/(m·s) × {:.3f} m = {:.3f} persons/s",
                                    element.specificFlow, element.effectiveWidth,
                                    handbook::rounded(element.specificFlow * element.effectiveWidth, 3)));
    }
    if (element.flowLimit)
        lines.push_back(std::format("Its flow limit sets the capacity: {} persons/s", *element.flowLimit));
    if (!element.remark.empty()) lines.push_back(element.remark);
    lines.push_back(element.capacity
                        ? std::format("Time to pass: {} / {} persons/s = {:.1f} s",
                                      countOfPersons(element.persons), *element.capacity, element.passingTime)
                        : std::format("It is an area, so nothing limits the flow of its {}.",
                                      countOfPersons(element.persons)));
    lines.push_back("First person's walk to it: " + sumOf(element.approach));
    if (element.kind != HydraulicElement::Kind::Exit)
        lines.push_back("Walk from it to safety: " + sumOf(element.onward));
    lines.push_back(std::format("Time: {:.1f} s + {:.1f} s + {:.1f} s = {:.1f} s", element.approach.time,
                                element.passingTime, element.onward.time, element.time));
    return step;
}

}  // namespace throng::detail
