#include "ui/render/check_plot.hpp"

#include "ui/render/graph.hpp"
#include "ui/render/sheet.hpp"

namespace throng::render {

namespace {

void paintOneSeries(Sheet& sheet, const Graph& graph, const verification::Series& series,
                    const Colour& colour) {
    using Look = verification::Series::Look;
    Polyline line;
    std::vector<Disc> dots;
    for (const Point& point : series.points) {
        if (!point.allFinite()) continue;
        line.push_back(graph.at(point.x(), point.y()));
        dots.push_back({line.back().cast<float>(), series.points.size() > 20 ? 6.0F : 10.0F, colour});
    }
    if (series.look == Look::Dots) {
        sheet.fillDiscs(dots, 0, colour);
    } else {
        sheet.stroke({line}, series.look == Look::Line ? 3.5 : 2, colour);
    }
}

}  // namespace

void writePlot(std::ostream& out, const verification::Plot& plot) {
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
    for (const verification::Series& series : plot.series) {
        named += series.name.empty() ? 0 : 1;
        paintOneSeries(sheet, graph, series, categoryColour(named - 1));
    }
    sheet.finish();
}

}  // namespace throng::render
