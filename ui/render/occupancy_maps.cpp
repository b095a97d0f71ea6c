#include "ui/render/occupancy_maps.hpp"

#include <format>

#include "ui/render/graph.hpp"
#include "ui/render/sheet.hpp"

namespace throng::render {
namespace {

using verification::kOccupancyCell;
using verification::Occupancy;
using verification::Passage;

Box extentOf(const Passage& passage) {
    return passage.bends ? Box(Point::Constant(-passage.width - 0.3), Point(2.4, 3.6))
                         : Box(Point(-0.6, -3.6), Point(passage.width + 0.6, 3.6));
}

std::vector<Polyline> wallsOf(const Passage& passage, const Graph& graph) {
    const double width = passage.width;
    const Point far = graph.values.max();
    if (passage.bends)
        return {{graph.at(far.x(), 0), graph.at(0, 0), graph.at(0, far.y())},
                {graph.at(far.x(), -width), graph.at(-width, -width), graph.at(-width, far.y())}};
    return {{graph.at(0, -far.y()), graph.at(0, far.y())},
            {graph.at(width, -far.y()), graph.at(width, far.y())}};
}

void paintOccupancy(Sheet& sheet, const Graph& graph, const Occupancy& shares, const ColourScale& scale) {
    sheet.clip(graph.frame);
    for (const auto& [cell, share] : shares) {
        const Point corner = kOccupancyCell * Point(cell.first, cell.second);
        const Box box(graph.at(corner.x(), corner.y()),
                      graph.at(corner.x() + kOccupancyCell, corner.y() + kOccupancyCell) + Point(0.7, 0.7));
        sheet.fillBox(box, coloursOf(scale.map)[scale.shadeOf(100 * share)]);
    }
    sheet.clip({});
}

}  // namespace

void writeMaps(std::ostream& out, const verification::MapPair& pair) {
    constexpr double kPointsPerMetre = 80;
    constexpr double kGap = 110;
    constexpr double kBarRoom = 190;
    const Box extent = extentOf(pair.passage);
    const Point panel = kPointsPerMetre * extent.sizes();
    Sheet sheet(out, ImageFormat::Png,
                Point(3 * (panel.x() + kGap) + 2 * kBarRoom, panel.y() + 230).cast<int>(), 1);

    Occupancy difference = pair.simulated;
    for (const auto& [cell, share] : pair.real) difference[cell] -= share;
    double most = 0;
    for (const Occupancy* map : {&pair.real, &pair.simulated}) {
        for (const auto& [cell, share] : *map) most = std::max(most, 100 * share);
    }
    const ColourScale shares{ColourMap::MagmaReversed, 0, topOfScale(most), "Person-time in a cell (%)"};
    const ColourScale changes{ColourMap::BlueRed, -shares.high, shares.high, "Simulated less real (%)"};

    Point corner(kGap, 100);
    const auto paintPanel = [&](const char* title, const Occupancy& map, const ColourScale& scale,
                                bool withBar) {
        const Graph graph{{corner, corner + panel}, extent};
        paintOccupancy(sheet, graph, map, scale);
        sheet.stroke(wallsOf(pair.passage, graph), 5, sheet.palette().ink);
        paintAxes(sheet, graph.frame, extent, {1, 1}, {"x (m)", "y (m)"});
        sheet.write(title, graph.frame.corner(Box::TopLeft) + Point(0, 12), {0, 0}, kEntry);
        if (withBar)
            paintColourBar(sheet, {corner + Point(panel.x() + 20, 0), corner + panel + Point(45, 0)}, scale);
        corner.x() += panel.x() + kGap + (withBar ? kBarRoom : 0);
    };
    paintPanel("Real", pair.real, shares, false);
    paintPanel("Simulated", pair.simulated, shares, true);
    paintPanel("Difference", difference, changes, true);
    sheet.write(std::format("{}: {:.0f} % of the person-time is misplaced", pair.run,
                            100 * verification::misplaced(pair.real, pair.simulated)),
                {kGap, panel.y() + 170}, {0, 0}, {.size = 34, .bold = true});
    sheet.finish();
}

}  // namespace throng::render
