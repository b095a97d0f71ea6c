#pragma once

#include "core/geometry/shape.hpp"
#include "core/import/entity.hpp"

// From lines, in metres, to the areas that they enclose.

namespace throng::imports {

/// Ends that miss each other by no more than this are meant to meet.
inline constexpr double kNearMiss = 0.05;

/// Nobody passes through a narrower gap.
inline constexpr double kBodyWidth = 0.3;

/// So that points can be keys.
inline std::pair<double, double> keyOf(const Point& point) {
    return {point.x(), point.y()};
}

double lengthOf(const std::vector<Segment>& segments);

bool isClosed(const Path& path);

/// Closes it, wherever it ends.
Region areaWithin(Path path);

Region withoutHoles(Region region);

struct LooseEnd {
    Point at;
    Point heading;         ///< in which the line would go on
    std::size_t line = 0;  ///< in Linework::lines
    bool stub = false;     ///< it only overshoots a crossing
};

detail::BoxIndex indexOf(const std::vector<LooseEnd>& ends);

/// Lines without repeats, which meet only at their ends.
class Linework {
public:
    explicit Linework(const std::vector<Segment>& segments);

    [[nodiscard]] const std::vector<Path>& lines() const { return lines_; }
    [[nodiscard]] std::vector<LooseEnd> looseEnds() const;

    /// From each of these ends to another within `reach`, or else to the nearest line.
    [[nodiscard]] std::vector<Segment> linksFrom(const std::vector<LooseEnd>& ends, double reach) const;

    [[nodiscard]] Linework with(const std::vector<Segment>& links) const;
    [[nodiscard]] Region faces() const;

private:
    std::vector<Path> lines_;
};

struct Outlines {
    Region areas;                     ///< fills, closed outlines, and what loose lines enclose
    std::vector<Path> leftOver;       ///< lines that bound none of those
    std::vector<Segment> closedGaps;  ///< between their ends
};

enum class Closing : std::uint8_t {
    EachAlone,  ///< an open line with a corner is closed wherever it ends
    Together    ///< open lines are parts of one outline, and are joined by their nearest ends
};

Outlines outlinesIn(const Figure& figure, Closing closing);

/// An outline within a larger one is a hole in it, and one within that is an island.
Region nested(const Region& outlines);

}  // namespace throng::imports
