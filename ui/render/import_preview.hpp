#pragma once

#include <filesystem>

#include "core/import/imported_plan.hpp"
#include "ui/render/plan_drawing.hpp"

namespace throng::render {

/// What an import has understood, over what was drawn.
class ImportPreview {
public:
    explicit ImportPreview(const imports::ImportedPlan& imported);

    /// The part of the drawing that is worth showing, in metres.
    [[nodiscard]] const Box& extent() const { return extent_; }

    /// The height that a frame of this width needs, in points.
    [[nodiscard]] double heightFor(double width) const;

    /// With axes and a scale bar, and with the legend in a column to the right of the frame. The storeys of a
    /// building share the frame, and each shows what `view` does.
    void paint(Canvas& canvas, const Viewport& view) const;

    /// The points that the legend needs.
    static constexpr double kKeyWidth = 390;

private:
    /// One storey.
    struct Panel {
        PlanDrawing plan;
        Region floor;   ///< triangles
        Region sealed;  ///< likewise
        std::vector<PlanDrawing::RoomLabel> sealedLabels;
        std::vector<Polyline> used;
        std::vector<Polyline> unused;
        std::vector<Segment> outerDoors;
        std::vector<Segment> closedOpenings;

        void paint(Canvas& canvas, const Viewport& view) const;
    };

    void addPanel(PlanDrawing plan, const imports::LevelMarks& marks, const std::vector<Space>& sealedRooms);
    /// Gives their scale.
    double paintStoreys(Canvas& canvas, const Viewport& view) const;
    void paintKey(Canvas& canvas, const Point& topLeft) const;

    std::vector<Panel> panels_;
    std::size_t flights_ = 0;
    Box extent_;
};

/// Throws InputError unless the name ends in .png, .svg or .pdf.
void checkPreviewName(const std::filesystem::path& file);

/// Writes a page, whole or not at all, in the format that the name's ending gives. Throws InputError for a
/// name or folder that will not do.
void writeImportPreview(const std::filesystem::path& file, const imports::ImportedPlan& imported);

}  // namespace throng::render
