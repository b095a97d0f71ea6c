#include "core/import/building/pockets.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "core/geometry/planar.hpp"
#include "core/import/building/linework.hpp"
#include "core/scenario/limits.hpp"

namespace throng::imports {
namespace {

using detail::Shape;

/// Of the ground outside the walls.
struct Triangle {
    enum class State : std::uint8_t { Open, Outside, Floor };

    std::vector<Segment> sides;
    std::array<std::optional<std::size_t>, 3> neighbours;  ///< none across a wall
    bool remote = false;                                   ///< it reaches the frame
    bool doorstep = false;
    State state = State::Open;
};

struct Pocket {
    Region area;
    std::vector<std::size_t> triangles;
    std::vector<Segment> walls;
    double mouths = 0;
    bool doors = false;
};

std::vector<Triangle> groundRound(const Region& envelope, const std::vector<Point>& doorsteps) {
    const Box box = bounds(envelope);
    const Box frame = detail::bounds({box.min(), box.max()}, 2 * box.diagonal().norm());
    const Box near = detail::bounds({box.min(), box.max()}, 1);
    std::vector<Triangle> ground;
    std::map<std::array<double, 4>, std::pair<std::size_t, std::size_t>> unpaired;
    for (const Polygon& polygon : Shape(rectangle(frame)).minus(Shape(envelope)).triangulated().region()) {
        Triangle triangle{detail::edges({polygon})};
        triangle.doorstep = std::ranges::any_of(
            doorsteps, [&](const Point& at) { return detail::encloses(triangle.sides, at); });
        for (std::size_t i = 0; i < 3; ++i) {
            const auto& [from, to] = triangle.sides[i];
            triangle.remote = triangle.remote || !near.contains(from);
            if (const auto twin = unpaired.extract({to.x(), to.y(), from.x(), from.y()})) {
                triangle.neighbours.at(i) = twin.mapped().first;
                ground[twin.mapped().first].neighbours.at(twin.mapped().second) = ground.size();
            } else {
                unpaired[{from.x(), from.y(), to.x(), to.y()}] = {ground.size(), i};
            }
        }
        ground.push_back(std::move(triangle));
    }
    return ground;
}

/// The open triangles that these reach through sides longer than `gap`, which become Outside.
std::vector<std::size_t> flood(std::vector<Triangle>& ground, std::vector<std::size_t> reached, double gap) {
    for (const std::size_t i : reached) ground[i].state = Triangle::State::Outside;
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const Triangle& triangle = ground[reached[next]];
        for (std::size_t i = 0; i < 3; ++i) {
            const auto neighbour = triangle.neighbours.at(i);
            if (!neighbour || ground[*neighbour].state != Triangle::State::Open ||
                detail::length(triangle.sides[i]) <= gap)
                continue;
            ground[*neighbour].state = Triangle::State::Outside;
            reached.push_back(*neighbour);
        }
    }
    return reached;
}

/// What is shut off once gaps of this width are closed, from the largest.
std::vector<Pocket> pocketsBehind(std::vector<Triangle> ground, double gap) {
    std::vector<std::size_t> remote;
    for (std::size_t i = 0; i < ground.size(); ++i) {
        if (ground[i].remote) remote.push_back(i);
    }
    std::vector<bool> outside(ground.size());
    for (const std::size_t i : flood(ground, remote, gap)) outside[i] = true;
    std::vector<Pocket> pockets;
    for (std::size_t seed = 0; seed < ground.size(); ++seed) {
        if (ground[seed].state != Triangle::State::Open) continue;
        Pocket& pocket = pockets.emplace_back();
        pocket.triangles = flood(ground, {seed}, 0);
        for (const std::size_t i : pocket.triangles) {
            const auto& [sides, neighbours, isRemote, doorstep, state] = ground[i];
            pocket.area.push_back({{sides[0].from, sides[1].from, sides[2].from}});
            pocket.doors = pocket.doors || doorstep;
            for (std::size_t k = 0; k < 3; ++k) {
                const auto neighbour = neighbours.at(k);
                if (!neighbour) pocket.walls.push_back(sides[k]);
                if (neighbour && outside[*neighbour]) pocket.mouths += detail::length(sides[k]);
            }
        }
    }
    std::ranges::stable_sort(pockets, std::greater(), [](const Pocket& pocket) { return area(pocket.area); });
    return pockets;
}

/// What is too wide to be a bare wall.
detail::Locator bulkOf(const Shape& envelope) {
    constexpr double kHalf = detail::kThickestWall / 2 + 0.1;
    return detail::Locator(envelope.offset(-kHalf).offset(kHalf + 0.05));
}

/// A yard has the building behind its walls, and a hall has the outside. A passage is deep, and doors lead to
/// it.
bool isFloor(const Pocket& pocket, double enclosed, const detail::Locator& bulk) {
    constexpr double kWidestPassage = 4.1;
    const double walls = lengthOf(pocket.walls);
    const double size = area(pocket.area);
    if (size < 2 || walls < 1.5 * pocket.mouths) return false;
    if (enclosed == 0 || (pocket.doors && pocket.mouths <= kWidestPassage && walls >= 5 * pocket.mouths))
        return true;
    double bare = 0;
    for (const Segment& wall : pocket.walls)
        bare += bulk.contains(detail::pointAt(wall, 0.5)) ? 0 : detail::length(wall);
    return bare > 0.3 * walls && (pocket.doors || size > enclosed / 4);
}

}  // namespace

Pockets pocketsOf(const Region& envelope, double enclosed, const std::vector<Point>& doorsteps) {
    // The triangulation takes time with the square of the number of islands.
    constexpr std::size_t kMostIslands = 500;
    Region largest = envelope;
    std::ranges::stable_sort(largest, std::greater(),
                             [](const Polygon& part) { return lengthOf(detail::edges({part})); });
    largest.resize(std::min(largest.size(), kMostIslands));
    if (largest.empty()) return {};
    std::vector<Triangle> ground = groundRound(largest, doorsteps);
    Shape built(largest);
    detail::Locator bulk = bulkOf(built);
    Pockets found;
    for (const double gap : {0.6, 1.0, 1.5, 2.1, 3.0, 4.1, 6.0, 9.0, 13.0, 20.0, 60.0}) {
        for (const Pocket& pocket : pocketsBehind(ground, gap)) {
            if (!isFloor(pocket, enclosed, bulk)) continue;
            for (const std::size_t i : pocket.triangles) ground[i].state = Triangle::State::Floor;
            found.area.insert(found.area.end(), pocket.area.begin(), pocket.area.end());
            enclosed += area(pocket.area);
            built = built.united(Shape(pocket.area));
            bulk = bulkOf(built);
        }
    }
    for (const Triangle& triangle : ground) {
        for (std::size_t i = 0; i < 3 && triangle.state == Triangle::State::Floor; ++i) {
            const auto neighbour = triangle.neighbours.at(i);
            if (neighbour && ground[*neighbour].state != Triangle::State::Floor)
                found.mouths.push_back(triangle.sides[i]);
        }
    }
    found.area = Shape(found.area).region();
    return found;
}

}  // namespace throng::imports
