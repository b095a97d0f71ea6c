#include "tests/import/drafting.hpp"

#include <map>
#include <numbers>
#include <utility>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "tests/support/dxf.hpp"

namespace throng::test {
namespace {

using Kind = Building::Opening::Kind;
using Wall = Building::Wall;

double between(std::mt19937& random, double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
}

Point on(const Wall& wall, double along, double across = 0) {
    const Point direction = detail::direction(wall.axis);
    return wall.axis.from + along * direction + across * detail::leftNormal(direction);
}

Ring pieceOf(const Wall& wall, double from, double to) {
    const double half = wall.thickness / 2;
    return {on(wall, from, -half), on(wall, to, -half), on(wall, to, half), on(wall, from, half)};
}

/// Anticlockwise from the south one. Each starts at the outer corner.
std::vector<Wall> outerWalls(const Point& size, double thickness) {
    const double half = thickness / 2;
    const Point far = size + Point::Constant(thickness);
    return {{{{-thickness, -half}, {far.x(), -half}}, thickness},
            {{{size.x() + half, -thickness}, {size.x() + half, far.y()}}, thickness},
            {{{far.x(), size.y() + half}, {-thickness, size.y() + half}}, thickness},
            {{{-half, far.y()}, {-half, -thickness}}, thickness}};
}

class Drafter {
public:
    explicit Drafter(const Draft& draft)
        : draft_(draft),
          scale_(1 / std::map<int, double>{{1, 0.0254}, {2, 0.3048}, {4, 0.001}, {5, 0.01}, {6, 1}}.at(
                         draft.unit)),
          placement_(Eigen::Scaling(scale_) * Eigen::Translation2d(draft.origin) *
                     Eigen::Rotation2Dd(draft.angle)) {}

    std::string draw(const Building& building) {
        for (const Wall& wall : building.walls) addWall(wall);
        addFaces(detail::Shape(pieces_).canonical().region());
        for (const auto& [name, at] : building.rooms)
            text_ += std::format("0\nTEXT\n8\nA-ANNO\n{}40\n{}\n1\n{}\n", point(at), 0.25 * scale_, name);
        return dxf(draft_.unit, text_,
                   "0\nBLOCK\n2\nSingle door\n" + dxfArc("0", {0, 0}, 1, 0, 90) + dxfBox("0", 0, 0, 0.04, 1) +
                       "0\nENDBLK\n");
    }

private:
    [[nodiscard]] std::string point(const Point& at, int code = 10) const {
        const Point placed = placement_ * at;
        return std::format("{}\n{}\n{}\n{}\n", code, placed.x(), code + 10, placed.y());
    }

    [[nodiscard]] std::string points(const Ring& ring) const {
        std::string text;
        for (const Point& at : ring) text += point(at);
        return text;
    }

    void addLine(const std::string& layer, const Point& from, const Point& to) {
        text_ += dxfLine(layer, placement_ * from, placement_ * to);
    }

    void addWall(const Wall& wall) {
        double start = 0;
        for (const Building::Opening& opening : wall.openings) {
            addSymbol(wall, opening);
            if (draft_.doors == DoorStyle::BlockOnUncutWall) continue;
            addPiece(wall, std::exchange(start, opening.to), opening.from);
            gaps_.push_back({pieceOf(wall, opening.from, opening.to)});
        }
        addPiece(wall, start, detail::length(wall.axis));
    }

    void addPiece(const Wall& wall, double from, double to) {
        Ring ring = pieceOf(wall, from, to);
        if (draft_.walls == WallStyle::Outlines) text_ += "0\nLWPOLYLINE\n8\nA-WALL\n70\n1\n" + points(ring);
        if (draft_.walls == WallStyle::Solids)
            text_ += "0\nSOLID\n8\nA-WALL\n" + point(ring[0]) + point(ring[1], 11) + point(ring[3], 12) +
                     point(ring[2], 13);
        if (draft_.walls == WallStyle::WideLines)
            text_ += std::format("0\nLWPOLYLINE\n8\nA-WALL\n43\n{}\n{}", wall.thickness * scale_,
                                 points({on(wall, from), on(wall, to)}));
        for (Point& corner : ring) corner = (corner * 1e6).array().round() / 1e6;
        pieces_.push_back({ring});
    }

    void addFaces(const Region& walls) {
        if (draft_.walls == WallStyle::Hatch) {
            text_ += "0\nHATCH\n8\nA-WALL\n";
            for (const Ring& ring : detail::orientedRings(walls)) text_ += "92\n2\n" + points(ring);
        }
        if (draft_.walls > WallStyle::SloppyFaces) return;
        const detail::Locator inGap(detail::Shape(gaps_).grown(1e-4));
        std::mt19937 hand(gaps_.size());
        for (const Segment& face : detail::edges(walls)) {
            const auto slip = [&]() -> Point {
                return detail::direction(face) *
                       (draft_.walls == WallStyle::SloppyFaces ? between(hand, -0.01, 0.02) : 0);
            };
            const Point from = face.from - slip();
            if (draft_.walls != WallStyle::OpenFaces || !inGap.contains(face.from) ||
                !inGap.contains(face.to) || !inGap.contains(detail::pointAt(face, 0.5)))
                addLine("A-WALL", from, face.to + slip());
        }
    }

