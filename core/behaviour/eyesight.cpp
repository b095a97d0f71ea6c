#include "core/behaviour/eyesight.hpp"

#include <algorithm>
#include <array>

namespace throng::detail {

Eyesight::Eyesight(const Building& building, const Doors& doors, const SmokeCursor* smoke)
    : building_(&building),
      doors_(&doors),
      smoke_(smoke),
      exitsOn_(building.surfaces()),
      thresholds_(doors.exits().size()) {
    for (int exit = 0; exit < std::ssize(thresholds_); ++exit)
        exitsOn_[building.portals()[exit].surface].push_back(exit);
    for (const Threshold& threshold : building.whole().plan().thresholds) {
        if (threshold.exit < std::ssize(thresholds_)) thresholds_[threshold.exit].push_back(threshold);
    }
}

bool Eyesight::isClear(int surface, const Segment& look, int through) const {
    const std::vector<Doorway>& doorways = building_->whole().plan().doors;
    return building_->routerOf(surface).sight().allows({look, 0, through}) &&
           std::ranges::none_of(doors_->shut(), [&](int door) {
               return door < std::ssize(doorways) && meet(doorways[door].line, look);
           });
}

bool Eyesight::isObscured(int surface, const Segment& look) const {
    if (smoke_ == nullptr) return false;
    double depth = 0;
    forEachPieceOf(look, [&](const Point& point, double metres) {
        depth += metres * smoke_->at(surface, building_->originOf(surface) + point).extinction.value_or(0);
    });
    return depth > smoke_->smoke().limits().visibilityFactor;
}

bool Eyesight::seesExit(const Point& from, int exit) const {
    constexpr double kJamb = 0.05;  // of the width
    return std::ranges::any_of(thresholds_[exit], [&](const Threshold& threshold) {
        if (threshold.kind == Threshold::Kind::Opening && side(threshold.segment, from) <= 0) return false;
        const Segment inner{pointAt(threshold.segment, kJamb), pointAt(threshold.segment, 1 - kJamb)};
        const std::array<Point, 4> parts{closestPoint(inner, from), pointAt(inner, 0.5), inner.from,
                                         inner.to};
        return std::ranges::any_of(parts, [&](const Point& part) {
            const int level = building_->portals()[exit].surface;
            return isClear(level, {from, part}, exit) && !isObscured(level, {from, part});
        });
    });
}

}  // namespace throng::detail
