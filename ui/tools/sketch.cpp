#include "ui/tools/sketch.hpp"

#include <cmath>
#include <format>

namespace throng::gui {

using namespace render;

namespace {

double shown(double metres) {
    const double perMetre = metres < 1 ? 1000 : 100;
    return std::round(metres * perMetre) / perMetre;
}

}  // namespace

std::string lengthText(double metres) {
    return std::format("{} m", shown(metres));
}

std::string sizeText(const Point& metres) {
    return std::format("{} × {} m", shown(metres.x()), shown(metres.y()));
}

void sketchLines(Canvas& canvas, const Viewport& view, const std::vector<Polyline>& lines, Colour colour) {
    const std::vector<Polyline> onCanvas = view.toCanvas(lines);
    canvas.stroke(onCanvas, 8, withOpacity(kWhite, 0.7));
    canvas.stroke(onCanvas, 4.4, colour);
}

void sketchHandles(Canvas& canvas, const Viewport& view, const std::vector<Point>& points, bool filled) {
    std::vector<Disc> discs;
    for (const Point& point : points) {
        if (view.metres().contains(point))
            discs.push_back({view.toCanvas(point).cast<float>(), 11, filled ? kAccent : kWhite});
    }
    canvas.fillDiscs(discs, 3, filled ? kWhite : kAccent);
}

void sketchLabel(Canvas& canvas, const Viewport& view, const Point& at, const std::string& text,
                 Colour colour) {
    const TextStyle style{.size = 28, .colour = kWhite, .bold = true};
    const Point half = canvas.sizeOf(text, style) / 2 + Point(10, 6);
    const Point centre = (view.toCanvas(at) + Point(0, 46))
                             .cwiseMax(view.frame.min() + half)
                             .cwiseMin(view.frame.max() - half);
    canvas.fillBox({centre - half, centre + half}, colour);
    canvas.write(text, centre, {0.5, 0.5}, style);
}

}  // namespace throng::gui
