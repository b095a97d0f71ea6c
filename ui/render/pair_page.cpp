#include "ui/render/pair_page.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "analysis/measures/curves.hpp"
#include "core/scenario/names.hpp"
#include "ui/render/legend.hpp"

namespace throng::render {
namespace {

constexpr double kPairMargin = 40;
constexpr double kTitleBand = 96;
constexpr double kFootBand = 176;  // two footnotes, and two rows of symbols
constexpr double kHeadingBand = 92;
constexpr double kScaleBand = 124;
constexpr double kGutter = 28;

std::size_t scalesOf(const PairFigure& pair) {
    const Figure& first = pair.figures.front();
    return (first.hasHeat() ? 1 : 0) + (first.moment ? 1 : 0) + (pair.figures.size() - 2);
}

struct Arrangement {
    std::size_t columns = 1;
    std::size_t rows = 1;
    bool hasSpareCell = false;  ///< which takes the scales; else they stand in a band below
    double besidesFrames = 0;   ///< of the page's height
    Point frame = Point::Zero();
    double scale = 0;
};

Arrangement arrangementOf(const PairFigure& pair, std::size_t columns, const Subject& subject,
                          const Point& size) {
    const std::size_t count = pair.figures.size();
    Arrangement made{columns, (count + columns - 1) / columns, count % columns != 0};
    const Point places(static_cast<double>(columns), static_cast<double>(made.rows));
    made.besidesFrames = kTitleBand + kFootBand + places.y() * (kHeadingBand + kGutter) +
                         (made.hasSpareCell || scalesOf(pair) == 0 ? 0 : kScaleBand);
    const Point room(size.x() - 2 * kPairMargin - (places.x() - 1) * kGutter, size.y() - made.besidesFrames);
    made.frame = room.cwiseQuotient(places).cwiseMax(20).array().floor();
    made.scale =
        (made.frame - 2 * subject.padding).cwiseMax(made.frame / 2).cwiseQuotient(subject.sizes).minCoeff();
    if (made.hasSpareCell && made.frame.y() + kHeadingBand < 3 * kScaleBand) made.scale = 0;
    return made;
}

std::vector<Box> scalesIn(const Box& room, std::size_t count, bool stacked) {
    constexpr double kLongest = 800;
    constexpr double kApart = 70;
    const auto number = static_cast<double>(count);
    const double length = std::min(
        kLongest, stacked ? room.sizes().x() - kApart : (room.sizes().x() - kApart * (number - 1)) / number);
    const Point step = stacked ? Point(0, -std::min(1.3 * kScaleBand, room.sizes().y() / number))
                               : Point((room.sizes().x() - length) / std::max(1.0, number - 1), 0);
    const Point first =
        stacked ? room.center() - Point(length, kScaleBand) / 2 - step * (number - 1) / 2 : room.min();
    std::vector<Box> boxes;
    for (std::size_t i = 0; i < count; ++i) {
        const Point corner = (first + static_cast<double>(i) * step).array().round();
        boxes.emplace_back(corner, corner + Point(length, kScaleBand));
    }
    return boxes;
}

/// In a smaller size where that makes it fit, and cut short where it does not.
void writeWithin(Canvas& canvas, const std::string& text, const Point& left, double width, TextStyle style) {
    const int least = style.size * 3 / 4;
    while (style.size > least && canvas.sizeOf(text, style).x() > width) style.size -= 2;
    canvas.write(canvas.shortened(text, width, style), left, {0, 0.5}, style);
}

void paintLyingBar(Canvas& canvas, const Box& room, const ColourScale& scale) {
    constexpr double kTip = 20;
    const Box bar(room.min() + Point(kTip, 50), room.corner(Box::BottomRight) + Point(-kTip, 78));
    const std::vector<Tick> ticks = levelsOf(scale);
    std::vector<Colour> colours = coloursOf(scale.map);
    if (!scale.classes.empty()) {
        colours.clear();
        for (const Tick& tick : ticks) colours.push_back(coloursOf(scale.map)[scale.shadeOf(tick.value)]);
    }
    canvas.paste({static_cast<int>(colours.size()), 1, colours}, bar);
    const auto addTip = [&](double x, double length, Colour colour) {
        Mesh tip;
        tip.addTriangle({x, bar.min().y()}, {x + length, bar.center().y()}, {x, bar.max().y()});
        canvas.fill(tip, colour);
    };
    if (scale.valuesAbove) addTip(bar.max().x(), kTip, colours.back());
    if (scale.valuesBelow) addTip(bar.min().x(), -kTip, colours.front());
    const TextStyle faint{.size = 26, .colour = canvas.palette().faintInk};
    const double needed =
        (canvas.sizeOf(ticks.back().label, faint).x() + 24) * static_cast<double>(ticks.size());
    Mesh rules;
    rules.addFrame(bar, 2);
    for (std::size_t i = 0; i < ticks.size(); ++i) {
        const double share = (ticks[i].value - scale.low) / (scale.high - scale.low);
        const Point at(std::round(bar.min().x() + bar.sizes().x() * share), bar.min().y());
        rules.addLine({at, at - Point(0, 8)}, 2);
        if (needed <= bar.sizes().x() || i % 2 == (scale.low < 0 ? ticks.size() / 2 % 2 : 0))
            canvas.write(ticks[i].label, at - Point(0, 26), {0.5, 0.5}, faint);
    }
    canvas.fill(rules, canvas.palette().faintInk);
    writeWithin(canvas, scale.label, bar.corner(Box::TopLeft) + Point(0, 26), bar.sizes().x() + kTip,
                {.size = 28});
}

void paintLyingNames(Canvas& canvas, const Box& room, const CrowdKey& key) {
    const TextStyle style{.size = 24};
    const double left = room.min().x() + 20;
    canvas.write(key.title, {left, room.min().y() + 104}, {0, 0.5}, {.size = 28});
    Point at(left, room.min().y() + 64);
    for (std::size_t i = 0; i < key.names.size(); ++i) {
        const std::string name = canvas.shortened(key.names[i].name, room.sizes().x() / 2, style);
        const double width = 52 + canvas.sizeOf(name, style).x();
        if (at.x() + width > room.max().x() && at.y() > room.min().y() + 40) at = {left, at.y() - 36};
        const bool isLastRow = at.y() <= room.min().y() + 40;
        if (isLastRow && at.x() + width + (i + 1 < key.names.size() ? 140 : 0) > room.max().x()) {
            canvas.write(std::format("and {} more", key.names.size() - i), at, {0, 0.5}, style);
            return;
        }
        canvas.fillDiscs({{Point(at + Point(11, 0)).cast<float>(), 11, key.names[i].colour}}, 0, kWhite);
        canvas.write(name, at + Point(30, 0), {0, 0.5}, style);
        at.x() += width;
    }
}

void paintPairScales(Canvas& canvas, const PairFigure& pair, const std::vector<Box>& rooms) {
    auto room = rooms.begin();
    if (pair.figures[0].hasHeat()) {
        ColourScale scale = pair.figures[0].field->scale;
        scale.valuesAbove = scale.valuesAbove || pair.figures[1].field->scale.valuesAbove;
        scale.valuesBelow = scale.valuesBelow || pair.figures[1].field->scale.valuesBelow;
        paintLyingBar(canvas, *room++, scale);
    }
    if (pair.key.scale) paintLyingBar(canvas, *room, *pair.key.scale);
    if (!pair.key.names.empty()) paintLyingNames(canvas, *room, pair.key);
    if (pair.figures.size() < 3) return;
    const FieldDrawing& difference = *pair.figures.back().field;
    ColourScale scale = difference.scale;
    if (difference.style->live) scale.valuesAbove = scale.valuesBelow = true;  // or the tips would flicker
    paintLyingBar(canvas, rooms.back(), scale);
}

void paintPairHeading(Canvas& canvas, const Box& frame, const PairFigure::Heading& heading) {
    const Point corner = frame.corner(Box::TopLeft);
    const double width = frame.sizes().x();
    const TextStyle count{.size = 30};
    // The name keeps its size while the count changes.
    const double forCount =
        heading.count.empty() ? 0 : std::max(170.0, canvas.sizeOf(heading.count, count).x()) + 2 * kGutter;
    writeWithin(canvas, heading.name, corner + Point(0, 66), width - forCount, {.size = 34, .bold = true});
    canvas.write(heading.count, corner + Point(width - kGutter, 66), {1, 0.5}, count);
    writeWithin(canvas, heading.outcome, corner + Point(0, 24), width,
                {.size = 28, .colour = heading.alarming ? kAlarm : canvas.palette().ink});
    Mesh rim;
    rim.addFrame(frame, 2);
    canvas.fill(rim, canvas.palette().unvisited);
}

/// One key for the symbols of all the figures.
void paintPairKey(Canvas& canvas, const PairFigure& pair, const Point& size) {
    Figure all = pair.figures.front();
    for (const Figure& figure : pair.figures) {
        all.panels.push_back({figure.plan, figure.field});
        all.panels.insert(all.panels.end(), figure.panels.begin(), figure.panels.end());
        if (!figure.queues.empty()) all.queues = figure.queues;
        if (figure.smoke && (!all.smoke || all.smoke->unknown.empty())) all.smoke = figure.smoke;
    }
    paintKey(canvas, all, pair.key,
             {.key = {kPairMargin, 116}, .right = size.x() - kPairMargin, .panels = {Viewport()}});
}

}  // namespace

PairLayout layOutPair(const PairFigure& pair, const Subject& subject, const std::optional<Point>& size) {
    constexpr double kLowestPairFrame = 300;
    PairLayout layout{size.value_or(Point(2000, 2200))};
    Arrangement best;
    for (std::size_t columns = pair.figures.size(); columns > 0; --columns) {
        const Arrangement other = arrangementOf(pair, columns, subject, layout.size);
        if (other.scale > best.scale) best = other;
    }
    if (!size) {
        const double needed = std::ceil(best.scale * subject.sizes.y() + 2 * subject.padding.y());
        best.frame.y() = std::min(best.frame.y(), std::max(needed, kLowestPairFrame));
        layout.size.y() = best.besidesFrames + static_cast<double>(best.rows) * best.frame.y();
    }
    const auto frameAt = [&](std::size_t i) {
        const std::size_t row = i / best.columns;
        const Point corner(kPairMargin + static_cast<double>(i % best.columns) * (best.frame.x() + kGutter),
                           std::floor(layout.size.y()) - kTitleBand + kGutter -
                               static_cast<double>(row + 1) * (best.frame.y() + kHeadingBand + kGutter));
        return Box(corner, corner + best.frame);
    };
    for (std::size_t i = 0; i < pair.figures.size(); ++i) layout.frames.push_back(frameAt(i));
    Box room(Point(kPairMargin, kFootBand), Point(layout.size.x() - kPairMargin, kFootBand + kScaleBand));
    if (best.hasSpareCell) {
        room = frameAt(pair.figures.size());
        room.max().y() += std::clamp(3 * kScaleBand - best.frame.y(), 0.0, kHeadingBand);
    }
    layout.scales = scalesIn(room, scalesOf(pair), best.hasSpareCell);
    return layout;
}

void paintPairPage(Canvas& canvas, const PairFigure& pair, const PairLayout& layout,
                   const std::string& note) {
    const double width = layout.size.x() - 2 * kPairMargin;
    const Point title(kPairMargin, layout.size.y() - 52);
    writeWithin(canvas, detail::capitalised(pair.topic), title, width - 420, {.size = 46, .bold = true});
    const Figure& first = pair.figures.front();
    if (first.moment) {
        // Only a live field is that of the moment too.
        const char* lead = first.hasHeat() && !first.field->style->live ? "People at" : "At";
        canvas.write(std::format("{} {:.1f} s", lead, first.moment->time), title + Point(width, 0), {1, 0.5},
                     {.size = 40, .bold = true});
    }
    for (std::size_t i = 0; i < layout.frames.size(); ++i)
        paintPairHeading(canvas, layout.frames[i], pair.headings[i]);
    paintPairScales(canvas, pair, layout.scales);
    paintPairKey(canvas, pair, layout.size);
    const TextStyle footnote{.size = 26, .colour = canvas.palette().faintInk};
    const std::string kernel =
        first.hasHeat() && !first.field->scale.method.empty() ? " " + first.field->scale.method + "." : "";
    writeWithin(canvas, pair.method + kernel, {kPairMargin, 66}, width, footnote);
    writeWithin(canvas, pair.origin + (note.empty() ? "" : " " + note + "."), {kPairMargin, 32}, width,
                footnote);
}

void paintScaleBar(Canvas& canvas, const Viewport& view) {
    const double metres = detail::roundStep(view.frame.sizes().x() / 14 / view.scale);
    const std::string text = std::format("{:g} m", metres);
    const TextStyle style{.size = 22, .colour = canvas.palette().faintInk};
    const Point from = view.frame.min() + Point(16, 18);
    const Point to = from + Point(metres * view.scale, 0);
    canvas.fillBox({from - Point(8, 13), to + Point(16 + canvas.sizeOf(text, style).x(), 13)},
                   withOpacity(canvas.palette().paper, 0.8));
    Mesh bar;
    bar.addLine({from, to}, 2);
    for (const Point& end : {from, to}) bar.addLine({end - Point(0, 7), end + Point(0, 7)}, 2);
    canvas.fill(bar, canvas.palette().faintInk);
    canvas.write(text, to + Point(10, 0), {0, 0.5}, style);
}

}  // namespace throng::render
