#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/import/imported_plan.hpp"

namespace throng::imports {

/// With the stretch that leads from it to the next.
struct CurveVertex {
    Point at = Point::Zero();
    double bulge = 0;  ///< the tangent of a quarter of the arc's angle, anticlockwise; 0 for a straight line
    double startWidth = 0;
    double endWidth = 0;
};

struct Curve {
    std::vector<CurveVertex> vertices;
    bool closed = false;
    bool sampled = false;  ///< from a smooth curve, so that points may be left out
};

/// What a map's tags say that something is.
enum class Feature : std::uint8_t { None, Room, OpenArea, Outline, Wall, Column, Door, Entrance, Window };

using SpatialFace = std::vector<Eigen::Vector3d>;

/// One thing in a plan's file, in the file's unit. Arcs stay exact until that unit is known.
struct Entity {
    std::string type;  ///< as its file calls it
    std::vector<Curve> curves;
    Eigen::Affine2d placement = Eigen::Affine2d::Identity();  ///< of the curves
    bool filled = false;                                      ///< the curves bound an area
    Region polygons;
    std::vector<SpatialFace> faces;
    SpatialFace steps;  ///< of a map's stair: the points of its line, from the foot, or of its outline
    std::optional<Point> point;
    std::string text;
    double size = 0;  ///< a text's height, or a door's width in metres

    double bottom = 0;
    double top = 0;
    std::vector<std::string> levels;   ///< by a map's tags
    std::optional<std::size_t> block;  ///< its place in Drawing::blocks
    Feature feature = Feature::None;
    bool dashed = false;    ///< unlike its layer
    std::string ignoredBy;  ///< the rule, if one holds whatever the options
    bool understood = true;
};

struct Arc {
    Point centre = Point::Zero();
    Point from = Point::Zero();
    Point to = Point::Zero();
    double angle = 0;  ///< in radians, and positive
};

/// What an entity shows from above.
struct Figure {
    Region fills;
    std::vector<Path> paths;
    std::vector<Arc> arcs;  ///< which the paths hold too

    [[nodiscard]] bool empty() const { return fills.empty() && paths.empty(); }
    [[nodiscard]] Box extent() const;
    [[nodiscard]] std::size_t vertices() const;

    /// The paths, and the outlines of the fills.
    [[nodiscard]] std::vector<Path> strokes() const;

    void add(const Figure& more);
};

struct Flattening {
    double scale = 1;
    std::optional<double>
        tolerance;              ///< between a curve and its chords, once scaled; without it, steps of 10°
    bool widths = true;         ///< else a wide line is its centre line
    std::optional<double> cut;  ///< the height, in the file's unit, at which a body is cut; else half way up
};

Figure figureOf(const Entity& entity, const Flattening& flattening = {});

/// With chords that stay within `tolerance` of its arcs.
Path pathOf(const Curve& curve, double tolerance);

std::vector<Segment> segmentsOf(const std::vector<Path>& paths);

}  // namespace throng::imports
