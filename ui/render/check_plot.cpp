#include "ui/render/check_plot.hpp"

#include "ui/render/graph.hpp"
#include "ui/render/sheet.hpp"

namespace throng::render {

void writePlot(std::ostream& out, const verification::Plot& plot) {
    using Look = verification::Series::Look;
    const Point size(1150, 680);
    Box extent(Point::Zero());
    std::vector<std::string> names;
    for (const verification::Series& series : plot.series) {
        if (!series.name.empty()) names.push_back(series.name);
        for (const Point& point : series.points) {
            if (point.allFinite()) extent.extend(1.04 * point);
        }
    }
    Sheet sheet(out, ImageFormat::Png, size.cast<int>(), 1);
    const Box room(Point(10, 10), size - Point(10, 20));
    const Graph graph{frameIn(room, 140, widthOfKey(sheet, names, room)),
                      {extent.min(), Point(extent.max().x(), topOfScale(extent.max().y()))}};
    graph.paint(sheet, 1, {plot.x, plot.y});
    paintKeyBeside(sheet, names, graph.frame, room);
    std::size_t named = 0;
    for (const auto& [name, points, look] : plot.series) {
        named += name.empty() ? 0 : 1;
        const Colour colour = categoryColour(named - 1);
        Polyline line;
        std::vector<Disc> dots;
        for (const Point& point : points) {
            if (!point.allFinite()) continue;
            line.push_back(graph.at(point.x(), point.y()));
            dots.push_back({line.back().cast<float>(), points.size() > 20 ? 6.0F : 10.0F, colour});
        }
        if (look == Look::Dots) sheet.fillDiscs(dots, 0, colour);
        if (look != Look::Dots) sheet.stroke({line}, look == Look::Line ? 3.5 : 2, colour);
    }
    sheet.finish();
}

}  // namespace throng::render
