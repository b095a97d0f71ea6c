#include "ui/render/axes.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "analysis/measures/curves.hpp"

namespace throng::render {
namespace {

using detail::roundStep;

constexpr double kRule = 2;
constexpr double kTick = 10;
constexpr double kGap = 8;
constexpr TextStyle kCaption{.size = 30};
constexpr TextStyle kUprightCaption{.size = 30, .upright = true};

TextStyle tickText(const Canvas& canvas) {
    return {.size = 28, .colour = canvas.palette().faintInk};
}

double widestOf(Canvas& canvas, const std::vector<Tick>& ticks, const TextStyle& style) {
    double widest = 0;
    for (const Tick& tick : ticks) widest = std::max(widest, canvas.sizeOf(tick.label, style).x());
    return widest;
}

}  // namespace

std::vector<Tick> ticksBetween(double low, double high, double step) {
    const int decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(step) - 1e-9)));
    std::vector<Tick> ticks;
    for (auto i = std::llround(std::ceil(low / step - 1e-9)); static_cast<double>(i) <= high / step + 1e-9;
         ++i) {
        const double value = static_cast<double>(i) * step;
        ticks.push_back({value, std::format("{:.{}f}", value, decimals)});
    }
    return ticks;
}

std::vector<Tick> levelsOf(const ColourScale& scale) {
    std::vector<Tick> named;
    for (const std::string& name : scale.classes) {
        const double share =
            (static_cast<double>(named.size()) + 0.5) / static_cast<double>(scale.classes.size());
        named.push_back({std::lerp(scale.low, scale.high, share), name});
    }
    if (!named.empty()) return named;
    return ticksBetween(scale.low, scale.high, roundStep((scale.high - scale.low) / 8));
}

void paintAxes(Canvas& canvas, const Box& frame, const Box& values, const Point& steps,
               const AxisCaptions& captions) {
    const auto placeOf = [&](double value, int axis) {
        Point at = frame.min();
        at[axis] += std::round(frame.sizes()[axis] * (value - values.min()[axis]) / values.sizes()[axis]);
        return at;
    };
    Mesh rules;
    rules.addFrame(frame, kRule);
    for (const Tick& tick : ticksBetween(values.min().x(), values.max().x(), steps.x())) {
        const Point at = placeOf(tick.value, 0);
        rules.addLine({at, at - Point(0, kTick)}, kRule);
        canvas.write(tick.label, at - Point(0, kTick + kGap), {0.5, 1}, tickText(canvas));
    }
    const std::vector<Tick> side =
        steps.y() > 0 ? ticksBetween(values.min().y(), values.max().y(), steps.y()) : std::vector<Tick>();
    // Map coordinates are too wide for the margin, and are turned to run along the axis.
    TextStyle sideText = tickText(canvas);
    sideText.upright = widestOf(canvas, side, sideText) > std::min(100.0, frame.min().x() - 24);
    for (const Tick& tick : side) {
        const Point at = placeOf(tick.value, 1);
        rules.addLine({at, at - Point(kTick, 0)}, kRule);
        canvas.write(tick.label, at - Point(kTick + kGap, 0), {1, 0.5}, sideText);
    }
    canvas.fill(rules, canvas.palette().faintInk);
    canvas.write(captions.x, {frame.center().x(), frame.min().y() - 58}, {0.5, 1}, kCaption);
    canvas.write(captions.y, {frame.min().x() - widestOf(canvas, side, sideText) - 30, frame.center().y()},
                 {1, 0.5}, kUprightCaption);
}

void paintAxes(Canvas& canvas, const Viewport& view, const AxisCaptions& captions) {
    const Box shown = view.metres();
    const double longest = std::max(shown.min().cwiseAbs().maxCoeff(), shown.max().cwiseAbs().maxCoeff());
    const double labelWidth = 16 * std::max(1.0, std::ceil(std::log10(longest)));
    const double step = roundStep(std::max(110.0, labelWidth + 70) / view.scale);
    paintAxes(canvas, view.frame, shown, {step, step}, captions);
}

void paintColourBar(Canvas& canvas, const Box& bar, const ColourScale& scale) {
    std::vector<Colour> colours = coloursOf(scale.map);
    if (!scale.classes.empty()) {
        colours.clear();
        for (const Tick& tick : levelsOf(scale))
            colours.push_back(coloursOf(scale.map)[scale.shadeOf(tick.value)]);
    }
    canvas.fillBar(bar, colours);
    const auto addPoint = [&](double y, double height, Colour colour) {
        Mesh tip;
        tip.addTriangle({bar.min().x(), y}, {bar.max().x(), y}, {bar.center().x(), y + height});
        canvas.fill(tip, colour);
        canvas.stroke({{{bar.min().x(), y}, {bar.center().x(), y + height}, {bar.max().x(), y}}}, kRule,
                      canvas.palette().faintInk);
    };
    if (scale.valuesAbove) addPoint(bar.max().y(), 24, colours.back());
    if (scale.valuesBelow) addPoint(bar.min().y(), -24, colours.front());

    Mesh rules;
    rules.addFrame(bar, kRule);
    const std::vector<Tick> ticks = levelsOf(scale);
    const std::size_t stride =
        scale.classes.empty() && bar.sizes().y() < 40.0 * static_cast<double>(ticks.size()) ? 2 : 1;
    for (std::size_t i = 0; i < ticks.size(); i += stride) {
        const double share = (ticks[i].value - scale.low) / (scale.high - scale.low);
        const Point at(bar.max().x(), std::round(bar.min().y() + bar.sizes().y() * share));
        rules.addLine({at, at + Point(kTick, 0)}, kRule);
        canvas.write(ticks[i].label, at + Point(kTick + kGap, 0), {0, 0.5}, tickText(canvas));
    }
    canvas.fill(rules, canvas.palette().faintInk);
    TextStyle caption = kUprightCaption;
    const double room = bar.sizes().y() + 50;
    if (canvas.sizeOf(scale.label, caption).y() > room) caption.size = 24;
    const Point at(bar.max().x() + widestOf(canvas, ticks, tickText(canvas)) + 36, bar.center().y());
    canvas.write(canvas.shortened(scale.label, room, caption), at, {0, 0.5}, caption);
    const TextStyle small{.size = 24, .colour = canvas.palette().faintInk, .upright = true};
    canvas.write(canvas.shortened(scale.method, room, small), at + Point(38, 0), {0, 0.5}, small);
}

}  // namespace throng::render
