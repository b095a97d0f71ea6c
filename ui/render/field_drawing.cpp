#include "ui/render/field_drawing.hpp"

#include <cmath>
#include <format>
#include <utility>

#include "analysis/grid/surfaces.hpp"
#include "core/phrase.hpp"
#include "ui/render/streamlines.hpp"

namespace throng::render {
namespace {

/// Only a few fields say something where nobody was.
bool isShown(const FieldDrawing& drawing, Eigen::Index cell) {
    return drawing.fields->samples.values[cell] > 0 || drawing.style->field == &Fields::walkableFraction ||
           drawing.style->field == &Fields::aset ||
           (needs(*drawing.style, &FieldOptions::voronoi) && drawing.heat().values[cell] > 0);
}

ColourScale scaleOf(const Field& heat, const FieldStyle& style, const FieldSpec& spec) {
    // Order is judged against a perfect lattice, and no overlap at all must not get a scale of a metre.
    double greatest = style.field == &Fields::overlap ? 0.01 : 0;
    if (style.field == &Fields::latticeOrder) {
        greatest = 1;
    } else if (heat.values.size() > 0) {
        greatest = std::max(greatest, heat.hasData.select(heat.values.abs(), 0.0).maxCoeff());
    }
    const double top = topOfScale(greatest);
    ColourScale scale{
        .map = spec.colours.value_or(style.colours),
        .low = spec.low.value_or(style.colours == ColourMap::BlueRed ? -top : 0),
        .high = spec.high.value_or(top),
        .label = heat.unit.empty() ? style.label : std::format("{} ({})", style.label, heat.unit)};
    scale.method = heat.method;
    if (style.field == &Fields::levelOfService)
        return {scale.map, 0.5, 6.5, scale.label, false, false, {"A", "B", "C", "D", "E", "F"}, heat.method};
    if (style.field == &Fields::congested)
        return {scale.map, -0.5, 1.5, scale.label, false, false, {"no", "yes"}, heat.method};
    if (scale.map == ColourMap::Margin) {
        // Its jump must lie at zero.
        scale.high = spec.low || spec.high
                         ? std::max(std::abs(spec.low.value_or(0)), std::abs(spec.high.value_or(0)))
                         : top;
        if (scale.high == 0) scale.high = top;
        scale.low = -scale.high;
    }
    if (scale.high <= scale.low) scale.high = scale.low + top;
    scale.valuesBelow = (heat.hasData && heat.values < scale.low).any();
    scale.valuesAbove = (heat.hasData && heat.values > scale.high).any();
    return scale;
}

}  // namespace

detail::CellRange FieldDrawing::cellsIn(const Box& metres) const {
    return extent.intersection(
        {detail::cellOf(metres.min(), fields->grid), detail::cellOf(metres.max(), fields->grid)});
}

void checkFieldSpec(const FieldSpec& spec) {
    styleOf(spec.name);
    const double low = spec.low.value_or(0);
    const double high = spec.high.value_or(1e9);
    if (const bool sound = std::abs(low) <= 1e9 && high <= 1e9 && high - low >= 1e-6; !sound) {
        throw detail::errorAt(
            Setting::ColourRange,
            std::format("{} to {} is no range from a lower to a higher value, within ±1e9", low, high));
    }
}

FieldDrawing drawField(std::shared_ptr<const Fields> fields, const PlanDrawing& plan, const FieldSpec& spec) {
    checkFieldSpec(spec);
    return drawField(std::move(fields), plan, spec, styleOf(spec.name));
}

FieldDrawing drawField(std::shared_ptr<const Fields> fields, const PlanDrawing& plan, const FieldSpec& spec,
                       const FieldStyle* style) {
    FieldDrawing drawing{.whole = fields, .style = style};
    if (style != nullptr) {
        const Field& heat = (*fields).*style->field;
        if (heat.values.size() != std::ssize(fields->grid.cells))
            throw detail::errorAt(Setting::Field, std::format("this run has no {}", style->title));
        drawing.scale = scaleOf(heat, *style, spec);
        const double unshown = style->field == &Fields::aset ? -1 : 0;  // samples
        drawing.anyWithoutValue =
            (fields->samples.values > unshown && !heat.hasData && heat.values != HeatImage::kNeverLost).any();
        drawing.anyNeverLost = (heat.values == HeatImage::kNeverLost).any();
    }
    drawing.fields = fields->grid.surfaceNames.empty()
                         ? std::move(fields)
                         : std::make_shared<Fields>(detail::fieldsOn(*fields, plan.storey.surfaces));
    drawing.extent = detail::extentOf(drawing.fields->grid);
    if (style != nullptr && spec.contours)
        drawing.contours = contoursOf(drawing.fields->grid, drawing.heat(), levelsOf(drawing.scale));
    if (spec.streamlines) {
        const double spacing = std::max(drawing.fields->grid.cellSize, std::sqrt(area(plan.floor)) / 28);
        drawing.streamlines = streamlinesOf(*drawing.fields, plan.floor, spacing);
    }
    return drawing;
}

HeatImage heatImageOf(const FieldDrawing& drawing, const detail::CellRange& range, std::int64_t block) {
    struct Sum {
        double total = 0;
        double least = HUGE_VAL;
        int values = 0;
    };
    const Grid& grid = drawing.fields->grid;
    const Field& heat = drawing.heat();
    // VTK would lay a single column on its side.
    const Eigen::Vector2i size =
        ((range.sizes() / block).cast<int>() + Eigen::Vector2i::Ones()).cwiseMax(Eigen::Vector2i(2, 1));
    const Point corner = grid.origin + grid.cellSize * range.min().cast<double>();
    std::vector<Sum> sums(size.prod());
    HeatImage image{size.x(),
                    size.y(),
                    Box(corner, corner + grid.cellSize * static_cast<double>(block) * size.cast<double>()),
                    std::vector(sums.size(), HeatImage::kUnvisited),
                    drawing.scale,
                    drawing.style->noValueColour};
    std::vector<int> blockOf(range.sizes().maxCoeff() + 1);  // spares two divisions for each cell
    for (std::size_t i = 0; i < blockOf.size(); ++i) blockOf[i] = static_cast<int>(i / block);
    detail::forEachCellIn(grid, range, [&](Eigen::Index cell) {
        const Grid::Cell at = grid.cells[cell] - range.min();
        const int index = blockOf[at.y()] * size.x() + blockOf[at.x()];
        if (isNeverLost(heat, cell)) {
            if (std::isnan(image.values[index])) image.values[index] = HeatImage::kNeverLost;
        } else if (isShown(drawing, cell)) {
            image.values[index] = HeatImage::kWithoutValue;
        }
        if (!heat.hasData[cell]) return;
        sums[index].total += heat.values[cell];
        sums[index].least = std::min(sums[index].least, heat.values[cell]);
        ++sums[index].values;
    });
    const bool showsWorst = isOfSmoke(drawing.style->name);
    for (std::size_t i = 0; i < sums.size(); ++i) {
        if (sums[i].values > 0 && image.values[i] == HeatImage::kWithoutValue)
            image.values[i] = std::clamp(showsWorst ? sums[i].least : sums[i].total / sums[i].values,
                                         image.scale.low, image.scale.high);
    }
    return image;
}

void HeatPainter::paint(Canvas& canvas, const Viewport& view,
                        const std::shared_ptr<const FieldDrawing>& drawing) {
    const Grid& grid = drawing->fields->grid;
    detail::CellRange range = drawing->cellsIn(view.metres());
    if (range.isEmpty()) return;
    // Blocks keep their place on the plan while the view moves.
    const auto block = static_cast<std::int64_t>(std::ceil(1 / (grid.cellSize * view.scale)));
    range.min() = drawing->extent.min() + (range.min() - drawing->extent.min()) / block * block;
    const Source source{drawing, range.min(), range.max(), block};
    if (std::exchange(source_, source) != source)
        image_ = std::make_shared<HeatImage>(heatImageOf(*drawing, range, block));
    canvas.fillHeat(image_, view.toCanvas(image_->metres));
}

}  // namespace throng::render
