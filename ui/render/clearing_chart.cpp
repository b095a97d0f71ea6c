#include "ui/render/clearing_chart.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <map>

#include "analysis/measures/curves.hpp"
#include "analysis/measures/evacuation.hpp"
#include "core/scenario/catalogue.hpp"
#include "core/scenario/levels.hpp"
#include "ui/render/graph.hpp"

namespace throng::render {
namespace {

std::size_t mostOn(const StoreyMeasure& storey) {
    return std::max<std::size_t>(storey.peopleAtStart,
                                 storey.people.empty() ? 0 : std::ranges::max(storey.people));
}

/// In steps, one for each point of the canvas at most.
void addBand(const Graph& graph, double row, const StoreyMeasure& storey, double interval, Mesh& mesh) {
    const auto most = static_cast<double>(mostOn(storey));
    const auto timeOf = [&](std::size_t frame) {
        return std::min(graph.values.max().x(), interval * static_cast<double>(frame));
    };
    const std::size_t stride =
        1 + storey.people.size() / static_cast<std::size_t>(1 + graph.frame.sizes().x());
    for (std::size_t from = 0, to = 0; from < storey.people.size(); from = to) {
        while (to < storey.people.size() && storey.people[to] == storey.people[from]) to += stride;
        if (storey.people[from] > 0)
            mesh.addBox({graph.at(timeOf(from), row + 0.1),
                         graph.at(timeOf(to), row + 0.1 + 0.8 * storey.people[from] / most)});
    }
}

std::string verdictOn(const StoreyMeasure& storey) {
    if (mostOn(storey) == 0) return "nobody";
    if (storey.cleared) return std::format("{:.1f} s", *storey.cleared);
    return storey.people.empty() ? "not cleared" : std::format("{} left", storey.people.back());
}

/// By the name of each level that people start on, when the last of them was out or in a refuge; infinite if
/// never.
std::map<std::string, double> safeTimesOf(const RunRecord& record) {
    std::vector<double> times(record.people.size(), HUGE_VAL);
    for (const Sheltered& one : record.outcome.sheltered) times.at(one.person) = one.time;
    std::vector<double> lastOfCrowds(record.scenario.crowds.size(), -1);
    for (std::size_t id = 0; id < times.size(); ++id) {
        const Person& person = record.people[id];
        double& last = lastOfCrowds.at(person.crowd);
        last = std::max(last, person.departure ? person.departure->time : times[id]);
    }
    std::map<std::string, double> levels;
    for (std::size_t i = 0; i < lastOfCrowds.size(); ++i) {
        if (lastOfCrowds[i] < 0) continue;
        double& last = levels[detail::levelName(
            record.scenario, detail::levelIndex(record.scenario, record.scenario.crowds[i]))];
        last = std::max(last, lastOfCrowds[i]);
    }
    return levels;
}

std::string safeTextOf(double time) {
    return std::isfinite(time) ? std::format("{:.1f} s", time) : "never";
}

/// A thin line on from each band, to a dot.
void paintWaysOut(Canvas& canvas, const Graph& graph, const std::vector<StoreyMeasure>& storeys,
                  const std::map<std::string, double>& safe) {
    std::vector<Polyline> lines;
    std::vector<Disc> dots;
    for (std::size_t i = 0; i < storeys.size(); ++i) {
        const auto found = safe.find(storeys[i].name);
        const auto& cleared = storeys[i].cleared;
        if (found == safe.end() || !cleared) continue;
        const double row = static_cast<double>(i) + 0.5;
        lines.push_back(
            {graph.at(*cleared, row), graph.at(std::min(found->second, graph.values.max().x()), row)});
        if (std::isfinite(found->second))
            dots.push_back({lines.back().back().cast<float>(), 7, canvas.palette().faintInk});
    }
    canvas.stroke(lines, 2, withOpacity(canvas.palette().faintInk, 0.6));
    canvas.fillDiscs(dots, 0, kWhite);
}

}  // namespace

Plot paintClearing(Canvas& canvas, const Box& room, const RunRecord& record, const Measures& measures) {
    const std::vector<StoreyMeasure>& storeys = measures.storeys;
    const auto rows = static_cast<double>(storeys.size());
    const double pitch = (room.sizes().y() - 170) / rows;
    TextStyle text{.size = static_cast<int>(std::clamp(pitch - 4, 16.0, 28.0))};
    const double longest = 0.25 * room.sizes().x();
    double widest = 60;
    for (const StoreyMeasure& storey : storeys)
        widest = std::max(widest, canvas.sizeOf(canvas.shortened(storey.name, longest, text), text).x());
    const double end = std::max(1.0, detail::endOf(record));
    Graph graph{frameIn(room, widest + 20, 440), {Point::Zero(), Point(1.02 * end, rows)}};
    graph.frame.max().y() -= 40;
    graph.paint(canvas, 0, {"Time (s)", ""});
    const std::map<std::string, double> safe = safeTimesOf(record);
    paintWaysOut(canvas, graph, storeys, safe);
    const double right = room.max().x() - 150;
    canvas.write("Last out", {room.max().x(), graph.frame.max().y() + 8}, {1, 0}, {.size = 28, .bold = true});
    canvas.write("People", {right - 170, graph.frame.max().y() + 8}, {1, 0}, {.size = 28, .bold = true});
    canvas.write("Cleared", {right, graph.frame.max().y() + 8}, {1, 0}, {.size = 28, .bold = true});

    Mesh cleared;
    Mesh uncleared;
    Mesh ends;
    const auto stride = static_cast<std::size_t>(std::ceil(text.size / std::max(0.01, pitch)));
    for (std::size_t i = 0; i < storeys.size(); ++i) {
        const StoreyMeasure& storey = storeys[i];
        const auto row = static_cast<double>(i);
        const bool fails = !storey.cleared && mostOn(storey) > 0;
        const double until = storey.cleared.value_or(end);
        Mesh& band = fails ? uncleared : cleared;
        addBand(graph, row, storey, record.frameInterval, band);
        if (mostOn(storey) > 0) band.addLine({graph.at(0, row + 0.1), graph.at(until, row + 0.1)}, 2);
        if (mostOn(storey) > 0 && !fails)
            ends.addLine({graph.at(until, row + 0.08), graph.at(until, row + 0.92)}, 4);
        if (i % stride != 0) continue;
        const Point middle = graph.at(0, row + 0.5);
        text.colour = fails ? kAlarm : canvas.palette().ink;
        canvas.write(canvas.shortened(storey.name, longest, text), middle - Point(14, 0), {1, 0.5}, text);
        canvas.write(std::to_string(mostOn(storey)), {right - 170, middle.y()}, {1, 0.5}, text);
        canvas.write(verdictOn(storey), {right, middle.y()}, {1, 0.5}, text);
        if (const auto found = safe.find(storey.name); found != safe.end())
            canvas.write(safeTextOf(found->second), {room.max().x(), middle.y()}, {1, 0.5}, text);
    }
    canvas.fill(cleared, categoryColour(0));
    canvas.fill(uncleared, kAlarm);
    canvas.fill(ends, canvas.palette().ink);
    return {graph.frame, graph.values.max().x()};
}

void writeClearing(std::ostream& out, ImageFormat format, const RunRecord& record, const Measures& measures,
                   const std::optional<Eigen::Vector2i>& pixels) {
    const auto rows = static_cast<int>(measures.storeys.size());
    const int height = 410 + std::min({110 * rows, std::max(800, 34 * rows), 2400});
    const Eigen::Vector2i whole = pixels.value_or(Eigen::Vector2i(2000, height));
    const double scale = std::min(whole.x() / 2000.0, whole.y() / (410.0 + std::clamp(20 * rows, 110, 2400)));
    const Point size = whole.cast<double>() / scale;
    Sheet sheet(out, format, whole, scale);
    paintText(
        sheet, size,
        {record.scenario.name, "when each level clears", describeOutcome(record),
         record.outcome.status != Status::Complete,
         std::format(
             "Band: a level's own people still on it. Dot: all are out or in a refuge. Throng {}, {}.",
             record.version,
             record.source ? "from " + record.source->file
                           : std::format("model {}, seed {}", detail::describeModel(record.scenario.model),
                                         record.scenario.seed))});
    paintClearing(sheet, {Point(60, 80), size - Point(50, 160)}, record, measures);
    sheet.finish();
}

}  // namespace throng::render
