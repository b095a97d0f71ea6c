#include "core/import/surface_finder.hpp"

#include <cmath>

#include "core/geometry/planar.hpp"
#include "core/scenario/levels.hpp"

namespace throng::imports {
namespace {

constexpr double kReachOfSurface = 0.45;  // in height: bodies differ by less from the usual one

}  // namespace

SurfaceFinder::SurfaceFinder(const Scenario& building) : building_(&building) {
    for (const Region& floor : floorsOf(building)) {
        const auto index = static_cast<std::uint32_t>(surfaces_.size());
        Surface& surface = surfaces_.emplace_back(bounds(floor), detail::Locator(detail::Shape(floor)));
        double rise = 0;
        if (index < building.levels.size()) {
            surface.elevation = building.levels[index].elevation;
        } else {
            const auto& flight =
                surface.flight.emplace(building, building.stairs[index - building.levels.size()]);
            surface.elevation = flight.bottomElevation;
            rise = flight.rise;
        }
        const auto top = static_cast<int>(std::floor(surface.elevation + rise + kReachOfSurface));
        for (auto metre = static_cast<int>(std::floor(surface.elevation - kReachOfSurface)); metre <= top;
             ++metre)
            byMetre_[metre].push_back(index);
    }
}

std::optional<std::uint32_t> SurfaceFinder::nearest(const Point& point, double elevation,
                                                    bool holding) const {
    const auto near = byMetre_.find(std::floor(elevation));
    if (near == byMetre_.end()) return {};
    std::optional<std::uint32_t> best;
    double least = kReachOfSurface;
    for (const std::uint32_t index : near->second) {
        const Surface& surface = surfaces_[index];
        if (holding ? !surface.extent.contains(point) : surface.flight.has_value()) continue;
        const double apart =
            std::abs(elevation - (surface.flight ? surface.flight->elevationAt(point) : surface.elevation));
        // Of two landings at one height, the nearer in plan.
        const double rank = apart + (holding ? 0 : 1e-5 * surface.extent.exteriorDistance(point));
        if (rank >= least || (holding && !surface.floor.contains(point))) continue;
        least = rank;
        best = index;
    }
    return best;
}

std::optional<std::uint32_t> SurfaceFinder::liftAt(const Point& point) const {
    std::optional<std::uint32_t> best;
    double least = 3;  // from its doors, the depth of a large car
    for (std::size_t lift = 0; lift < building_->lifts.size(); ++lift) {
        for (const LevelLine& stop : building_->lifts[lift].stops) {
            const double apart = detail::distance(stop.line, point);
            if (apart >= least) continue;
            least = apart;
            best = detail::surfaceOfLift(*building_, lift);
        }
    }
    return best;
}

std::uint32_t SurfaceFinder::surfaceAt(const Point& point, double elevation) const {
    if (const auto surface = nearest(point, elevation, true)) return *surface;
    if (const auto lift = liftAt(point)) return *lift;
    return nearest(point, elevation, false).value_or(kBetweenStoreys);
}

std::optional<double> SurfaceFinder::headHeightIn(const TrackRows& rows) const {
    constexpr double kUsualHeight = 1.7;
    std::array<std::size_t, 2> held{};
    std::array<std::size_t, 2> near{};
    std::size_t tried = 0;
    for (std::size_t i = 0; i < rows.size(); i += 1 + rows.size() / 10'000, ++tried) {
        for (const int head : {0, 1}) {
            const double elevation = rows[i].z - head * kUsualHeight;
            const bool isHeld = nearest(positionOf(rows[i]), elevation, true).has_value();
            held[head] += isHeld ? 1 : 0;
            near[head] += isHeld || nearest(positionOf(rows[i]), elevation, false) ? 1 : 0;
        }
    }
    const int head = std::pair(held[1], near[1]) > std::pair(held[0], near[0]) ? 1 : 0;
    return 2 * near[head] >= tried ? std::optional(head * kUsualHeight) : std::nullopt;
}

}  // namespace throng::imports
