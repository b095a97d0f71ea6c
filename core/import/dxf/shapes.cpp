#include "core/import/dxf/shapes.hpp"

#include <algorithm>
#include <map>
#include <numbers>
#include <regex>
#include <utility>

#include "core/import/dxf/hatches.hpp"
#include "core/import/dxf/splines.hpp"

namespace throng::imports::dxf {
namespace {

using Eigen::Affine3d;
using Eigen::Vector3d;

/// Entities that are never part of a building, with the rule that says so.
const std::map<std::string, std::string>& annotations() {
    static const std::map<std::string, std::string> rules{{"DIMENSION", "dimensions"},
                                                          {"ARC_DIMENSION", "dimensions"},
                                                          {"LARGE_RADIAL_DIMENSION", "dimensions"},
                                                          {"TOLERANCE", "dimensions"},
                                                          {"LEADER", "leaders"},
                                                          {"MLEADER", "leaders"},
                                                          {"MULTILEADER", "leaders"},
                                                          {"WIPEOUT", "masks"},
                                                          {"XLINE", "construction lines"},
                                                          {"RAY", "construction lines"},
                                                          {"POINT", "points"},
                                                          {"VIEWPORT", "viewports"},
                                                          {"ACAD_TABLE", "tables"},
                                                          {"ATTDEF", "attribute definitions"},
                                                          {"LIGHT", "lights"}};
    return rules;
}

/// Without the codes for fonts, underlining and the like. Lines are kept.
std::string plainText(std::string text, bool formatted) {
    static const std::regex breaks(R"(\\P|\^J)");
    static const std::regex formats(R"(\\[ACcFfHQTWp][^;]*;|\\[LlOoKk]|[{}])");
    static const std::regex stacks(R"(\\S([^;^]*)\^? ?([^;]*);)");
    static const std::regex spaces(R"(\\~|\^I|\t)");
    static const std::regex switches("%%[uUoOkK]");
    text.resize(std::min<std::size_t>(text.size(), 2000));
    if (formatted) {
        text = std::regex_replace(std::regex_replace(text, breaks, "\n"), formats, "");
        text = std::regex_replace(std::regex_replace(text, stacks, "$1$2"), spaces, " ");
    }
    return std::regex_replace(text, switches, "");
}

class ShapeReader {
public:
    ShapeReader(const Record& record, const Affine3d& placement)
        : record_(record),
          world_(placement),
          plane_(placement * planeOf(record)),
          entity_{.type = record.type} {}

    Entity read(const File& file, std::span<const Record> vertices) {
        static const std::map<std::string, void (ShapeReader::*)()> readers{
            {"LINE", &ShapeReader::line},       {"3DLINE", &ShapeReader::line},
            {"CIRCLE", &ShapeReader::arc},      {"ARC", &ShapeReader::arc},
            {"ELLIPSE", &ShapeReader::ellipse}, {"LWPOLYLINE", &ShapeReader::lightPolyline},
            {"SPLINE", &ShapeReader::spline},   {"MLINE", &ShapeReader::multiline},
            {"HATCH", &ShapeReader::hatch},     {"MPOLYGON", &ShapeReader::hatch},
            {"SOLID", &ShapeReader::solid},     {"TRACE", &ShapeReader::solid},
            {"3DFACE", &ShapeReader::face},     {"MESH", &ShapeReader::mesh}};
        const std::string& type = record_.type;
        if (const auto reader = readers.find(type); reader != readers.end()) (this->*reader->second)();
        if (type == "POLYLINE") polyline(vertices);
        if (type == "TEXT" || type == "MTEXT" || type == "ATTRIB") text(file);
        entity_.understood = !heights_.isEmpty();
        if (!entity_.understood) return std::move(entity_);
        const double rise = record_.number(39) * plane_.linear()(2, 2);
        entity_.bottom = heights_.min().x() + std::min(rise, 0.0);
        // A line that slopes is still a line of the plan.
        entity_.top = (entity_.faces.empty() ? heights_.min() : heights_.max()).x() + std::max(rise, 0.0);
        return std::move(entity_);
    }

private:
    void noteHeight(const Vector3d& point) { heights_.extend(point.tail<1>()); }

    void addFlat(Curve curve, const Affine3d& plane, double elevation) {
        const Affine3d raised = plane * Eigen::Translation3d(0, 0, elevation);
        entity_.placement.linear() = raised.linear().topLeftCorner<2, 2>();
        entity_.placement.translation() = raised.translation().head<2>();
        for (const CurveVertex& vertex : curve.vertices)
            noteHeight(raised * Vector3d(vertex.at.x(), vertex.at.y(), 0));
        entity_.curves.push_back(std::move(curve));
    }

