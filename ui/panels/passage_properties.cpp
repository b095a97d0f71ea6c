#include "ui/panels/passage_properties.hpp"

#include <cmath>
#include <numbers>

#include "ui/document/edits.hpp"

namespace throng::gui {
namespace {

constexpr double kDegree = std::numbers::pi / 180;

Binding<double> bindStair(std::size_t zone, double Stair::* member) {
    return {[=](const Scenario& s) { return s.zones[zone].stair.value_or(Stair()).*member; },
            [=](Scenario& s, double factor) {
                if (auto& stair = s.zones[zone].stair) (*stair).*member = factor;
            }};
}

}  // namespace

void fillExitTimes(Form& form, std::size_t exit) {
    form.number("Opens at", detail::kDelayRange, 1,
                zeroForNone([=](auto& s) -> auto& { return s.exits[exit].opensAt; }));
    form.number("Closes at", detail::kDelayRange, 1,
                zeroForNone([=](auto& s) -> auto& { return s.exits[exit].closesAt; }), "0 for never");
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
