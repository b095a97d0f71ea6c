#include "analysis/study/level_patch.hpp"

#include <format>

#include "core/geometry/shape.hpp"
#include "core/scenario/levels.hpp"

namespace throng::study {
namespace {

[[noreturn]] void refuseFor(const std::string& what) {
    throw InputError("", "it would run into " + what);
}

std::string named(const char* kind, const std::string& name) {
    return std::format("the {} \"{}\"", kind, name);
}

class Mover {
public:
    explicit Mover(const LevelPatch& patch)
        : patch_(patch),
          swallowed_(detail::Shape(patch.stretch.regionOf(patch.stretch(patch.box)))
                         .minus(detail::Shape(patch.stretch.regionOf(patch.box)))
                         .united(detail::Shape(patch.lost))
                         .offset(-0.005)) {}

    [[nodiscard]] bool holds(const Point& point) const {
        return patch_.box.contains(patch_.stretch.frame.local(point));
    }
    [[nodiscard]] bool swallows(const Segment& line) const {
        return swallowed_.meets(detail::Shape(std::vector{line}));
    }

    void move(Point& point, const std::string& what) const {
        if (holds(point)) {
            point = patch_.stretch(point);
        } else if (swallowed_.contains(point)) {
            refuseFor(what);
        }
    }

    void move(Segment& line, const std::string& what) const {
        const Point middle = detail::pointAt(line, 0.5);
        if (holds(middle)) {
            const Point shift = patch_.stretch(middle) - middle;
            for (Point* end : {&line.from, &line.to}) *end = ((*end + shift) * 1e4).array().round() / 1e4;
        } else if (swallows(line)) {
            refuseFor(what);
        }
    }

    void move(Region& region) const {
        region = without(patch_.stretch.pasted(region, patch_.box), patch_.lost);
    }

    /// It may shrink to this share of its size.
    void move(Region& region, const std::string& what, double least = 0.01) const {
        const double before = area(region);
        move(region);
        if (area(region) < least * before) refuseFor(what);
    }

private:
    const LevelPatch& patch_;
    detail::Locator swallowed_;
};

void moveCrowds(const Mover& mover, std::size_t level, Scenario& scenario) {
    for (CrowdSpec& crowd : scenario.crowds) {
        const std::string what = named("crowd", crowd.name);
        for (Via& via : crowd.via) {
            if (detail::levelIndex(scenario, via.level) == level)
                mover.move(via.point, "a via point of " + what);
        }
        if (detail::levelIndex(scenario, crowd) != level) continue;
        for (Point& position : crowd.positions) mover.move(position, what);
        if (!crowd.area.empty()) mover.move(crowd.area, what);
    }
}

}  // namespace

void LevelPatch::applyTo(Scenario& scenario) const {
    const Mover mover(*this);
    const auto forEachHere = [&](auto& items, const auto& change) {
        for (auto& item : items) {
            if (detail::levelIndex(scenario, item.level) == level) change(item);
        }
    };
    Level& own = scenario.levels[level];
    mover.move(own.walkable);
    for (Region& obstacle : own.obstacles) mover.move(obstacle);
    std::erase_if(own.obstacles, [](const Region& obstacle) { return obstacle.empty(); });

    forEachHere(scenario.doors, [&](Door& door) { mover.move(door.line, named("door", door.name)); });
    forEachHere(scenario.exits, [&](Exit& exit) {
        std::visit([&](auto& shape) { mover.move(shape, named("exit", exit.name)); }, exit.shape);
    });
    forEachHere(scenario.refuges,
                [&](Refuge& refuge) { mover.move(refuge.area, named("refuge", refuge.name), 0.99); });
    forEachHere(scenario.rooms, [&](Space& room) { mover.move(room.area, named("room", room.name)); });
    forEachHere(scenario.zones, [&](Zone& zone) { mover.move(zone.area, named("zone", zone.name)); });
    forEachHere(scenario.gauges.areas,
                [&](MeasurementArea& gauge) { mover.move(gauge.area, named("area", gauge.name)); });
    forEachHere(scenario.gauges.lines, [&](CountingLine& gauge) {
        for (Point* end : {&gauge.line.from, &gauge.line.to}) {
            if (mover.holds(*end)) *end = stretch(*end);
        }
    });
    moveCrowds(mover, level, scenario);
    for (Lift& lift : scenario.lifts) {
        forEachHere(lift.stops, [&](const LevelLine& stop) {
            requireClearOf({stop.line.from, stop.line.to}, named("lift", lift.name));
        });
    }
}

void LevelPatch::requireClearOf(const std::vector<Point>& corners, const std::string& what) const {
    const Mover mover(*this);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        if (mover.swallows({corners[i], corners[(i + 1) % corners.size()]}) ||
            (mover.holds(corners[i]) && (stretch(corners[i]) - corners[i]).norm() > 1e-3))
            refuseFor(what);
    }
}

}  // namespace throng::study
