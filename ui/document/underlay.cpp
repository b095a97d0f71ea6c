#include "ui/document/underlay.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/geometry/planar.hpp"
#include "core/import/units.hpp"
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

std::optional<double> scaleOfImport(const imports::Drawing& drawing, const imports::ImportedPlan& plan) {
    const auto inMillimetres = [](const Point& metres) {
        return std::pair(std::llround(1000 * metres.x()), std::llround(1000 * metres.y()));
    };
    std::set<std::pair<long long, long long>> corners;
    for (const imports::DrawnPath& drawn : plan.drawn)
        std::ranges::transform(drawn.path, std::inserter(corners, corners.end()), inMillimetres);
    std::vector<double> scales{drawing.metresPerUnit.value_or(1)};
    for (const std::string& unit : imports::unitNames()) scales.push_back(imports::metresInChosen(unit));

    const LineDrawing own(drawing);
    std::optional<double> best;
    std::size_t most = 1;  // the origin is the same in every unit
    for (const double scale : scales) {
        auto unmet = corners;
        for (const imports::Path& line : own.lines) {
            for (const Point& point : line) unmet.erase(inMillimetres(scale * point));
        }
        if (corners.size() - unmet.size() <= most) continue;
        most = corners.size() - unmet.size();
        best = scale;
    }
    return best;
}

std::optional<Background> underlayOf(const imports::Drawing& drawing, double metresPerUnit) {
    const Box extent = isLineDrawing(drawing.file) ? LineDrawing(drawing).extent : drawing.paper;
    const double width = extent.sizes().x() * metresPerUnit;
    if (extent.isEmpty() || !detail::kPictureWidthRange.contains(width) ||
        extent.min().cwiseAbs().maxCoeff() * metresPerUnit > detail::kLargestCoordinate)
        return {};
    return Background{std::filesystem::absolute(drawing.file), extent.min() * metresPerUnit, width, 0.4};
}

}  // namespace throng::gui
