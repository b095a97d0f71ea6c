#include "ui/panels/passage_properties.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/geometry/compass.hpp"
#include "core/geometry/planar.hpp"
#include "core/scenario/names.hpp"
#include "ui/document/edits.hpp"
#include "ui/panels/building_properties.hpp"

namespace throng::gui {
namespace {

constexpr double kDegree = std::numbers::pi / 180;

Binding<double> bindStair(std::size_t zone, double Stair::* member) {
    return {[=](const Scenario& s) { return s.zones[zone].stair.value_or(Stair()).*member; },
            [=](Scenario& s, double factor) {
                if (auto& stair = s.zones[zone].stair) (*stair).*member = factor;
            }};
}

constexpr detail::Range kFlowLimitsOrNone{0, detail::kFlowLimitRange.max, "/s"};
constexpr const char* kFlowLimitTip = "The most persons that pass in a second; 0 for no limit";

/// `reach` gives an exit or a door.
void fillTimes(Form& form, auto reach) {
    form.number("Opens at", detail::kDelayRange, 1,
                zeroForNone([=](auto& s) -> auto& { return reach(s).opensAt; }));
    form.numberOrNone("Closes at", {-1, detail::kDelayRange.max, "s"}, 1,
                      negativeForNever([=](auto& s) -> auto& { return reach(s).closesAt; }), "never",
                      "0 shuts it from the start; -1 for never");
}

Point leftOf(const Door& door) {
    return detail::leftNormal(detail::direction(door.line));
}

}  // namespace

void fillExitFlowLimit(Form& form, std::size_t exit) {
    form.numberOrNone("Flow limit", kFlowLimitsOrNone, 0.1,
                      {[=](const Scenario& s) { return s.room ? 0 : s.exits[exit].flowLimit.value_or(0); },
                       [=](Scenario& s, double limit) {
                           setExitFlowLimit(s, exit, limit > 0 ? std::optional(limit) : std::nullopt);
                       }},
                      "none", kFlowLimitTip);
}

std::vector<std::string> crowdNamesFor(const Scenario& scenario, std::size_t exit) {
    std::vector<std::string> names = detail::namesOf(scenario.crowds);
    for (const std::string& name : scenario.exits[exit].crowds) {
        if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
    return names;
}

void fillExitControls(Form& form, const Scenario& scenario, std::size_t exit) {
    fillExitFlowLimit(form, exit);
    fillTimes(form, [=](auto& s) -> auto& { return s.exits[exit]; });
    const std::vector<std::string> crowds = crowdNamesFor(scenario, exit);
    if (crowds.size() < 2 && scenario.exits[exit].crowds.empty()) return;
    form.ticks("Only for", crowds,
               bind<std::vector<std::string>>([=](auto& s) -> auto& { return s.exits[exit].crowds; }),
               "The only crowds that may take it. With none ticked, all may");
}

QStringList directionsOf(const Door& door) {
    return {"Both ways", qt("Only towards the " + detail::compassPointOf(leftOf(door))),
            qt("Only towards the " + detail::compassPointOf(-leftOf(door)))};
}

void fillDoorControls(Form& form, const Scenario& scenario, std::size_t door) {
    form.numberOrNone("Flow limit", kFlowLimitsOrNone, 0.1,
                      zeroForNone([=](auto& s) -> auto& { return s.doors[door].flowLimit; }), "none",
                      kFlowLimitTip);
    form.choice("Direction", directionsOf(scenario.doors[door]),
                {[=](const Scenario& s) {
                     const std::optional<Point>& way = s.doors[door].oneWay;
                     if (!way) return 0;
                     return way->dot(leftOf(s.doors[door])) > 0 ? 1 : 2;
                 },
                 [=](Scenario& s, int choice) {
                     const Point way = tidied((choice == 1 ? 1.0 : -1.0) * leftOf(s.doors[door]));
                     s.doors[door].oneWay = choice > 0 ? std::optional(way) : std::nullopt;
                 }});
    fillTimes(form, [=](auto& s) -> auto& { return s.doors[door]; });
}

void fillZone(Form& form, const Scenario& scenario, std::size_t zone) {
    form.name(bind<std::string>([=](auto& s) -> auto& { return s.zones[zone].name; }));
    form.choice("Kind", {"Slow floor", "Stair"},
                {[=](const Scenario& s) { return s.zones[zone].stair ? 1 : 0; },
                 [=](Scenario& s, int stair) {
                     s.zones[zone].stair = stair != 0 ? std::optional(Stair()) : std::nullopt;
                 }});
    if (!scenario.zones[zone].stair) {
        form.number("Speed factor", detail::kSpeedFactorRange, 0.05,
                    bind<double>([=](auto& s) -> auto& { return s.zones[zone].speedFactor; }));
        return;
    }
    form.number("Rises towards", {-180, 180, "°"}, 15,
                {[=](const Scenario& s) {
                     const Point up = s.zones[zone].stair.value_or(Stair()).up;
                     return std::atan2(up.y(), up.x()) / kDegree;
                 },
                 [=](Scenario& s, double angle) {
                     if (auto& stair = s.zones[zone].stair)
                         stair->up = tidied(Point(std::cos(angle * kDegree), std::sin(angle * kDegree)));
                 }},
                "0° is east, and 90° north");
    form.number("Factor up", detail::kSpeedFactorRange, 0.05, bindStair(zone, &Stair::upFactor));
    form.number("Factor down", detail::kSpeedFactorRange, 0.05, bindStair(zone, &Stair::downFactor));
}

void fillViaCount(Form& form, std::size_t crowd) {
    form.number("Via points", {0, detail::kMostVias}, 1,
                {[=](const Scenario& s) { return static_cast<double>(s.crowds[crowd].via.size()); },
                 [=](Scenario& s, double count) {
                     std::vector<Via>& via = s.crowds[crowd].via;
                     const std::size_t level = detail::levelIndex(s, s.crowds[crowd]);
                     const Via first{.point = bounds(wholeFloorOf(s, level)).center(),
                                     .level = detail::levelName(s, level)};
                     while (static_cast<double>(via.size()) < count)
                         via.push_back(via.empty() ? first
                                                   : Via{.point = via.back().point + Point(2, 0),
                                                         .level = via.back().level});
                     via.resize(std::lround(count));
                 }},
                "Places that they pass in turn before any exit. Drag them on the plan");
}

void fillVias(Form& form, const Scenario& scenario, std::size_t crowd) {
    const detail::Range coordinates{-detail::kLargestCoordinate, detail::kLargestCoordinate, "m"};
    fillViaCount(form, crowd);
    for (std::size_t k = 0; k < scenario.crowds[crowd].via.size(); ++k) {
        const QString number = QString(" %1").arg(k + 1);
        if (!scenario.levels.empty())
            fillLevelChoice(form, scenario, "Level" + number,
                            [=](auto& s) -> auto& { return s.crowds[crowd].via[k].level; });
        for (const int axis : {0, 1})
            form.number((axis == 0 ? "x" : "y") + number, coordinates, 0.1,
                        bind<double>([=](auto& s) -> auto& { return s.crowds[crowd].via[k].point[axis]; }));
        form.number("Radius" + number, detail::kViaRadiusRange, 0.5,
                    bind<double>([=](auto& s) -> auto& { return s.crowds[crowd].via[k].radius; }),
                    "Within which it counts as passed");
    }
}

}  // namespace throng::gui
