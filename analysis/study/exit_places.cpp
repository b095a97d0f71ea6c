#include "analysis/study/exit_places.hpp"

#include <algorithm>
#include <cmath>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "core/navigation/plan.hpp"
#include "core/scenario/limits.hpp"

namespace throng::study {
namespace {

using detail::direction;
using detail::length;

/// Between two distances from its start, to the tenth of a millimetre.
Segment partOf(const Segment& edge, double from, double to) {
    const auto at = [&](double metres) {
        return Point(((edge.from + metres * direction(edge)) * 1e4).array().round() / 1e4);
    };
    return {at(from), at(to)};
}

/// Needs a wall of at least that width.
Segment openingIn(const Segment& wall, double middle, double width) {
    const double start = std::clamp(middle - width / 2, 0.0, std::max(0.0, length(wall) - width));
    return partOf(wall, start, start + width);
}

bool liesOn(const Segment& wall, const Segment& line) {
    return std::max(detail::distance(wall, line.from), detail::distance(wall, line.to)) <=
           detail::kOnWall + 1e-6;
}

/// Walls laid end to end.
class Track {
public:
    explicit Track(std::vector<Segment> walls) : walls_(std::move(walls)) {
        for (const Segment& wall : walls_) starts_.push_back(starts_.back() + length(wall));
    }

    [[nodiscard]] double total() const { return starts_.back(); }

    [[nodiscard]] std::optional<double> find(const Segment& line) const {
        for (std::size_t i = 0; i < walls_.size(); ++i) {
            if (liesOn(walls_[i], line))
                return starts_[i] + direction(walls_[i]).dot(detail::pointAt(line, 0.5) - walls_[i].from);
        }
        return {};
    }

    /// A wall that is too short may be part of a curve, so it gets the chord.
    [[nodiscard]] Candidate at(double along, double width, double spacing) const {
        const auto [wall, middle] = locate(along);
        if (length(wall) < width - 1e-6) {
            const Segment chord{pointAt(along - width / 2), pointAt(along + width / 2)};
            return {{chord, chord}, along};
        }
        const Segment line = openingIn(wall, middle, width);
        const double shifted = direction(wall).dot(detail::pointAt(line, 0.5) - wall.from);
        return {{line, partOf(wall, std::max(0.0, middle - spacing / 2),
                              std::min(length(wall), middle + spacing / 2))},
                along + shifted - middle};
    }

private:
    [[nodiscard]] std::pair<Segment, double> locate(double along) const {
        along -= total() * std::floor(along / total());
        const auto i = std::upper_bound(starts_.begin() + 1, starts_.end() - 1, along) - starts_.begin() - 1;
        return {walls_[i], along - starts_[i]};
    }

    [[nodiscard]] Point pointAt(double along) const {
        const auto [wall, metres] = locate(along);
        return partOf(wall, metres, metres).from;
    }

    std::vector<Segment> walls_;
    std::vector<double> starts_{0};
};

/// An outline also runs along partitions that grow out of it, and a door in those leads to the next room.
bool leadsOutside(const Segment& line, const detail::Shape& floor) {
    constexpr double kOutdoors = 3;  // metres without floor
    const Point middle = detail::pointAt(line, 0.5);
    const Point out = -detail::leftNormal(direction(line));
    const Region beyond =
        detail::bandAlong({middle + 2 * detail::kOnWall * out, middle + kOutdoors * out}, length(line) / 2);
    return area(floor.intersected(detail::Shape(beyond)).region()) < 1e-6;
}

bool isWorkingOpening(const Scenario& scenario, std::size_t exit, double width) {
    try {
        const World checked(scenario);
    } catch (const InputError&) {
        return false;
    }
    double open = 0;
    for (const detail::Wall& wall : detail::makePlan(scenario).walls) {
        if (std::cmp_equal(wall.exit, exit)) open += length(wall.segment);
    }
    return open > width - 0.01;
}

}  // namespace

Scenario withExitAt(Scenario scenario, std::size_t exit, const Segment& line) {
    if (const auto room = scenario.room) {
        scenario.exits = exitsOf(scenario);
        scenario.walkable = rectangle({Point::Zero(), Point(room->width, room->height)});
        scenario.room.reset();
    }
    scenario.exits.at(exit).shape = line;
    return scenario;
}

Segment widened(const Segment& line, double width, const Region& floor) {
    for (const Segment& wall : detail::edges(floor)) {
        if (liesOn(wall, line) && length(wall) >= width - 1e-6)
            return openingIn(wall, direction(wall).dot(detail::pointAt(line, 0.5) - wall.from), width);
    }
    return partOf(line, (length(line) - width) / 2, (length(line) + width) / 2);
}

std::vector<Candidate> placesFor(const Scenario& scenario, std::size_t exit, double width, int count,
                                 const std::optional<Segment>& stretch) {
    Region outlines = floorOf({.room = scenario.room, .walkable = scenario.walkable});
    const detail::Shape floor(outlines);
    for (Polygon& polygon : outlines) polygon.holes.clear();
    const Track track(stretch ? std::vector{*stretch} : detail::edges(outlines));
    const Exit drawn = exitsOf(scenario).at(exit);
    const auto* drawnLine = std::get_if<Segment>(&drawn.shape);
    const auto own = drawnLine != nullptr && !stretch ? track.find(*drawnLine) : std::nullopt;

    double spacing = track.total() / count;
    double first = own.value_or(spacing / 2);
    if (stretch && count > 1) {
        spacing = (track.total() - width) / (count - 1);
        first = width / 2;
    }
    std::vector<Candidate> places;
    for (int i = 0; i < count; ++i) {
        Candidate candidate = track.at(first + i * spacing, width, spacing);
        if (!stretch) candidate.along -= first;
        const Segment& line = candidate.place.line;
        const bool repeats = std::ranges::any_of(places, [&](const Candidate& other) {
            return (other.place.line.from - line.from).norm() + (other.place.line.to - line.to).norm() < 0.02;
        });
        if (repeats || length(line) < width / 2) continue;
        const bool chosen = stretch || (own && i == 0);
        if ((chosen || leadsOutside(line, floor)) &&
            isWorkingOpening(withExitAt(scenario, exit, line), exit, width))
            places.push_back(candidate);
    }
    return places;
}

}  // namespace throng::study
