#include "ui/render/wish_layer.hpp"

#include <algorithm>

#include "core/geometry/planar.hpp"

namespace throng::render {

Colour wishColour(const std::string& name) {
    if (name == "separation") return 0xd55e00;
    if (name == "destination") return kExitGreen;
    if (name == "alignment") return 0xd9a400;
    return name == "cohesion" ? 0xb565c9 : kBlack;
}

void paintWishArrow(Canvas& canvas, const Segment& shaft, Colour colour, double width) {
    const double length = detail::length(shaft);
    if (length < 2) return;
    const Point along = detail::direction(shaft);
    const double head = std::min(length, 12 + 2 * width);
    const Point neck = shaft.to - head * along;
    const Point wing = 0.5 * head * detail::leftNormal(along);
    canvas.stroke({{shaft.from, neck}}, width + 5, kWhite);
    canvas.stroke({{neck + wing, shaft.to, neck - wing, neck + wing}}, 5, kWhite);
    Mesh arrow;
    arrow.addLine({shaft.from, neck + along}, width);
    arrow.addTriangle(neck + wing, shaft.to, neck - wing);
    canvas.fill(arrow, colour);
}

void paintWishes(Canvas& canvas, const Disc& body, const Steering& steering, double freeSpeed) {
    constexpr double kFreeSpeedLength = 190;
    constexpr double kLongest = 1.5;  // in free speeds; separation has no bound
    const auto shaftOf = [&](const Point& velocity) {
        const Point from =
            body.centre.cast<double>() + (body.radius + body.arm.norm() + 6) * velocity.normalized();
        return Segment{from,
                       from + kFreeSpeedLength * velocity / std::max(freeSpeed, velocity.norm() / kLongest)};
    };
    for (const Wish& wish : steering.wishes) {
        const Segment line = shaftOf(wish.wanted);
        canvas.stroke({{line.from, line.to}}, 6, withOpacity(kWhite, 0.7));
        canvas.stroke({{line.from, line.to}}, 2.5, wishColour(wish.name));
    }
    // Broad and below the others, since it often lies along one of them.
    paintWishArrow(canvas, shaftOf(steering.merged), wishColour(""), 18);
    for (const Wish& wish : steering.wishes)
        paintWishArrow(canvas, shaftOf(wish.granted), wishColour(wish.name));
}

}  // namespace throng::render
