#include "ui/render/chart.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "analysis/measures/curves.hpp"
#include "analysis/measures/evacuation.hpp"
#include "ui/render/axes.hpp"

namespace throng::render {
namespace {

/// From right to left along the top of the frame, for as many as fit beside the title.
void paintSeriesNames(Canvas& canvas, const Chart& chart, const Segment& row) {
    constexpr TextStyle kName{.size = 28};
    constexpr double kSymbol = 44;
    std::vector<std::string> names;
    double width = 0;
    for (const Chart::Series& series : chart.series) {
        const std::string name = canvas.shortened(series.name, 240, kName);
        const double needed = kSymbol + canvas.sizeOf(name, kName).x() + 20;
        const double reserve = &series == &chart.series.back() ? 0 : 70;
        if (name.empty() || width + needed + reserve > row.to.x() - row.from.x()) break;
        names.push_back(name);
        width += needed;
    }
    if (names.empty()) return;
    const std::size_t rest = chart.series.size() - names.size();
    Point at = row.to - Point(width + (rest > 0 ? 70 : -20), 0);
    for (std::size_t i = 0; i < names.size(); ++i) {
        canvas.stroke({{at + Point(4, 0), at + Point(kSymbol - 14, 0)}}, 6, categoryColour(i));
        canvas.write(names[i], at + Point(kSymbol, 0), {0, 0.5}, kName);
        at.x() += kSymbol + canvas.sizeOf(names[i], kName).x() + 20;
    }
    if (rest > 0) canvas.write(std::format("+{}", rest), at, {0, 0.5}, kName);
}

/// Of the points within one point of the canvas, keeps the first, the lowest, the highest and the last.
Polyline thinnedOut(const Polyline& line) {
    Polyline kept;
    for (auto first = line.begin(); first != line.end();) {
        const auto end =
            std::find_if(first, line.end(), [&](const Point& point) { return point.x() >= first->x() + 1; });
        const auto [low, high] =
            std::minmax_element(first, end, [](const Point& a, const Point& b) { return a.y() < b.y(); });
        for (const auto point : {first, std::min(low, high), std::max(low, high), std::prev(end)}) {
            if (kept.empty() || kept.back() != *point) kept.push_back(*point);
        }
        first = end;
    }
    return kept;
}

std::vector<Polyline> linesOfSeries(const Chart& chart, const std::vector<double>& values, const Box& frame,
                                    const Point& perUnit) {
    std::vector<Polyline> lines(1);
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (std::isnan(values[i])) {
            if (!lines.back().empty()) lines.emplace_back();
            continue;
        }
        const auto add = [&](double time) {
            lines.back().emplace_back(
                (frame.min() + Point(time, values[i]).cwiseProduct(perUnit)).cwiseMin(frame.max()));
        };
        add(chart.times[i]);
        if (chart.counts)
            add(i + 1 < values.size() ? chart.times[i + 1] : std::max(chart.until, chart.times[i]));
    }
    for (Polyline& line : lines) line = thinnedOut(line);
    std::erase_if(lines, [](const Polyline& line) { return line.size() < 2; });
    return lines;
}

}  // namespace

std::vector<Chart> chartsOf(const RunRecord& record) {
    detail::Curves curves = detail::curvesOf(record);
    Chart flow{std::format("Flow (persons/s, mean of {} s)", curves.window), curves.times};
    for (const std::string& exit : exitNamesOf(record))
        flow.series.push_back({exit, std::move(curves.flows[flow.series.size()])});
    return {{"People inside", curves.times, {{"", curves.remaining}}}, flow};
}

Plot paintChart(Canvas& canvas, const Box& room, const Chart& chart) {
    double greatest = 0;
    for (const Chart::Series& series : chart.series) {
        for (const double value : series.values) greatest = std::fmax(greatest, value);
    }
    const Box frame(room.min() + Point(124, 56), room.max() - Point(76, 58));
    const double end = chart.until > 0 || chart.times.empty() ? chart.until : chart.times.back();
    const Point top(std::max(1.0, end), topOfScale(greatest));
    const Point perUnit = frame.sizes().cwiseQuotient(top);
    const Point steps(
        detail::roundStep(130 / perUnit.x()),
        std::max(chart.counts ? 1.0 : 0.0, detail::roundStep(std::min(48 / perUnit.y(), top.y() / 2.5))));

    Mesh grid;
    for (const Tick& tick : ticksBetween(0, top.y(), steps.y())) {
        const Point start = frame.min() + Point(0, tick.value * perUnit.y());
        grid.addLine({start, start + Point(frame.sizes().x(), 0)}, 2);
    }
    canvas.fill(grid, canvas.palette().floor);
    paintAxes(canvas, frame, {Point::Zero(), top}, steps, {});
    canvas.write("s", {room.max().x() - 14, frame.min().y() - 18}, {1, 1},
                 {.size = 28, .colour = canvas.palette().faintInk});
    for (std::size_t i = 0; i < chart.series.size(); ++i) {
        canvas.stroke(linesOfSeries(chart, chart.series[i].values, frame, perUnit), 4,
                      chart.series[i].name.empty() ? canvas.palette().ink : categoryColour(i));
    }
    const TextStyle titleStyle{.size = 28, .bold = true};
    const Point titleAt(frame.min().x(), frame.max().y() + 28);
    canvas.write(chart.title, titleAt, {0, 0.5}, titleStyle);
    paintSeriesNames(canvas, chart,
                     {titleAt + Point(canvas.sizeOf(chart.title, titleStyle).x() + 10, 0),
                      {room.max().x() - 20, titleAt.y()}});
    return {frame, top.x()};
}

void writeCharts(std::ostream& out, ImageFormat format, const RunRecord& record,
                 const std::optional<Eigen::Vector2i>& pixels) {
    const Eigen::Vector2i whole = pixels.value_or(Eigen::Vector2i(2000, 1300));
    const double scale = std::min(whole.x() / 2000.0, whole.y() / 1000.0);
    const Point size = whole.cast<double>() / scale;
    Sheet sheet(out, format, whole, scale);
    const TextStyle titleStyle{.size = 46, .bold = true};
    sheet.write(sheet.shortened(record.scenario.name, size.x() - 200, titleStyle), {144, size.y() - 58},
                {0, 0.5}, titleStyle);
    sheet.write(describeOutcome(record), {144, size.y() - 116}, {0, 0.5},
                {.size = 32, .colour = record.outcome.status == Status::Complete ? kBlack : kAlarm});
    const double height = (size.y() - 180) / 2;
    Box room(Point(20, 20 + height), Point(size.x() - 20, 20 + 2 * height));
    for (const Chart& chart : chartsOf(record)) {
        paintChart(sheet, room, chart);
        room.translate(Point(0, -height));
    }
    sheet.finish();
}

}  // namespace throng::render