    void addSpatial(const std::vector<Vector3d>& points, bool closed) {
        Curve& curve = entity_.curves.emplace_back();
        curve.closed = closed;
        for (const Vector3d& point : points) {
            noteHeight(world_ * point);
            curve.vertices.push_back({(world_ * point).head<2>()});
        }
    }

    void addFace(const std::vector<Vector3d>& points, const std::vector<int>& corners) {
        SpatialFace face;
        for (const int corner : corners) {
            if (corner < 0 || corner >= std::ssize(points)) continue;
            face.push_back(world_ * points[corner]);
            noteHeight(face.back());
        }
        entity_.faces.push_back(std::move(face));
    }

    void line() { addSpatial({record_.point(10), record_.point(11)}, false); }

    void arc() {
        const double from = record_.number(50) * std::numbers::pi / 180;
        const double to = record_.number(51) * std::numbers::pi / 180;
        addFlat(arcCurve(record_.point(10).head<2>(), record_.number(40), from, turnBetween(from, to)),
                plane_, record_.number(30, record_.number(38)));
    }

    void ellipse() {
        const Vector3d normal = planeOf(record_).linear().col(2);
        Affine3d axes(Eigen::Translation3d(record_.point(10)));
        axes.linear() << record_.point(11), record_.number(40, 1) * normal.cross(record_.point(11)), normal;
        const double from = record_.number(41);
        addFlat(arcCurve(Point::Zero(), 1, from, turnBetween(from, record_.number(42))), world_ * axes, 0);
    }

    static CurveVertex vertexOf(const Record& vertex, double startWidth, double endWidth) {
        const double start = vertex.number(40, startWidth);
        const double end = vertex.number(41, vertex.find(40) != nullptr && endWidth == 0 ? start : endWidth);
        const bool own = start > 0 || end > 0;
        return {vertex.point(10).head<2>(), vertex.number(42), std::abs(own ? start : startWidth),
                std::abs(own ? end : endWidth)};
    }

    void lightPolyline() {
        const double width = record_.number(43);
        Curve curve{.closed = record_.flag(70, 1)};
        for (const Record& vertex : record_.split(10))
            curve.vertices.push_back(vertexOf(vertex, width, width));
        addFlat(std::move(curve), plane_, record_.number(38));
    }

    void polyline(std::span<const Record> vertices) {
        enum Flag : std::uint8_t { Closed = 1, Spatial = 8, Grid = 16, Polyface = 64 };
        constexpr int kControlPoint = 16;
        Curve curve{.closed = record_.flag(70, Closed)};
        std::vector<Vector3d> points;
        const double startWidth = record_.number(40);
        const double endWidth = record_.number(41, startWidth);
        for (const Record& vertex : vertices) {
            if (vertex.flag(70, kControlPoint) || (record_.flag(70, Polyface) && vertex.find(71) != nullptr))
                continue;
            points.push_back(vertex.point(10));
            curve.vertices.push_back(vertexOf(vertex, startWidth, endWidth));
        }
        if (record_.flag(70, Polyface)) {
            polyface(points, vertices);
        } else if (record_.flag(70, Grid)) {
            grid(points);
        } else if (record_.flag(70, Spatial)) {
            addSpatial(points, curve.closed);
        } else {
            const double elevation = record_.number(30, record_.number(38));
            addFlat(std::move(curve), plane_, elevation == 0 && !points.empty() ? points[0].z() : elevation);
        }
    }

    void polyface(const std::vector<Vector3d>& points, std::span<const Record> vertices) {
        for (const Record& vertex : vertices) {
            std::vector<int> corners;
            for (const int code : {71, 72, 73, 74}) corners.push_back(std::abs(vertex.integer(code)) - 1);
            if (corners[0] >= 0) addFace(points, corners);
        }
    }

    void grid(const std::vector<Vector3d>& points) {
        const int rows = record_.integer(71);
        const int columns = record_.integer(72);
        if (rows < 1 || columns < 1 || 1L * rows * columns != std::ssize(points)) return;
        const auto at = [&](int row, int column) { return row % rows * columns + column % columns; };
        for (int row = 0; row < rows - (record_.flag(70, 1) ? 0 : 1); ++row) {
            for (int column = 0; column < columns - (record_.flag(70, 32) ? 0 : 1); ++column)
                addFace(points,
                        {at(row, column), at(row + 1, column), at(row + 1, column + 1), at(row, column + 1)});
        }
    }

