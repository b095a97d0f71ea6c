#include "ui/render/figure_painter.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "ui/render/plan_layers.hpp"

namespace throng::render {
namespace {

constexpr int kPageWidth = 2000;
constexpr double kLeft = 160;
constexpr double kRight = 250;
constexpr double kAbove = 160;
constexpr double kBelow = 240;
constexpr double kPageMargin = 40;

/// A round number at or a little above the greatest value, so that no cell is off the scale.
double topOfScale(const Field& field) {
    const double greatest = field.values.size() > 0 ? field.values.maxCoeff() : 0;
    if (greatest <= 0) return 1;
    const double step = roundStep(greatest / 16);
    return std::ceil(greatest / step - 1e-9) * step;
}

void paintHeadings(Canvas& canvas, const FieldFigure& figure, const PageLayout& page) {
    const double width = kPageWidth - kLeft - kPageMargin;
    const TextStyle titleStyle{.size = 46, .bold = true};
    std::string title = figure.title;
    if (figure.scenarioName.empty()) {
        title[0] = static_cast<char>(std::toupper(title[0]));
    } else {
        title = ": " + title;
        title =
            canvas.shortened(figure.scenarioName, width - canvas.sizeOf(title, titleStyle).x(), titleStyle) +
            title;
    }
    canvas.write(title, {kLeft, page.size.y() - 58}, {0, 0.5}, titleStyle);
    canvas.write(figure.subtitle, {kLeft, page.size.y() - 116}, {0, 0.5},
                 {.size = 32, .colour = figure.incomplete ? kAlarm : kInk, .bold = figure.incomplete});
    canvas.write(figure.footnote, {kLeft, kPageMargin}, {0, 0.5}, {.size = 26, .colour = kFaintInk});
}

void paintKey(Canvas& canvas, const FieldFigure& figure) {
    Point at(kLeft, kPageMargin + 56);
    const auto caption = [&](const std::string& text) {
        const TextStyle style{.size = 28};
        canvas.write(text, at + Point(58, 0), {0, 0.5}, style);
        at.x() += 58 + canvas.sizeOf(text, style).x() + 50;
    };
    const auto swatch = [&](Colour colour, double height, const std::string& text) {
        canvas.fill(Box(at - Point(0, height / 2), at + Point(44, height / 2)), colour);
        caption(text);
    };
    swatch(kInk, 4, "Wall");
    swatch(kExitGreen, 10, "Exit");
    swatch(kUnvisited, 28, "Not visited");
    if ((figure.fields->samples.values > 0 && !figure.heat->hasData).any())
        swatch(kNoValue, 28, figure.noValue);
    if (figure.arrows) {
        Mesh face;
        Mesh outline;
        addArrow({at + Point(2, 0), at + Point(42, 0)}, face, outline);
        canvas.fill(outline, kInk);
        canvas.fill(face, kPaper);
        caption("Mean heading; shorter where headings differ");
    }
}

}  // namespace

PageLayout layOut(const FieldFigure& figure) {
    constexpr double kPadding = 66;  // between floor and frame, for the exits' labels
    constexpr double kLowest = 440;
    constexpr double kTallest = 1700;
    const Box floor = bounds(figure.floor);
    const double width = kPageWidth - kLeft - kRight;
    const double scale =
        (Point(width, kTallest) - Point::Constant(2 * kPadding)).cwiseQuotient(floor.sizes()).minCoeff();
    const double height = std::max(kLowest, std::round(floor.sizes().y() * scale + 2 * kPadding));
    const Box frame(Point(kLeft, kBelow), Point(kLeft + width, kBelow + height));
    return {.size = {kPageWidth, static_cast<int>(kBelow + height + kAbove)},
            .plan = {frame, floor.center(), scale},
            .colourBar = {frame.corner(Box::BottomRight) + Point(36, 0), frame.max() + Point(72, 0)}};
}

void paintFigure(Canvas& canvas, const FieldFigure& figure, const PageLayout& page) {
    const std::vector<Colour> colours = coloursOf(figure.colours);
    const double top = topOfScale(*figure.heat);
    paintHeat(canvas, page.plan, figure, colours, top);
    paintWalls(canvas, page.plan, figure.floor);
    if (figure.arrows) paintArrows(canvas, page.plan, *figure.fields);
    paintMarks(canvas, page.plan, figure);
    paintAxes(canvas, page.plan);
    paintColourBar(canvas, page.colourBar, colours, top, figure.heatLabel);
    paintHeadings(canvas, figure, page);
    paintKey(canvas, figure);
}

}  // namespace throng::render
