#include "ui/document/underlay.hpp"

#include "core/geometry/planar.hpp"
#include "core/scenario/limits.hpp"

namespace throng::gui {

bool isLineDrawing(const std::filesystem::path& file) {
    return imports::planFormatOf(file).value_or(imports::Drawing::Format::Png) !=
           imports::Drawing::Format::Png;
}

LineDrawing::LineDrawing(const imports::Drawing& drawing) {
    for (const imports::Layer& layer : drawing.layers) {
        lines.insert(lines.end(), layer.paths.begin(), layer.paths.end());
        for (Ring& ring : detail::orientedRings(layer.fills)) {
            if (!ring.empty()) ring.push_back(ring.front());
            lines.push_back(std::move(ring));
        }
    }
    for (const imports::Path& line : lines) {
        for (const Point& point : line) extent.extend(point);
    }
}

std::optional<Background> underlayOf(const imports::Drawing& drawing, const imports::ImportedPlan& plan,
                                     std::optional<double> metresPerPixel) {
    Box place;
    if (metresPerPixel) {
        place = {drawing.paper.min() * *metresPerPixel, drawing.paper.max() * *metresPerPixel};
    } else {
        for (const imports::DrawnPath& drawn : plan.drawn) {
            for (const Point& point : drawn.path) place.extend(point);
        }
    }
    if (place.isEmpty() || !detail::kPictureWidthRange.contains(place.sizes().x())) return {};
    return Background{std::filesystem::absolute(drawing.file), place.min(), place.sizes().x(), 0.4};
}

}  // namespace throng::gui