    void spline() {
        const double height = record_.number(30, record_.number(31));
        std::vector<Vector3d> points;
        for (const Point& point :
             sampleSpline(record_, record_.integer(71, 3), record_.numbers(41), record_.flag(70, 1)))
            points.emplace_back(point.x(), point.y(), height);
        addSpatial(points, record_.flag(70, 1));
        entity_.curves.back().sampled = true;
    }

    /// Each of its lines lies at a distance along the mitre of each vertex.
    void multiline() {
        std::vector<std::vector<Vector3d>> lines;
        for (const Record& vertex : record_.split(11)) {
            const std::vector<Record> elements = vertex.split(74);
            lines.resize(std::max(lines.size(), elements.size()));
            for (std::size_t i = 0; i < elements.size(); ++i)
                lines[i].emplace_back(vertex.point(11) + elements[i].number(41) * vertex.point(13));
        }
        for (const auto& points : lines) addSpatial(points, record_.flag(71, 2));
    }

    void hatch() {
        entity_.filled = true;
        for (Curve& ring : boundariesOf(record_)) addFlat(std::move(ring), plane_, record_.number(30));
    }

    void solid() {
        entity_.filled = true;
        Curve curve;
        for (const int code : {10, 11, 13, 12}) {
            if (record_.find(code) != nullptr) curve.vertices.push_back({record_.point(code).head<2>()});
        }
        addFlat(std::move(curve), plane_, record_.number(30));
    }

    void face() {
        addFace(
            {record_.point(10), record_.point(11), record_.point(12), record_.point(13, record_.point(12))},
            {0, 1, 2, 3});
    }

    /// Its list of faces gives the number of each one's corners, and then those.
    void mesh() {
        const std::vector<Vector3d> points = record_.before(93).points(10);
        const std::vector<Record> lists = record_.before(94).split(93);
        if (lists.empty()) return;
        std::vector<int> corners;
        int missing = 0;
        for (const Record& entry : lists.front().split(90)) {
            if (missing <= 0) {
                missing = entry.integer(90);
                continue;
            }
            corners.push_back(entry.integer(90));
            if (--missing == 0) addFace(points, std::exchange(corners, {}));
        }
    }

    void text(const File& file) {
        const bool formatted = record_.type == "MTEXT";
        std::string whole;
        for (const Group& group : record_.groups) {
            if (group.code == 1 || (formatted && group.code == 3)) whole += group.value;
        }
        // Cutting it short may split a letter, which decoding it again mends.
        entity_.text = file.decoded(plainText(file.decoded(whole), formatted));
        const bool aligned =
            record_.integer(72) != 0 || record_.integer(record_.type == "TEXT" ? 73 : 74) != 0;
        const Vector3d at = formatted
                                ? world_ * record_.point(10)
                                : plane_ * record_.point(aligned && record_.find(11) != nullptr ? 11 : 10);
        entity_.point = at.head<2>();
        entity_.size = record_.number(40) * world_.linear().col(1).norm();
        if (record_.type == "ATTRIB" && record_.flag(70, 1)) entity_.ignoredBy = "invisible";
        noteHeight(at);
    }

    const Record& record_;
    const Affine3d& world_;
    Affine3d plane_;
    Entity entity_;
    Eigen::AlignedBox1d heights_;
};

}  // namespace

Affine3d planeOf(const Record& record) {
    const Vector3d normal = record.point(210, Vector3d::UnitZ()).normalized();
    Affine3d plane = Affine3d::Identity();
    if (normal.isZero()) return plane;
    // The format's "arbitrary axis algorithm".
    const bool level = normal.head<2>().cwiseAbs().maxCoeff() < 1.0 / 64;
    const Vector3d x = Vector3d::Unit(level ? 1 : 2).cross(normal).normalized();
    plane.linear() << x, normal.cross(x), normal;
    return plane;
}

Entity entityOf(const File& file, const Record& record, std::span<const Record> vertices,
                const Affine3d& placement) {
    if (const auto rule = annotations().find(record.type); rule != annotations().end())
        return {.type = record.type, .ignoredBy = rule->second};
    return ShapeReader(record, placement).read(file, vertices);
}

}  // namespace throng::imports::dxf
