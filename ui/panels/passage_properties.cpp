#include "ui/panels/passage_properties.hpp"

#include <cmath>
#include <numbers>

#include "core/geometry/planar.hpp"
#include "ui/document/edits.hpp"
#include "ui/render/compass.hpp"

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
    constexpr double kNever = -1;  // since a closing time of 0 shuts it from the start
    form.number("Opens at", detail::kDelayRange, 1,
                zeroForNone([=](auto& s) -> auto& { return reach(s).opensAt; }));
    form.numberOrNone("Closes at", {kNever, detail::kDelayRange.max, "s"}, 1,
                      {[=](const Scenario& s) { return reach(s).closesAt.value_or(kNever); },
                       [=](Scenario& s, double time) {
                           reach(s).closesAt = time >= 0 ? std::optional(time) : std::nullopt;
                       }},
                      "never", "0 shuts it from the start; -1 for never");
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

void fillExitControls(Form& form, std::size_t exit) {
    fillExitFlowLimit(form, exit);
    fillTimes(form, [=](auto& s) -> auto& { return s.exits[exit]; });
}

QStringList directionsOf(const Door& door) {
    return {"Both ways", qt("Only towards the " + render::compassPointOf(leftOf(door))),
            qt("Only towards the " + render::compassPointOf(-leftOf(door)))};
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
    form.text("Name", bind<std::string>([=](auto& s) -> auto& { return s.zones[zone].name; }));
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
                         stair->up = tidied({std::cos(angle * kDegree), std::sin(angle * kDegree)});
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
                     const Point middle =
                         bounds(s.room ? outlineOf(s, {Kind::Floor}).region : s.walkable).center();
                     while (static_cast<double>(via.size()) < count)
                         via.push_back({via.empty() ? middle : Point(via.back().point + Point(2, 0))});
                     via.resize(std::lround(count));
                 }},
                "Places that they pass in turn before any exit. Drag them on the plan");
}

void fillVias(Form& form, const Scenario& scenario, std::size_t crowd) {
    const detail::Range coordinates{-detail::kLargestCoordinate, detail::kLargestCoordinate, "m"};
    fillViaCount(form, crowd);
    for (std::size_t k = 0; k < scenario.crowds[crowd].via.size(); ++k) {
        const QString number = QString(" %1").arg(k + 1);
        for (const int axis : {0, 1})
            form.number((axis == 0 ? "x" : "y") + number, coordinates, 0.1,
                        bind<double>([=](auto& s) -> auto& { return s.crowds[crowd].via[k].point[axis]; }));
        form.number("Radius" + number, detail::kViaRadiusRange, 0.5,
                    bind<double>([=](auto& s) -> auto& { return s.crowds[crowd].via[k].radius; }),
                    "Within which it counts as passed");
    }
}

}  // namespace throng::gui
