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

    /// With axes and a scale bar, and with the legend in a column to the right of the frame.
    void paint(Canvas& canvas, const Viewport& view) const;

    /// The points that the legend needs.
    static constexpr double kKeyWidth = 390;

private:
    void paintKey(Canvas& canvas, const Point& topLeft) const;

    PlanDrawing plan_;
    Region floor_;   ///< triangles
    Region sealed_;  ///< likewise
    std::vector<PlanDrawing::RoomLabel> sealedLabels_;
    std::vector<Polyline> used_;
    std::vector<Polyline> unused_;
    std::vector<Segment> outerDoors_;
    std::vector<Segment> closedOpenings_;
    Box extent_;
};

/// Throws InputError unless the name ends in .png, .svg or .pdf.
void checkPreviewName(const std::filesystem::path& file);

/// Writes a page, whole or not at all, in the format that the name's ending gives. Throws InputError for a
/// name or folder that will not do.
void writeImportPreview(const std::filesystem::path& file, const imports::ImportedPlan& imported);

}  // namespace throng::render
