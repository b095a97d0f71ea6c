#include "ui/render/smoke_veil.hpp"

#include <algorithm>
#include <cmath>

namespace throng::render {

Colour veilColour(std::size_t shade) {
    return withOpacity(kSmokeBrown, 0.22 + 0.2 * static_cast<double>(shade));
}

std::vector<Polyline> hatchOf(const Box& box, double pitch) {
    std::vector<Polyline> lines;
    if (box.isEmpty()) return lines;
    const auto first = std::llround(std::ceil((box.min().x() - box.max().y()) / pitch));
    const auto last = std::llround(std::floor((box.max().x() - box.min().y()) / pitch));
    for (auto i = first; i <= last; ++i) {
        const double shift = static_cast<double>(i) * pitch;
        const double from = std::max(box.min().y(), box.min().x() - shift);
        const double to = std::min(box.max().y(), box.max().x() - shift);
        if (to > from) lines.push_back({Point(from + shift, from), Point(to + shift, to)});
    }
    return lines;
}

void paintVeil(Canvas& canvas, const Viewport& view, const PlanDrawing& plan, const SmokeVeil& veil) {
    constexpr double kHatchPitch = 28;
    const auto placeOf = [&](const SmokeVeil::Patch& patch) {
        return std::ranges::count(plan.storey.surfaces, patch.surface) > 0
                   ? view.toCanvas(patch.box).intersection(view.frame)
                   : Box();
    };
    std::array<Mesh, kVeilSteps.size()> meshes;
    for (const SmokeVeil::Patch& patch : veil.patches) {
        if (const Box place = placeOf(patch); !place.isEmpty()) meshes.at(patch.shade).addBox(place);
    }
    for (std::size_t shade = 0; shade < meshes.size(); ++shade)
        canvas.fill(meshes.at(shade), veilColour(shade));
    std::vector<Polyline> hatch;
    for (const SmokeVeil::Patch& patch : veil.unknown)
        std::ranges::move(hatchOf(placeOf(patch), kHatchPitch), std::back_inserter(hatch));
    canvas.stroke(hatch, 2.5, kSmokeBrown);
}

void paintSmokeNote(Canvas& canvas, const Box& frame, const SmokeVeil& veil) {
    if (veil.note.empty()) return;
    const TextStyle style{.size = 26, .colour = kWhite, .bold = true};
    const std::string text = canvas.shortened(veil.note, frame.sizes().x() - 32, style);
    const Point corner = frame.min() + Point(6, 6);
    const Box place(corner, corner + canvas.sizeOf(text, style) + Point(20, 12));
    canvas.fillBox(place, kAlarm);
    canvas.write(text, place.center(), {0.5, 0.5}, style);
}

}  // namespace throng::render
