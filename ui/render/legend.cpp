#include "ui/render/legend.hpp"

#include <algorithm>
#include <format>

#include "core/scenario/names.hpp"

#include "ui/render/flow_layer.hpp"
#include "ui/render/replay_marks.hpp"
#include "ui/render/wish_layer.hpp"

namespace throng::render {
namespace {

constexpr TextStyle kText{.size = 28};

void paintDot(Canvas& canvas, const Point& centre, Colour colour) {
    canvas.fillDiscs({{centre.cast<float>(), 12, colour}}, 0, colour);
}

void paintNames(Canvas& canvas, const Box& room, const CrowdKey& key) {
    constexpr double kRow = 40;
    Point at(room.min().x(), room.max().y() - 14);
    canvas.write(key.title, at, {0, 0.5}, {.size = 28, .bold = true});
    for (std::size_t i = 0; i < key.names.size(); ++i) {
        at.y() -= kRow;
        if (at.y() - kRow < room.min().y() && i + 1 < key.names.size()) {
            canvas.write(std::format("and {} more", key.names.size() - i), at, {0, 0.5}, kText);
            return;
        }
        paintDot(canvas, at + Point(12, 0), key.names[i].colour);
        canvas.write(canvas.shortened(key.names[i].name, room.sizes().x() - 34, kText), at + Point(34, 0),
                     {0, 0.5}, kText);
    }
}

struct Symbol {
    std::string caption;
    std::function<void(const Segment&)> paint;  ///< along a short level line
};

/// On the figure's plan, or on any of its panels.
template <typename Items>
bool hasAny(const Figure& figure, Items PlanDrawing::* items) {
    return !((*figure.plan).*items).empty() ||
           std::ranges::any_of(figure.panels,
                               [&](const Figure::Panel& panel) { return !((*panel.plan).*items).empty(); });
}

/// Those of the heatmaps, on the plan or on any panel, in which a visited cell has no value.
std::vector<const FieldStyle*> stylesWithGaps(const Figure& figure) {
    std::vector<const FieldStyle*> styles;
    const auto add = [&](const std::shared_ptr<const FieldDrawing>& field) {
        if (field && field->anyWithoutValue && std::ranges::count(styles, field->style) == 0)
            styles.push_back(field->style);
    };
    add(figure.field);
    for (const Figure::Panel& panel : figure.panels) add(panel.field);
    return styles;
}

void paintTreadSymbol(Canvas& canvas, const Segment& line) {
    Mesh treads;
    for (int i = 0; i < 4; ++i) {
        const Point corner = line.from + Point(11 * i, -10);
        treads.addFrame({corner, corner + Point(11, 20)}, 1.5);
    }
    canvas.fill(treads, canvas.palette().ink);
}

void addSmokeSymbols(Canvas& canvas, const SmokeVeil& veil, std::vector<Symbol>& symbols) {
    const Point half(0, 14);
    if (!veil.unknown.empty()) {
        symbols.push_back({"No smoke data", [&canvas, half](const Segment& line) {
                               canvas.stroke(hatchOf({line.from - half, line.to + half}, 14), 2.5,
                                             kSmokeBrown);
                           }});
    }
    std::vector<std::string> steps;
    steps.reserve(kVeilSteps.size());
    for (const double step : kVeilSteps) steps.push_back(std::format("{:g}", step));
    symbols.push_back(
        {"Smoke from " + detail::joined(steps, ", ") + " /m", [&canvas, half](const Segment& line) {
             const Point step = (line.to - line.from) / static_cast<double>(kVeilSteps.size());
             for (std::size_t shade = 0; shade < kVeilSteps.size(); ++shade) {
                 const Point left = line.from + static_cast<double>(shade) * step;
                 canvas.fillBox({left - half, left + step + half}, veilColour(shade));
             }
         }});
}

std::vector<Symbol> symbolsOfFloor(Canvas& canvas, const Figure& figure) {
    const auto swatch = [&canvas](Colour colour, double height) {
        return [&canvas, colour, height](const Segment& line) {
            canvas.fillBox({line.from - Point(0, height / 2), line.to + Point(0, height / 2)}, colour);
        };
    };
    std::vector<Symbol> symbols{{"Wall", swatch(canvas.palette().ink, 4)}};
    if (!figure.record || !figure.record->source) symbols.push_back({"Exit", swatch(kExitGreen, 10)});
    if (hasAny(figure, &PlanDrawing::innerDoors)) symbols.push_back({"Door", swatch(kDoorViolet, 4)});
    if (hasAny(figure, &PlanDrawing::flights))
        symbols.push_back({"Stair", [&](const Segment& line) { paintTreadSymbol(canvas, line); }});
    if (hasAny(figure, &PlanDrawing::lifts)) symbols.push_back({"Lift", swatch(kLiftBlue, 7)});
    if (hasAny(figure, &PlanDrawing::refuges)) symbols.push_back({"Refuge", swatch(kRefugeGreen, 5)});
    if (figure.hasHeat()) {
        if (figure.field->style->field != &Fields::aset)
            symbols.push_back({figure.field->style->live ? "Nobody near" : "Not visited",
                               swatch(canvas.palette().unvisited, 28)});
        if (figure.field->anyNeverLost) symbols.push_back({"No limit passed", swatch(kTenable, 28)});
        for (const FieldStyle* style : stylesWithGaps(figure))
            symbols.push_back({style->noValue, swatch(style->noValueColour, 28)});
    }
    return symbols;
}

std::vector<Symbol> symbolsOf(Canvas& canvas, const Figure& figure, const CrowdKey& crowd) {
    std::vector<Symbol> symbols = symbolsOfFloor(canvas, figure);
    if (crowd.wheelchairs) {
        symbols.push_back({"Wheelchair user", [&](const Segment& line) {
                               const Point centre = line.to - Point(12, 0);
                               paintDot(canvas, centre, kNoValue);
                               paintWheels(canvas, {{centre.cast<float>(), 12}});
                           }});
    }
    for (const CrowdKey::Entry& entry : crowd.special) {
        symbols.push_back({entry.name, [&](const Segment& line) {
                               paintDot(canvas, line.to - Point(12, 0), entry.colour);
                           }});
    }
    if (figure.field && !figure.field->streamlines.empty()) {
        symbols.push_back({"Streamline", [&](const Segment& line) {
                               paintStreamlines(canvas, {{line.from, line.from + Point(26, 0), line.to}});
                           }});
    }
    if (figure.hasArrows()) {
        symbols.push_back({"Mean heading; shorter where headings differ",
                           [&](const Segment& line) { paintArrows(canvas, {line}); }});
    }
    if (figure.moment && figure.steering) {
        std::vector<std::string> names = detail::namesOf(figure.steering->wishes);
        names.emplace_back("merged");
        for (const std::string& name : names) {
            symbols.push_back(
                {detail::capitalised(name), [&canvas, colour = wishColour(name)](const Segment& line) {
                     paintWishArrow(canvas, line, colour);
                 }});
        }
    }
    if (figure.smoke) addSmokeSymbols(canvas, *figure.smoke, symbols);
    // Last, since it comes and goes during a replay.
    if (!figure.queues.empty()) {
        symbols.push_back({"People queuing",
                           [&](const Segment& line) { paintQueueSymbol(canvas, line.to - Point(14, 0)); }});
    }
    return symbols;
}

}  // namespace

void paintScales(Canvas& canvas, const Figure& figure, const CrowdKey& crowd, const Layout& layout) {
    constexpr double kBetween = 70;
    constexpr double kTallestScales = 1200;
    const Box& frame = layout.plan.frame;
    Box upper(frame.corner(Box::BottomRight) + Point(36, 0), Point(layout.right, frame.max().y()));
    if (!layout.panels.empty()) upper.min().y() = std::max(upper.min().y(), upper.max().y() - kTallestScales);
    Box lower = upper;
    if (figure.hasHeat() && figure.moment) {
        upper.min().y() = lower.center().y() + kBetween / 2;
        lower.max().y() = upper.min().y() - kBetween;
    }
    const auto barIn = [](const Box& room) {
        return Box(room.min(), room.corner(Box::TopLeft) + Point(36, 0));
    };
    if (figure.hasHeat()) paintColourBar(canvas, barIn(upper), figure.field->scale);
    if (crowd.scale) paintColourBar(canvas, barIn(lower), *crowd.scale);
    if (!crowd.names.empty()) paintNames(canvas, lower, crowd);
}

void paintKey(Canvas& canvas, const Figure& figure, const CrowdKey& crowd, const Layout& layout) {
    const std::vector<Symbol> symbols = symbolsOf(canvas, figure, crowd);
    const auto widthOf = [&](const Symbol& symbol) {
        return 56 + canvas.sizeOf(symbol.caption, kText).x() + 40;
    };
    double needed = -40;
    for (const Symbol& symbol : symbols) needed += widthOf(symbol);
    Point lower = layout.key;
    Point upper = layout.key + Point(0, 44);
    for (const Symbol& symbol : symbols) {
        const bool spare = needed > layout.right - layout.key.x();
        if (spare) needed -= widthOf(symbol);
        if (spare && (layout.panels.empty() || upper.x() + widthOf(symbol) > layout.right)) continue;
        Point& at = spare ? upper : lower;
        symbol.paint({at, at + Point(44, 0)});
        canvas.write(symbol.caption, at + Point(56, 0), {0, 0.5}, kText);
        at.x() += widthOf(symbol);
    }
}

}  // namespace throng::render
