#include "analysis/hydraulic/elements.hpp"

#include <array>
#include <format>
#include <utility>

#include "analysis/hydraulic/handbook.hpp"
#include "analysis/hydraulic/passages.hpp"
#include "core/navigation/stair_law.hpp"
#include "core/scenario/levels.hpp"

namespace throng::detail {
namespace {

using handbook::rounded;

void addRemark(HydraulicElement& element, const std::string& remark) {
    element.remark += (element.remark.empty() ? "" : " ") + remark;
}

void setWidth(HydraulicElement& element, double clear, double layers, double k) {
    // Any gap that a body fits passes a single file, which the boundary layers alone would deny.
    const double least = element.kind == HydraulicElement::Kind::Passage ? 0.3 : 0.1;
    element.clearWidth = rounded(clear, 3);
    element.boundaryLayers = rounded(layers, 3);
    element.effectiveWidth = rounded(*element.clearWidth - element.boundaryLayers, 3);
    if (element.effectiveWidth < least) {
        element.effectiveWidth = least;
        addRemark(
            element,
            std::format("It is too narrow for the method, so an effective width of {} m is assumed.", least));
    }
    element.k = k;
    element.specificFlow = rounded(k / handbook::kKOverPeakFlow, 3);
    element.capacity = rounded(element.specificFlow * element.effectiveWidth, 3);
}

void limitFlow(HydraulicElement& element, const std::optional<double>& limit) {
    if (limit && *limit < element.capacity.value_or(HUGE_VAL)) element.capacity = element.flowLimit = limit;
}

/// By tread over riser. Beyond the table's steep end, k falls with the root of that, as it does within it.
double kOfStair(const Flight& flight, const FlightShape& shape, HydraulicElement& element) {
    constexpr std::array<std::pair<double, double>, 4> kTable{
        {{254.0 / 191, 1.00}, {279.0 / 178, 1.08}, {305.0 / 165, 1.16}, {330.0 / 165, 1.23}}};
    constexpr double kSlack = 1.005;
    const bool hasSteps = flight.riser && flight.tread;
    const double ease = hasSteps ? *flight.tread / *flight.riser : shape.run() / shape.rise;
    const auto within = [](double value, double min, double max) {
        return value * kSlack >= min && value <= max * kSlack;
    };
    if (!within(ease, kTable.front().first, kTable.back().first)) {
        addRemark(
            element,
            std::format("Its tread over its riser is {:.2f}, outside the table's 1.33 to 2.00, so k is {}.",
                        ease, ease < kTable.front().first ? "extrapolated" : "the table's greatest"));
    } else if (hasSteps && !(within(*flight.riser, 0.165, 0.191) && within(*flight.tread, 0.254, 0.330))) {
        addRemark(element, std::format("Its steps of {:.0f} / {:.0f} mm are outside the table, so k is that "
                                       "of a stair of the same slope.",
                                       1000 * *flight.riser, 1000 * *flight.tread));
    }
    if (ease <= kTable.front().first)
        return std::max(0.01, rounded(std::sqrt(ease / kTable.front().first), 2));
    for (std::size_t i = 1; i < kTable.size(); ++i) {
        const auto [from, low] = kTable[i - 1];
        const auto [to, high] = kTable[i];
        if (ease <= to) return rounded(std::lerp(low, high, (ease - from) / (to - from)), 2);
    }
    return kTable.back().second;
}

/// Between its sides, or what is open of either end if that is less.
std::vector<double> clearWidthsOfFlights(const Scenario& scenario, const Building& building) {
    std::vector<std::array<double, 2>> ends(scenario.stairs.size());
    for (const Portal& portal : building.portals()) {
        if (portal.kind == Portal::Kind::OntoFlight)
            ends[portal.owner][portal.upward ? 0 : 1] += length(portal.line);
    }
    std::vector<double> widths(ends.size());
    for (std::size_t i = 0; i < ends.size(); ++i)
        widths[i] = std::min({building.shapeOf(i).width(), ends[i][0], ends[i][1]});
    return widths;
}

HydraulicElement elementOfFlight(const Scenario& scenario, const Flight& flight, const FlightShape& shape,
                                 double width) {
    HydraulicElement element{.name = flight.name,
                             .level = levelName(scenario, levelIndex(scenario, flight.top.level))};
    if (flight.kind == Flight::Kind::Stair) {
        element.kind = HydraulicElement::Kind::Stair;
        setWidth(element, width, 2 * handbook::kDoorLayer, kOfStair(flight, shape, element));
    } else if (flight.kind == Flight::Kind::Ramp) {
        element.kind = HydraulicElement::Kind::Ramp;
        setWidth(element, width, 2 * handbook::kCorridorLayer, handbook::kLevelK);
    } else {
        element.kind = HydraulicElement::Kind::Escalator;
        element.clearWidth = rounded(width, 3);
        element.capacity = rounded(escalatorCapacity(flight, width), 3);
        addRemark(element,
                  "The method has no escalators, so this is the capacity that the simulation gives it.");
    }
    return element;
}

HydraulicElement elementOfPassage(const NarrowPassage& passage, const Point& origin,
                                  const std::string& level) {
    const Point middle = pointAt(passage.gaps.front(), 0.5) + origin;
    HydraulicElement element{
        .name = std::format("passage at ({:.1f}, {:.1f}){}", rounded(middle.x(), 1) + 0.0,
                            rounded(middle.y(), 1) + 0.0, level.empty() ? "" : " on " + level),
        .kind = HydraulicElement::Kind::Passage,
        .level = level};
    const double both = 2 * (passage.isCorridor ? handbook::kCorridorLayer : handbook::kDoorLayer);
    double clear = 0;
    double layers = 0;
    for (const Segment& gap : passage.gaps) {
        clear += length(gap);
        layers += std::min(both, length(gap));
    }
    setWidth(element, clear, layers, handbook::kLevelK);
    if (passage.gaps.size() > 1)
        addRemark(element, std::format("It is {} gaps side by side.", passage.gaps.size()));
    return element;
}

}  // namespace

HydraulicNetwork::HydraulicNetwork(const Scenario& scenario, const Building& building)
    : gates(building.surfaces()) {
    const Plan& whole = building.whole().plan();
    for (const Exit& exit : exitsOf(scenario)) {
        HydraulicElement element{exit.name, HydraulicElement::Kind::Exit,
                                 levelName(scenario, levelIndex(scenario, exit.level))};
        if (std::holds_alternative<Segment>(exit.shape))
            setWidth(element, whole.exitWidths[elements.size()], 2 * handbook::kDoorLayer, handbook::kLevelK);
        limitFlow(element, exit.flowLimit);
        elements.push_back(std::move(element));
    }
    firstDoor = static_cast<int>(elements.size());
    for (std::size_t i = 0; i < scenario.doors.size(); ++i) {
        const Door& door = scenario.doors[i];
        const std::size_t level = levelIndex(scenario, door.level);
        HydraulicElement element{door.name, HydraulicElement::Kind::Door, levelName(scenario, level)};
        setWidth(element, whole.doors[i].clearWidth, 2 * handbook::kDoorLayer, handbook::kLevelK);
        limitFlow(element, door.flowLimit);
        gates[level].push_back({whole.doors[i].line, static_cast<int>(elements.size())});
        elements.push_back(std::move(element));
    }
    firstFlight = static_cast<int>(elements.size());
    const std::vector<double> widths = clearWidthsOfFlights(scenario, building);
    for (std::size_t i = 0; i < scenario.stairs.size(); ++i) {
        const Flight& flight = scenario.stairs[i];
        elements.push_back(elementOfFlight(scenario, flight, building.shapeOf(i), widths[i]));
        flightSpeeds.push_back(flight.kind == Flight::Kind::Escalator
                                   ? flight.speed
                                   : rounded(handbook::kFreeSpeedOverK * elements.back().k, 3));
    }
    for (std::size_t level = 0; level < std::max<std::size_t>(1, scenario.levels.size()); ++level) {
        for (const NarrowPassage& passage : findNarrowPassages(building.routerOf(level))) {
            for (const Segment& gap : passage.gaps)
                gates[level].push_back({gap, static_cast<int>(elements.size())});
            elements.push_back(
                elementOfPassage(passage, building.originOf(level), levelName(scenario, level)));
        }
    }
}

}  // namespace throng::detail
