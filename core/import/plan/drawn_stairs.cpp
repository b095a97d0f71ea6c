#include "core/import/plan/drawn_stairs.hpp"

#include <algorithm>
#include <format>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "core/scenario/flight_shape.hpp"
#include "core/scenario/levels.hpp"

namespace throng::imports {
namespace {

constexpr double kSameHeight = 0.3;
constexpr double kUsualStairWidth = 1.2;

class StairFinder {
public:
    StairFinder(Scenario& scenario, double unit)
        : scenario_(scenario), unit_(unit), storeys_(scenario.levels.size()) {}

    /// A level face between two storeys.
    bool addLanding(const SpatialFace& drawn) {
        const SpatialFace face = cornersOf(drawn);
        if (face.size() < 3 || riseOf(face) > 0.01) return false;
        Polygon outline;
        for (const auto& corner : face) outline.outline.emplace_back(corner.head<2>());
        const Region floor = detail::mended(outline);
        if (area(floor) < 0.6 || levelAt(face[0].z(), bounds(floor).center())) return false;
        scenario_.levels.push_back(
            {std::format("landing{}", scenario_.levels.size() - storeys_ + 1), face[0].z(), floor});
        return true;
    }

    /// A sloping face with a level edge at each end.
    bool addFace(const SpatialFace& drawn) {
        SpatialFace face = cornersOf(drawn);
        if (face.size() != 4) return false;
        std::ranges::sort(face, {}, [](const Eigen::Vector3d& corner) { return corner.z(); });
        if (face[1].z() - face[0].z() > 0.01 || face[3].z() - face[2].z() > 0.01) return false;
        const Segment bottom{face[0].head<2>(), face[1].head<2>()};
        const Segment top{face[2].head<2>(), face[3].head<2>()};
        return add(levelAt(face[0].z(), bottom.from), bottom, levelAt(face[3].z(), top.from), top);
    }

    /// A straight line up its middle, with heights or with two levels.
    bool addLine(const Entity& entity) {
        const SpatialFace points = cornersOf(entity.steps);
        const Segment middle{points.front().head<2>(), points.back().head<2>()};
        const auto strays = [&](const Eigen::Vector3d& point) {
            return detail::distance(middle, Point(point.head<2>())) > 0.1;
        };
        if (detail::length(middle) < 0.2 || std::ranges::any_of(points, strays)) return false;
        const bool tagged = entity.levels.size() == 2;
        const auto endAt = [&](const Eigen::Vector3d& point, std::size_t tag) {
            return tagged ? detail::findLevel(scenario_, entity.levels[tag])
                          : levelAt(point.z(), point.head<2>());
        };
        const bool downwards = tagged && detail::levelIndex(scenario_, entity.levels[0]) >
                                             detail::levelIndex(scenario_, entity.levels[1]);
        const auto low = endAt(points.front(), downwards ? 1 : 0);
        const auto high = endAt(points.back(), downwards ? 0 : 1);
        const Point half = detail::leftNormal(detail::direction(middle)) *
                           (entity.size > 0 ? entity.size : kUsualStairWidth) / 2;
        const bool added =
            add(low, {middle.from + half, middle.from - half}, high, {middle.to + half, middle.to - half});
        guessedWidths += added && entity.size <= 0 ? 1 : 0;
        return added;
    }

    /// As the treads of a stair that is drawn step by step would leave.
    void dropLoneLandings() {
        const std::vector<Level> landings(scenario_.levels.begin() + static_cast<std::ptrdiff_t>(storeys_),
                                          scenario_.levels.end());
        scenario_.levels.resize(storeys_);
        std::ranges::copy_if(landings, std::back_inserter(scenario_.levels), [&](const Level& level) {
            return std::ranges::any_of(scenario_.stairs, [&](const Flight& flight) {
                return flight.bottom.level == level.name || flight.top.level == level.name;
            });
        });
    }

    std::size_t guessedWidths = 0;

private:
    static double riseOf(const SpatialFace& face) {
        const auto [low, high] =
            std::ranges::minmax(face, {}, [](const Eigen::Vector3d& corner) { return corner.z(); });
        return high.z() - low.z();
    }

    /// In metres, and each once.
    [[nodiscard]] SpatialFace cornersOf(const SpatialFace& drawn) const {
        SpatialFace face;
        for (const Eigen::Vector3d& point : drawn) {
            const Eigen::Vector3d corner = point * unit_;
            if (face.empty() || (corner != face.back() && corner != face.front())) face.push_back(corner);
        }
        return face;
    }

    [[nodiscard]] std::optional<std::size_t> levelAt(double height, const Point& near) const {
        for (std::size_t i = 0; i < scenario_.levels.size(); ++i) {
            const Level& level = scenario_.levels[i];
            if (std::abs(level.elevation - height) < kSameHeight &&
                (i < storeys_ || bounds(level.walkable).exteriorDistance(near) < 0.1))
                return i;
        }
        return {};
    }

    bool add(std::optional<std::size_t> low, const Segment& bottom, std::optional<std::size_t> high,
             const Segment& top) {
        if (!low || !high || *low == *high) return false;
        const Flight flight{std::format("stair{}", scenario_.stairs.size() + 1),
                            {scenario_.levels[*low].name, bottom},
                            {scenario_.levels[*high].name, top}};
        if (!detail::FlightShape(flight).isConvex()) return false;
        scenario_.stairs.push_back(flight);
        return true;
    }

    Scenario& scenario_;
    double unit_;
    std::size_t storeys_;
};

std::vector<SpatialFace> facesOfStair(const Entity& entity) {
    return entity.polygons.empty() || entity.steps.empty() ? entity.faces
                                                           : std::vector<SpatialFace>{entity.steps};
}

}  // namespace

bool isDrawnStair(const Item& item, const Drawing& drawing) {
    const Entity& entity = *item.entity;
    if (entity.feature != Feature::None || !entity.ignoredBy.empty()) return false;
    return !entity.steps.empty() ||
           (item.role == Role::Unused && namesStairs(drawing.layers[item.layer].name));
}

void addDrawnStairs(Sheet& sheet, const Drawing& drawing, Scenario& scenario, Notes& notes) {
    StairFinder finder(scenario, sheet.unit);
    std::vector<Item*> items;
    for (Item& item : sheet.items) {
        if (isDrawnStair(item, drawing)) items.push_back(&item);
    }
    for (Item* item : items) {
        for (const SpatialFace& face : facesOfStair(*item->entity))
            item->used = finder.addLanding(face) || item->used;
    }
    std::size_t flat = 0;
    for (Item* item : items) {
        const Entity& entity = *item->entity;
        for (const SpatialFace& face : facesOfStair(entity)) item->used = finder.addFace(face) || item->used;
        if (!entity.steps.empty() && entity.polygons.empty()) item->used = finder.addLine(entity);
        flat += item->used ? 0 : 1;
    }
    finder.dropLoneLandings();
    if (finder.guessedWidths > 0)
        notes.assumptions.push_back(
            std::format("Stairs without a width are {} m wide: {}.", kUsualStairWidth, finder.guessedWidths));
    if (flat > 0)
        notes.warn(std::format(
            "stairs are left out where they are no sloping face or straight line from one level to "
            "another: {}",
            counted(flat, "shape")));
}

}  // namespace throng::imports
