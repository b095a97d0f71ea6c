#include "ui/render/measure_plots.hpp"

#include <algorithm>

#include "analysis/measures/weidmann.hpp"
#include "core/scenario/names.hpp"
#include "ui/render/graph.hpp"

namespace throng::render {
namespace {

/// Each series as runs of points; a new run begins after a time without a value.
std::vector<Polyline> runsOf(const AreaMeasure& area, const std::vector<double>& times, MeasurePlot plot) {
    std::vector<Polyline> runs(1);
    for (std::size_t i = 0; i < times.size(); ++i) {
        const AreaState& state = area.states[i];
        const double density = state.voronoiDensity.value_or(state.density);
        // Far from anyone, a Voronoi speed is that of people elsewhere.
        const double speed = state.voronoiSpeed.value_or(state.speed.value_or(0));
        if (plot == MeasurePlot::Density) {
            runs.back().emplace_back(times[i], density);
        } else if (state.speed) {
            runs.back().emplace_back(plot == MeasurePlot::Speed ? times[i] : density, speed);
        } else if (!runs.back().empty()) {
            runs.emplace_back();
        }
    }
    return runs;
}

Polyline stairsOf(const LineMeasure& line, const std::vector<double>& times) {
    Polyline stairs{{times.front(), 0}};
    for (const LineMeasure::Crossing& crossing : line.crossings) {
        const double count = stairs.back().y();
        stairs.insert(stairs.end(), {{crossing.time, count}, {crossing.time, count + 1}});
    }
    stairs.emplace_back(std::max(times.back(), stairs.back().x()), stairs.back().y());
    return stairs;
}

AxisCaptions captionsOf(const Measures& measures, MeasurePlot plot) {
    if (plot == MeasurePlot::Crossings) return {"Time (s)", "Crossed"};
    const bool voronoi = measures.areas.front().mean.voronoiDensity.has_value();
    const std::string density = voronoi ? "Voronoi density (1/m²)" : "Density (1/m²)";
    if (plot == MeasurePlot::FundamentalDiagram) return {density + "; the line is Weidmann's", "Speed (m/s)"};
    return {"Time (s)", plot == MeasurePlot::Density ? density : "Speed (m/s)"};
}

void paintSeries(Canvas& canvas, const Graph& graph, std::vector<Polyline> runs, Colour colour, bool dots) {
    constexpr std::size_t kMostDots = 4000;
    Polyline all;
    for (Polyline& run : runs) {
        for (Point& point : run) all.push_back(point = graph.at(point.x(), point.y()));
    }
    if (!dots) {
        canvas.stroke(runs, 3.5, colour);
        return;
    }
    std::vector<Disc> discs;
    for (std::size_t i = 0; i < all.size(); i += 1 + all.size() / kMostDots)
        discs.push_back({all[i].cast<float>(), 4, withOpacity(colour, 0.4)});
    canvas.fillDiscs(discs, 0, colour);
}

}  // namespace

std::vector<MeasurePlot> plotsFor(const Measures& measures) {
    using enum MeasurePlot;
    std::vector<MeasurePlot> plots;
    if (!measures.lines.empty()) plots.push_back(Crossings);
    if (!measures.areas.empty()) plots.insert(plots.end(), {Density, Speed, FundamentalDiagram});
    return plots;
}

std::optional<Plot> paintPlot(Canvas& canvas, const Box& room, const Measures& measures, MeasurePlot plot) {
    const bool diagram = plot == MeasurePlot::FundamentalDiagram;
    const auto names =
        plot == MeasurePlot::Crossings ? detail::namesOf(measures.lines) : detail::namesOf(measures.areas);
    std::vector<std::vector<Polyline>> series;
    const double start = diagram ? 0 : measures.times.front();
    Point top = diagram ? Point(1, 1.4) : Point(std::max(start + 1, measures.times.back()), 0);
    for (std::size_t i = 0; i < names.size(); ++i) {
        series.push_back(plot == MeasurePlot::Crossings
                             ? std::vector<Polyline>{stairsOf(measures.lines[i], measures.times)}
                             : runsOf(measures.areas[i], measures.times, plot));
        for (const Polyline& run : series.back()) {
            for (const Point& point : run) top = top.cwiseMax(point);
        }
    }
    const Graph graph{frameIn(room, 140, widthOfKey(canvas, names, room)),
                      {Point(start, 0), Point(diagram ? topOfScale(top.x()) : top.x(), topOfScale(top.y()))}};
    graph.paint(canvas, 1, captionsOf(measures, plot));
    paintKeyBeside(canvas, names, graph.frame, room);
    for (std::size_t i = 0; i < series.size(); ++i)
        paintSeries(canvas, graph, series[i], categoryColour(i), diagram);
    if (!diagram) return Plot{graph.frame, top.x(), start};
    Polyline usual;
    for (int i = 1; i <= 100; ++i)
        usual.emplace_back(graph.values.max().x() * i / 100,
                           detail::weidmannSpeed(graph.values.max().x() * i / 100));
    paintSeries(canvas, graph, {usual}, canvas.palette().ink, false);
    return {};
}

void writeMeasures(std::ostream& out, ImageFormat format, const RunRecord& record, const Measures& measures) {
    constexpr double kHeight = 560;
    const std::vector<MeasurePlot> plots = plotsFor(measures);
    const Point size(2000, 230 + kHeight * static_cast<double>(plots.size()));
    Sheet sheet(out, format, size.cast<int>(), 1);
    PageText text = textOf({.record = std::make_shared<RunRecord>(record)});
    text.topic = "lines and areas";
    paintText(sheet, size, text);
    Box room(Point(20, size.y() - 150 - kHeight), size - Point(20, 150));
    for (const MeasurePlot plot : plots) {
        paintPlot(sheet, room, measures, plot);
        room.translate(Point(0, -kHeight));
    }
    sheet.finish();
}

}  // namespace throng::render