    void addSymbol(const Wall& wall, const Building::Opening& opening) {
        const double width = opening.to - opening.from;
        if (opening.kind == Kind::Window) {
            for (const double across : {-wall.thickness / 2, -0.02, 0.02, wall.thickness / 2})
                addLine("A-GLAZ", on(wall, opening.from, across), on(wall, opening.to, across));
        } else if (width < 1.4) {
            addLeaf(wall, opening.from, width);
        } else {
            addLeaf(wall, opening.from, width / 2);
            addLeaf(wall, opening.to, -width / 2);
        }
    }

    /// It opens to the wall's left, and shuts `reach` along it.
    void addLeaf(const Wall& wall, double hingeAt, double reach) {
        if (draft_.doors == DoorStyle::Gap) return;
        const Point hinge = on(wall, hingeAt, wall.thickness / 2);
        const Point along = placement_.linear() * detail::direction(wall.axis);
        const double degrees = std::atan2(along.y(), along.x()) * 180 / std::numbers::pi;
        const double radius = std::abs(reach);
        if (draft_.doors >= DoorStyle::Block) {
            text_ += std::format("0\nINSERT\n8\nA-DOOR\n2\nSingle door\n{}41\n{}\n42\n{}\n50\n{}\n",
                                 point(hinge), reach * scale_, radius * scale_, degrees);
            return;
        }
        const char* layer = draft_.doors == DoorStyle::Swing ? "A-DOOR" : "A-WALL";
        const double start = degrees + (reach > 0 ? 0 : 90);
        text_ += dxfArc(layer, placement_ * hinge, radius * scale_, start, start + 90);
        addLine(layer, hinge, on(wall, hingeAt, wall.thickness / 2 + radius));
    }

    Draft draft_;
    double scale_;
    Eigen::Affine2d placement_;
    Region pieces_;
    Region gaps_;
    std::string text_;
};

}  // namespace

std::vector<double> Building::widths(Opening::Kind kind) const {
    std::vector<double> all;
    for (const Wall& wall : walls) {
        for (const Opening& opening : wall.openings) {
            if (opening.kind == kind) all.push_back(opening.to - opening.from);
        }
    }
    std::ranges::sort(all);
    return all;
}

Building hallOf(const Point& size, double thickness, double doorAt, double doorWidth) {
    Building hall{outerWalls(size, thickness), {{"Hall", size / 2}}, size.prod() + thickness * doorWidth};
    hall.walls[0].openings = {{Kind::Exit, thickness + doorAt, thickness + doorAt + doorWidth}};
    return hall;
}

Building randomOffices(std::mt19937& random) {
    const double outer = between(random, 0.1, 0.8);
    const double inner = between(random, 0.08, 0.3);
    const double depth = between(random, 3, 6);
    const double corridor = between(random, 1.5, 3);
    std::vector<double> partitions{0};
    for (auto rooms = 2 + random() % 4; rooms > 0; --rooms)
        partitions.push_back(partitions.back() + between(random, 2.4, 6));
    const Point size(partitions.back(), 2 * depth + corridor);

    Building offices{outerWalls(size, outer), {{"Corridor", size / 2}}, size.prod() - 2 * inner * size.x()};
    const double exit = between(random, 0.9, corridor - inner - 0.1);
    offices.walls[1].openings = {{Kind::Exit, outer + (size.y() - exit) / 2, outer + (size.y() + exit) / 2}};
    offices.floor += outer * exit;
    for (const auto& [front, back] : {std::pair(depth, 0.0), std::pair(depth + corridor, size.y())}) {
        Wall row{{{0, front}, {size.x(), front}}, inner};
        for (std::size_t i = 1; i < partitions.size(); ++i) {
            const double left = partitions[i - 1];
            const double width = between(random, 0.8, 1.2);
            const double door = random() % 2 == 0 ? left + inner / 2 + 0.1
                                                  : between(random, left + 0.3, partitions[i] - width - 0.3);
            row.openings.push_back({Kind::Door, door, door + width});
            offices.floor += inner * width;
            offices.rooms.emplace_back(std::format("Office {}", offices.rooms.size()),
                                       Point(left + partitions[i], front + back) / 2);
            if (back == 0)
                offices.walls[0].openings.push_back(
                    {Kind::Window, outer + left + 0.6, outer + partitions[i] - 0.6});
            if (i == 1) continue;
            offices.walls.push_back({{{left, front}, {left, back}}, inner});
            offices.floor -= inner * (depth - inner / 2);
        }
        offices.walls.push_back(row);
    }
    return offices;
}

Draft randomDraft(std::mt19937& random) {
    return {.walls = static_cast<WallStyle>(random() % 7),
            .doors = static_cast<DoorStyle>(random() % 5),
            .angle = random() % 3 == 0 ? 0 : between(random, 0, 2 * std::numbers::pi),
            .origin = random() % 3 == 0 ? Point(500'000.3, 5'540'000.7) : Point(-12.3, 4.5),
            .unit = std::array{1, 2, 4, 5, 6}.at(random() % 5)};
}

std::string dxfOf(const Building& building, const Draft& draft) {
    return Drafter(draft).draw(building);
}

}  // namespace throng::test
