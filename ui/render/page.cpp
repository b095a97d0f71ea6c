#include "ui/render/page.hpp"

#include "core/scenario/catalogue.hpp"

#include <algorithm>

#include <cmath>
#include <format>

#include "analysis/measures/evacuation.hpp"
#include "core/phrase.hpp"
#include "core/scenario/names.hpp"
#include "ui/render/panel_grid.hpp"

namespace throng::render {
namespace {

constexpr int kPageWidth = 2000;
constexpr double kLeft = 160;
constexpr double kAbove = 160;
constexpr double kBelow = 240;
constexpr double kPageMargin = 40;
constexpr double kPadding = 66;  // between floor and frame, for the exits' labels

int heightFor(const Box& shown, double padding) {
    constexpr double kLowest = 440;
    constexpr double kTallest = 1700;
    const Box room(Point::Zero(), Point(kPageWidth - kLeft - kLegendWidth, kTallest));
    const double scale = Viewport::fitting(room, shown, padding).scale;
    return static_cast<int>(kBelow + kAbove +
                            std::max(kLowest, std::round(shown.sizes().y() * scale + 2 * padding)));
}

/// The rows of panels take the height that they need of an upright sheet of A4, or of the page that is asked
/// for.
Page withPanels(Page page, const Figure& figure, bool fixedSize) {
    constexpr double kTallestPage = 2800;
    constexpr double kLowestFrame = 440;
    Box shown;
    for (const Figure::Panel& panel : figure.panels) shown.extend(panel.plan->extent);
    Box& frame = page.layout.plan.frame;
    if (!fixedSize) frame.max().y() = kTallestPage - kAbove;
    page.layout.panels =
        panelsIn(frame, figure.panels.size(), figure.spec.shown.value_or(shown), !figure.spec.shown);
    page.layout.captions = {};
    const Box& last = page.layout.panels.back().frame;
    const double top = last.max().y() + headingSizeFor(last.sizes().x()) + 18;
    if (!fixedSize) {
        frame.max().y() = std::max(kBelow + kLowestFrame, std::round(top));
        page.pixels.y() = static_cast<int>(frame.max().y() + kAbove);
    }
    return page;
}

double scaleFor(const Eigen::Vector2i& pixels) {
    const Point least(1700, 1300);  // points that the text and legends need
    return std::min(pixels.cast<double>().cwiseQuotient(least).minCoeff(), 1.0 * pixels.x() / kPageWidth);
}

std::string topicOf(const Figure& figure) {
    if (!figure.hasHeat()) return figure.moment ? "people" : "plan";
    const FieldStyle& style = *figure.field->style;
    if (style.field == &Fields::lastOccupied && !figure.record->scenario.smoke.empty())
        return std::string(style.title) + " (RSET)";
    const bool partial =
        style.field == &Fields::timeToExit && figure.record->outcome.status != Status::Complete;
    return std::string(style.title) + (partial ? " of those who left" : "");
}

std::string titleOf(Canvas& canvas, const PageText& text, double width, const TextStyle& style) {
    if (text.name.empty()) return detail::capitalised(text.topic);
    const std::string topic = canvas.shortened(": " + text.topic, width - 60, style);
    return canvas.shortened(text.name, width - canvas.sizeOf(topic, style).x(), style) + topic;
}

std::string footnoteOf(const Figure& figure) {
    const RunRecord& record = *figure.record;
    std::string means;
    if (figure.hasHeat() || figure.hasArrows() || (figure.field && !figure.field->streamlines.empty())) {
        const Fields& fields = *figure.field->fields;
        means = std::format("Means from {:.6g} to {:.6g} s over {} m cells. ", fields.from, fields.to,
                            fields.grid.cellSize);
        const std::string_view name = figure.hasHeat() ? figure.field->style->name : "";
        if (name == "margin")
            means = std::format("RSET of those inside from {:.6g} to {:.6g} s, over {} m cells. ",
                                fields.from, fields.to, fields.grid.cellSize);
        if (name == "aset")
            means =
                std::format("Limits: {}. Cells of {} m. ", figure.field->heat().method, fields.grid.cellSize);
    }
    if (record.source) return means + std::format("Throng {}, from {}.", record.version, record.source->file);
    return means + std::format("Throng {}, model {}, seed {}{}.", record.version,
                               detail::describeModel(record.scenario.model), record.scenario.seed,
                               record.player ? ", with a player" : "");
}

}  // namespace

void checkImageSize(const Eigen::Vector2i& pixels) {
    if (pixels.minCoeff() < 200 || pixels.maxCoeff() > 10'000) {
        throw detail::errorAt(
            Setting::ImageSize,
            std::format("{}x{} is outside the allowed range of 200 to 10000 pixels each way", pixels.x(),
                        pixels.y()));
    }
}

Page layOutPage(const Figure& figure, const std::optional<Eigen::Vector2i>& pixels) {
    const Box shown = figure.spec.shown.value_or(figure.plan->extent);
    const double padding = figure.spec.shown ? 0 : kPadding;
    Page page{.pixels = pixels.value_or(Eigen::Vector2i(kPageWidth, heightFor(shown, padding)))};
    if (pixels) page.scale = scaleFor(*pixels);
    const Point size = page.size();
    const Box frame(Point(kLeft, kBelow), size - Point(kLegendWidth, kAbove));
    page.layout = {.plan = Viewport::fitting(frame, shown, padding),
                   .key = {kLeft, kPageMargin + 56},
                   .right = size.x() - 10,
                   .captions = {"x (m)", "y (m)"}};
    return figure.panels.empty() ? page : withPanels(page, figure, pixels.has_value());
}

Page layOutPerspective(const std::optional<Eigen::Vector2i>& pixels) {
    constexpr int kHeight = 1600;
    Page page{.pixels = pixels.value_or(Eigen::Vector2i(kPageWidth, kHeight))};
    page.scale = scaleFor(page.pixels);
    page.layout = {.plan = {Box(Point(kPageMargin, 140), page.size() - Point(kLegendWidth, kAbove))},
                   .key = {kLeft, kPageMargin + 56},
                   .right = page.size().x() - 10};
    return page;
}

std::string storeyInTitle(const Figure& figure) {
    return figure.plan && figure.panels.empty() && !figure.plan->level.empty()
               ? " (" + figure.plan->level + ")"
               : "";
}

PageText textOf(const Figure& figure) {
    const RunRecord& record = *figure.record;
    return {record.scenario.name, topicOf(figure) + storeyInTitle(figure), describeOutcome(record),
            record.outcome.status != Status::Complete, footnoteOf(figure)};
}

void paintText(Canvas& canvas, const Point& size, const PageText& text) {
    const double width = size.x() - kLeft - kPageMargin;
    const TextStyle title{.size = 46, .bold = true};
    const TextStyle outcome{.size = 32, .colour = text.alarming ? kAlarm : kBlack, .bold = text.alarming};
    canvas.write(titleOf(canvas, text, width, title), {kLeft, size.y() - 58}, {0, 0.5}, title);
    canvas.write(canvas.shortened(text.outcome, width, outcome), {kLeft, size.y() - 116}, {0, 0.5}, outcome);
    const TextStyle footnote{.size = 26, .colour = canvas.palette().faintInk};
    canvas.write(canvas.shortened(text.footnote, width, footnote), {kLeft, kPageMargin}, {0, 0.5}, footnote);
}

void paintCaptions(Canvas& canvas, const Figure& figure, const Page& page, const PageText& text) {
    const Point size = page.size();
    paintText(canvas, size, text);
    if (figure.moment) {
        canvas.write(
            std::format("{} {} at {:.1f} s", figure.moment->ids.size(),
                        figure.plan->level.empty() ? "inside" : "in the building", figure.moment->time),
            {page.layout.plan.frame.max().x(), size.y() - 116}, {1, 0.5}, {.size = 32, .bold = true});
    }
}

void paintPage(Canvas& canvas, FigurePainter& painter, const Figure& figure, const Page& page,
               const PageText& text) {
    painter.paint(canvas, figure, page.layout);
    paintCaptions(canvas, figure, page, text);
}

}  // namespace throng::render
