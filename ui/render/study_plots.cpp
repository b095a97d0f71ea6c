#include "ui/render/study_plots.hpp"

#include <algorithm>
#include <format>

#include "analysis/evidence/evidence.hpp"
#include "analysis/study/building_results.hpp"
#include "ui/render/graph.hpp"

namespace throng::render {
namespace {

constexpr std::size_t kMostRows = 30;
constexpr const char* kTimeCaption = "Evacuation time (s)";

Box padded(Box values) {
    if (values.isEmpty()) return {Point(0, 0), Point(1, 1)};
    const Point pad = (0.06 * values.sizes()).cwiseMax(0.01 * values.max().cwiseAbs()).cwiseMax(1e-3);
    return {values.min() - pad, values.max() + pad};
}

/// With few runs the interval is wider than their range.
std::pair<double, double> spanOf(const study::TimeSummary& times) {
    return {std::clamp(times.mean.low().value_or(times.least), 0.0, times.least),
            std::max(times.greatest, times.mean.high().value_or(0))};
}

/// A dot in a broad bar for the mean's interval, on a thin one for the range of the runs.
template <typename Place>
void paintTime(Canvas& canvas, const study::TimeSummary& times, bool best, Colour colour,
               const Place& placeOf) {
    const double mean = times.mean.mean;
    const double margin = std::min(times.mean.margin.value_or(0), mean);
    canvas.stroke({{placeOf(times.least), placeOf(times.greatest)}}, 2.5, withOpacity(colour, 0.7));
    canvas.stroke({{placeOf(mean - margin), placeOf(mean + margin)}}, 9, colour);
    const Eigen::Vector2f centre = placeOf(mean).template cast<float>();
    if (best) canvas.fillDiscs({{centre, 19, canvas.palette().paper}}, 4, kExitGreen);
    canvas.fillDiscs({{centre, 10, canvas.palette().paper}}, 4, colour);
}

void paintTimesInRows(Canvas& canvas, const Box& room, const study::Study& study) {
    const std::vector<std::size_t> layouts = study.featured(kMostRows);
    const double longest = 0.35 * room.sizes().x();
    double left = 0;
    Box times;
    for (const std::size_t i : layouts) {
        left = std::max(
            left, canvas.sizeOf(canvas.shortened(study.design.layouts[i].name, longest, kEntry), kEntry).x());
        if (const auto& own = study.ensembles[i].times)
            times.extend(Point(spanOf(*own).first, 0)).extend(Point(spanOf(*own).second, 0));
    }
    times = padded(times);
    const auto rows = static_cast<double>(layouts.size());
    const Graph graph{frameIn(room, std::max(left + 40, 140.0), 40),
                      {Point(times.min().x(), 0.4), Point(times.max().x(), rows + 0.6)}};
    graph.paint(canvas, 0, {kTimeCaption, ""});
    canvas.clip(Box(room.min(), Point(graph.frame.max().x(), room.max().y())));
    double row = rows;
    for (const std::size_t i : layouts) {
        const Point start(graph.frame.min().x(), graph.at(0, row).y());
        canvas.write(canvas.shortened(study.design.layouts[i].name, longest, kEntry), start - Point(16, 0),
                     {1, 0.5}, kEntry);
        canvas.clip(graph.frame);
        if (const auto& own = study.ensembles[i].times) {
            paintTime(canvas, *own, study.verdict.best == i, categoryColour(0),
                      [&](double time) { return graph.at(time, row); });
        } else {
            canvas.write("people left inside", start + Point(16, 0), {0, 0.5},
                         {.size = 28, .colour = kAlarm});
        }
        canvas.clip({});
        --row;
    }
}

void paintTimesOverValue(Canvas& canvas, const Box& room, const study::Study& study) {
    const std::vector<study::Layout>& layouts = study.design.layouts;
    std::vector<std::string> names;
    std::vector<std::pair<double, std::size_t>> order;
    Box values;
    const auto& fastest = study.ensembles[study.ranking.front()].times;
    for (std::size_t i = 0; i < layouts.size(); ++i) {
        const auto& value = layouts[i].value;
        if (!value) continue;
        if (std::ranges::count(names, layouts[i].series) == 0) names.push_back(layouts[i].series);
        order.emplace_back(*value, i);
        const study::TimeSummary times =
            study.ensembles[i].times.value_or(fastest.value_or(study::TimeSummary()));
        values.extend(Point(*value, spanOf(times).first)).extend(Point(*value, spanOf(times).second));
    }
    std::ranges::sort(order);
    const Graph graph{frameIn(room, 140, widthOfKey(canvas, names, room)), padded(values)};
    graph.paint(canvas, 1, {canvas.shortened(study.design.axis, graph.frame.sizes().x(), {}), kTimeCaption});
    paintKeyBeside(canvas, names, graph.frame, room);
    canvas.clip(graph.frame);
    std::vector<std::optional<Point>> previous(names.size());
    for (const auto& entry : order) {
        const double x = entry.first;
        const std::size_t i = entry.second;
        const std::size_t series = std::ranges::find(names, layouts[i].series) - names.begin();
        const auto& times = study.ensembles[i].times;
        const auto here = times ? std::optional(graph.at(x, times->mean.mean)) : std::nullopt;
        if (const auto from = std::exchange(previous[series], here); from && here)
            canvas.stroke({{*from, *here}}, 3, withOpacity(categoryColour(series), 0.45));
        if (times) {
            paintTime(canvas, *times, study.verdict.best == i, categoryColour(series),
                      [&](double time) { return graph.at(x, time); });
        } else {
            canvas.write("people left inside", {graph.at(x, 0).x(), graph.frame.max().y() - 10}, {0.5, 1},
                         {.size = 26, .colour = kAlarm, .upright = true});
        }
    }
    canvas.clip({});
}

}  // namespace

void paintTimes(Canvas& canvas, const Box& room, const study::Study& study) {
    (study.design.axis.empty() ? paintTimesInRows : paintTimesOverValue)(canvas, room, study);
}

double heightOfTimes(const study::Study& study) {
    return study.design.axis.empty()
               ? 170 + 60.0 * static_cast<double>(std::min(kMostRows, study.ensembles.size()))
               : 800;
}

void paintCurves(Canvas& canvas, const Box& room, const study::Study& study,
                 const std::vector<std::size_t>& layouts) {
    std::vector<std::string> names;
    Point top(1, 1);
    for (const std::size_t i : layouts) {
        const study::Band& band = study.ensembles[i].curve;
        names.push_back(study.design.layouts[i].name);
        top = top.cwiseMax(Point(band.times.back(), band.most.front()));
    }
    const Graph graph{frameIn(room, 140, widthOfKey(canvas, names, room)),
                      {Point::Zero(), Point(top.x(), topOfScale(top.y()))}};
    graph.paint(canvas, 1, {"Time (s)", "People inside"});
    paintKeyBeside(canvas, names, graph.frame, room);
    for (std::size_t n = 0; n < layouts.size(); ++n) {
        const study::Band& band = study.ensembles[layouts[n]].curve;
        const auto at = [&](const std::vector<double>& values, std::size_t t) {
            return graph.at(band.times[t], values[t]);
        };
        Mesh spread;
        Polyline mean{at(band.mean, 0)};
        for (std::size_t t = 1; t < band.times.size(); ++t) {
            spread.addTriangle(at(band.least, t - 1), at(band.least, t), at(band.most, t));
            spread.addTriangle(at(band.least, t - 1), at(band.most, t), at(band.most, t - 1));
            mean.push_back(at(band.mean, t));
        }
        canvas.fill(spread, withOpacity(categoryColour(n), 0.25));
        canvas.stroke({mean}, 4, categoryColour(n));
    }
}

void paintConvergence(Canvas& canvas, const Box& room, const study::Ensemble& ensemble) {
    constexpr std::size_t kMostPoints = 200;
    const std::vector<std::string> names{"mean", "95th percentile", "one run"};
    std::vector<Point> runs;
    Box values;
    for (const study::RunResult& run : ensemble.runs)
        values.extend(runs.emplace_back(runs.size() + 1, run.time.value_or(0)));
    const Graph graph{frameIn(room, 140, widthOfKey(canvas, names, room)), padded(values)};
    graph.paint(canvas, 1, {"Runs", "RSET (s)"});
    paintKeyBeside(canvas, names, graph.frame, room);
    std::vector<Disc> dots;
    dots.reserve(runs.size());
    for (const Point& run : runs)
        dots.push_back({graph.at(run.x(), run.y()).cast<float>(), 6, categoryColour(2)});
    canvas.fillDiscs(dots, 1, categoryColour(2));
    Polyline mean;
    Polyline percentile;
    for (const auto& [count, times] : evidence::convergenceOf(ensemble, kMostPoints)) {
        mean.push_back(graph.at(static_cast<double>(count), times.mean.mean));
        percentile.push_back(graph.at(static_cast<double>(count), times.percentile95));
    }
    canvas.stroke({percentile}, 4, categoryColour(1));
    canvas.stroke({mean}, 4, categoryColour(0));
}

void paintClearings(Canvas& canvas, const Box& room, const study::Study& study,
                    const std::vector<std::size_t>& layouts) {
    constexpr double kLineHeight = 40;
    const std::vector<std::string> storeys = storeyNamesOf(study.design);
    std::vector<std::string> names;
    std::vector<std::vector<study::Clearing>> clearings;
    double latest = 1;
    for (const std::size_t i : layouts) {
        names.push_back(study.design.layouts[i].name);
        clearings.push_back(clearingsOf(study.design.layouts[i].scenario, study.ensembles[i]));
        for (const study::Clearing& own : clearings.back())
            latest = std::max(latest, own.times ? own.times->greatest : 0);
    }
    const double longest = 0.2 * room.sizes().x();
    double left = 100;
    for (const std::string& name : storeys)
        left = std::max(left, canvas.sizeOf(canvas.shortened(name, longest, kEntry), kEntry).x());
    const auto rows = static_cast<double>(storeys.size());
    const Graph graph{frameIn(room, left + 40, widthOfKey(canvas, names, room)),
                      {Point(0, -0.5), Point(topOfScale(1.02 * latest), rows - 0.5)}};
    graph.paint(canvas, 0, {"Time until its own people have left it (s)", ""});
    paintKeyBeside(canvas, names, graph.frame, room);
    const auto every = static_cast<std::size_t>(std::ceil(kLineHeight * rows / graph.frame.sizes().y()));
    for (std::size_t row = 0; row < storeys.size(); row += every)
        canvas.write(canvas.shortened(storeys[row], longest, kEntry),
                     graph.at(0, static_cast<double>(row)) - Point(16, 0), {1, 0.5}, kEntry);
    for (std::size_t n = 0; n < layouts.size(); ++n) {
        std::optional<Point> previous;
        for (const study::Clearing& own : clearings[n]) {
            const auto row = static_cast<double>(std::ranges::find(storeys, own.level) - storeys.begin());
            if (!own.times || row == rows) {
                previous.reset();
                continue;
            }
            const Point here = graph.at(own.times->mean.mean, row);
            if (const auto from = std::exchange(previous, here))
                canvas.stroke({{*from, here}}, 3, categoryColour(n));
            canvas.stroke({{graph.at(own.times->least, row), graph.at(own.times->greatest, row)}}, 2.5,
                          withOpacity(categoryColour(n), 0.6));
            canvas.fillDiscs({{here.cast<float>(), every > 1 ? 5.0F : 9.0F, categoryColour(n)}}, 1,
                             categoryColour(n));
        }
    }
}

}  // namespace throng::render
