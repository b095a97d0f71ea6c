#pragma once

#include <memory>
#include <vector>

#include "analysis/grid/cell_lookup.hpp"
#include "ui/render/contours.hpp"
#include "ui/render/field_style.hpp"
#include "ui/render/plan_drawing.hpp"
#include "ui/render/view_spec.hpp"

namespace throng::render {

/// Fields made ready for painting at any scale.
struct FieldDrawing {
    std::shared_ptr<const Fields> fields;  ///< of the plan's storey
    std::shared_ptr<const Fields> whole;   ///< of all storeys
    detail::CellRange extent;
    const FieldStyle* style = nullptr;  ///< none without a heatmap
    ColourScale scale;
    bool anyWithoutValue = false;  ///< among the visited cells
    bool anyNeverLost = false;
    std::vector<Contour> contours;
    std::vector<Polyline> streamlines;

    /// Needs a style.
    [[nodiscard]] const Field& heat() const { return (*fields).*style->field; }

    /// The cells that lie in a part of the plan.
    [[nodiscard]] detail::CellRange cellsIn(const Box& metres) const;
};

/// Of a field that has been through withCellsNeverLost.
inline bool isNeverLost(const Field& field, Eigen::Index cell) {
    return field.values[cell] == HeatImage::kNeverLost;
}

/// Throws InputError for an unknown field or an empty range.
void checkFieldSpec(const FieldSpec& spec);

/// Of a building's fields it takes those of the plan's storey, on a colour scale that suits all storeys.
FieldDrawing drawField(std::shared_ptr<const Fields> fields, const PlanDrawing& plan, const FieldSpec& spec);

/// In a style of its own, which must outlive the drawing, in place of the one that `spec` names.
FieldDrawing drawField(std::shared_ptr<const Fields> fields, const PlanDrawing& plan, const FieldSpec& spec,
                       const FieldStyle* style);

/// Of a drawing with a style, the mean of each square of `block` cells a side, in a range that is not empty.
/// The fields of smoke give the least instead.
HeatImage heatImageOf(const FieldDrawing& drawing, const detail::CellRange& range, std::int64_t block);

/// Paints heatmaps, and keeps the last, which a replay needs again for every frame. For one thread at a time.
class HeatPainter {
public:
    /// Where several cells share a point of the canvas, it shows their mean.
    void paint(Canvas& canvas, const Viewport& view, const std::shared_ptr<const FieldDrawing>& drawing);

private:
    struct Source {
        std::shared_ptr<const FieldDrawing> drawing;
        Grid::Cell first = Grid::Cell::Zero();
        Grid::Cell last = Grid::Cell::Zero();
        std::int64_t block = 0;

        bool operator==(const Source&) const = default;
    };

    Source source_;
    std::shared_ptr<const HeatImage> image_;
};

}  // namespace throng::render
