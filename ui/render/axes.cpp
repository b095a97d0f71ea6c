#include "ui/render/axes.hpp"

#include <algorithm>
#include <cmath>
#include <format>

namespace throng::render {
namespace {

constexpr double kRule = 2;
constexpr double kTick = 10;
constexpr double kGap = 8;
constexpr TextStyle kTickText{.size = 28, .colour = kFaintInk};
constexpr TextStyle kCaption{.size = 30};
constexpr TextStyle kUprightCaption{.size = 30, .upright = true};

}  // namespace

double roundStep(double rough) {
    const double power = std::pow(10.0, std::floor(std::log10(rough)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (factor * power >= rough * (1 - 1e-9)) return factor * power;
    }
    return 10 * power;
}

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

void paintAxes(Canvas& canvas, const Viewport& view) {
    const Box shown = view.metres();
    const double longest = std::max(shown.min().cwiseAbs().maxCoeff(), shown.max().cwiseAbs().maxCoeff());
    const double labelWidth = canvas.sizeOf(std::format("{:.0f}", longest), kTickText).x();
    const double step = roundStep(std::max(110.0, labelWidth + 60) / view.scale);
    // Map coordinates are too wide for the margin, and are turned to run along the axis.
    TextStyle sideText = kTickText;
    sideText.upright = labelWidth > 75;

    Mesh rules;
    rules.addFrame(view.pixels, kRule);
    for (const Tick& tick : ticksBetween(shown.min().x(), shown.max().x(), step)) {
        const Point at(std::round(view.toPixels(Point(tick.value, 0)).x()), view.pixels.min().y());
        rules.addLine({at, at - Point(0, kTick)}, kRule);
        canvas.write(tick.label, at - Point(0, kTick + kGap), {0.5, 1}, kTickText);
    }
    double widest = 0;
    for (const Tick& tick : ticksBetween(shown.min().y(), shown.max().y(), step)) {
        const Point at(view.pixels.min().x(), std::round(view.toPixels(Point(0, tick.value)).y()));
        rules.addLine({at, at - Point(kTick, 0)}, kRule);
        canvas.write(tick.label, at - Point(kTick + kGap, 0), {1, 0.5}, sideText);
        widest = std::max(widest, canvas.sizeOf(tick.label, sideText).x());
    }
    canvas.fill(rules, kFaintInk);
    canvas.write("x (m)", {view.pixels.center().x(), view.pixels.min().y() - 58}, {0.5, 1}, kCaption);
    canvas.write("y (m)", {view.pixels.min().x() - widest - 32, view.pixels.center().y()}, {1, 0.5},
                 kUprightCaption);
}

void paintColourBar(Canvas& canvas, const Box& bar, const std::vector<Colour>& colours, double top,
                    const std::string& label) {
    Box rest = bar;
    for (const Colour colour : colours) {
        canvas.fill(rest, colour);
        rest.min().y() += bar.sizes().y() / static_cast<double>(colours.size());
    }
    Mesh rules;
    rules.addFrame(bar, kRule);
    double widest = 0;
    for (const Tick& tick : ticksBetween(0, top, roundStep(top / 8))) {
        const Point at(bar.max().x(), std::round(bar.min().y() + bar.sizes().y() * tick.value / top));
        rules.addLine({at, at + Point(kTick, 0)}, kRule);
        canvas.write(tick.label, at + Point(kTick + kGap, 0), {0, 0.5}, kTickText);
        widest = std::max(widest, canvas.sizeOf(tick.label, kTickText).x());
    }
    canvas.fill(rules, kFaintInk);
    canvas.write(label, {bar.max().x() + widest + 36, bar.center().y()}, {0, 0.5}, kUprightCaption);
}

}  // namespace throng::render
