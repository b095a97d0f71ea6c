#include "ui/render/wish_layer.hpp"

#include <algorithm>

#include "core/geometry/planar.hpp"

namespace throng::render {

Colour wishColour(const std::string& name) {
    if (name == "separation") return 0xd55e00;
    if (name == "destination") return kExitGreen;
    if (name == "alignment") return 0x0072b2;
    return name == "cohesion" ? 0xb565c9 : kBlack;
}

void paintWishArrow(Canvas& canvas, const Segment& shaft, Colour colour) {
    const double length = detail::length(shaft);
    if (length < 2) return;
    const Point along = detail::direction(shaft);
    const double head = std::min(length, 24.0);
    const Point neck = shaft.to - head * along;
    const Point wing = 0.5 * head * detail::leftNormal(along);
    canvas.stroke({{shaft.from, neck}}, 12, kWhite);
    canvas.stroke({{neck + wing, shaft.to, neck - wing, neck + wing}}, 5, kWhite);
    Mesh arrow;
    arrow.addLine({shaft.from, neck + along}, 7);
    arrow.addTriangle(neck + wing, shaft.to, neck - wing);
    canvas.fill(arrow, colour);
}

void paintWishes(Canvas& canvas, const Point& from, const Steering& steering, double freeSpeed) {
    constexpr double kFreeSpeedLength = 190;
    constexpr double kLongest = 1.5;  // in free speeds; separation has no bound
    const auto tipOf = [&](const Point& velocity) {
        return Point(from + kFreeSpeedLength * velocity / std::max(freeSpeed, velocity.norm() / kLongest));
    };
    for (const Wish& wish : steering.wishes) {
        canvas.stroke({{from, tipOf(wish.wanted)}}, 6, withOpacity(kWhite, 0.7));
        canvas.stroke({{from, tipOf(wish.wanted)}}, 2.5, wishColour(wish.name));
    }
    for (const Wish& wish : steering.wishes)
        paintWishArrow(canvas, {from, tipOf(wish.granted)}, wishColour(wish.name));
    paintWishArrow(canvas, {from, tipOf(steering.merged)}, wishColour(""));
}

}  // namespace throng::render
