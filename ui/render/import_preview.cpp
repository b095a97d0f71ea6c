#include "ui/render/import_preview.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "analysis/export/atomic_file.hpp"
#include "analysis/measures/curves.hpp"
#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "core/scenario/names.hpp"
#include "core/version.hpp"
#include "ui/render/axes.hpp"
#include "ui/render/marks.hpp"
#include "ui/render/page.hpp"
#include "ui/render/room_labels.hpp"

namespace throng::render {
namespace {

constexpr Colour kUntakenOrange = 0xf08c00;
constexpr Colour kWindowBlue = 0x2fb1f0;
constexpr Colour kSealedTint = withOpacity(kAlarm, 0.25);
constexpr Colour kFloorTint = withOpacity(0xf2c94c, 0.2);
constexpr double kUsedOpacity = 0.75;
constexpr double kUnusedOpacity = 0.3;

ImageFormat previewFormatOf(const std::filesystem::path& file) {
    const std::string ending = detail::lowerCase(file.extension().string());
    if (ending == ".png") return ImageFormat::Png;
    if (ending == ".svg") return ImageFormat::Svg;
    if (ending == ".pdf") return ImageFormat::Pdf;
    throw InputError(file.string(), "the name must end in .png or .svg or .pdf");
}

void paintOpenings(Canvas& canvas, const Viewport& view, const std::vector<Segment>& lines, Colour colour) {
    Mesh bars;
    for (const Segment& line : lines) bars.addLine(view.toCanvas(line), 9);
    canvas.fill(bars, colour);
}

void paintScaleBar(Canvas& canvas, const Point& left, double scale) {
    const double metres = detail::roundStep(110 / scale);
    const Point right = left + Point(metres * scale, 0);
    canvas.stroke({{left + Point(0, 12), left, right, right + Point(0, 12)}}, 3, canvas.palette().ink);
    canvas.write(std::format("{:g} m", metres), (left + right) / 2 + Point(0, 10), {0.5, 0}, {.size = 26});
}

std::string counted(const char* things, std::size_t count) {
    return std::format("{} ({})", things, count);
}

}  // namespace

ImportPreview::ImportPreview(const imports::ImportedPlan& imported)
    : plan_(drawPlan(imported.scenario)),
      floor_(detail::Shape(plan_.floor).triangulated().region()),
      outerDoors_(imported.outerDoors),
      closedOpenings_(imported.closedOpenings),
      extent_(plan_.extent) {
    Region sealed;
    for (const Space& room : imported.sealedRooms) {
        sealed.insert(sealed.end(), room.area.begin(), room.area.end());
        sealedLabels_.push_back(labelFor(room));
        std::erase_if(plan_.rooms, [&](const auto& label) { return label.name == room.name; });
    }
    sealed_ = detail::Shape(sealed).triangulated().region();
    extent_.extend(bounds(sealed));
    // Walls that lie outside the floor should show, but a stray line far away must not shrink the plan.
    const Box near = detail::bounds({extent_.min(), extent_.max()}, extent_.sizes().maxCoeff());
    for (const auto& [path, used] : imported.drawn) {
        (used ? used_ : unused_).push_back(path);
        for (const Point& point : path) {
            if (used && near.contains(point)) extent_.extend(point);
        }
    }
}

void ImportPreview::paint(Canvas& canvas, const Viewport& view) const {
    const Colour pencil = canvas.palette().faintInk;
    canvas.clip(view.frame);
    fillTriangles(canvas, view, floor_, kFloorTint);
    fillTriangles(canvas, view, sealed_, kSealedTint);
    canvas.stroke(view.toCanvas(unused_), 1.4, withOpacity(pencil, kUnusedOpacity));
    canvas.stroke(view.toCanvas(used_), 1.8, withOpacity(pencil, kUsedOpacity));
    paintSolids(canvas, view, plan_);
    paintWalls(canvas, view, plan_);
    paintOpenings(canvas, view, closedOpenings_, kWindowBlue);
    paintOpenings(canvas, view, outerDoors_, kUntakenOrange);
    paintRoomLabels(canvas, view, plan_.rooms);
    paintRoomLabels(canvas, view, sealedLabels_, kAlarm);
    paintMarks(canvas, view, plan_, {}, {});
    canvas.clip({});
    paintAxes(canvas, view, {"x (m)", "y (m)"});
    paintKey(canvas, view.frame.max() + Point(30, 0));
    paintScaleBar(canvas, view.frame.corner(Box::BottomRight) + Point(30, 0), view.scale);
}

void ImportPreview::paintKey(Canvas& canvas, const Point& topLeft) const {
    Point at = topLeft - Point(0, 14);
    const auto heading = [&](const char* text) {
        canvas.write(text, at, {0, 0.5}, {.size = 28, .bold = true});
        at.y() -= 44;
    };
    const auto row = [&](const std::string& text, Colour colour, double height) {
        canvas.fillBox({at - Point(0, height / 2), at + Point(44, height / 2)}, colour);
        canvas.write(text, at + Point(56, 0), {0, 0.5}, {.size = 26});
        at.y() -= 40;
    };
    heading("Understood");
    row(plan_.rooms.empty() ? "Floor" : counted("Floor and rooms", plan_.rooms.size()), kFloorTint, 28);
    row("Walls and obstacles", canvas.palette().wall, 14);
    row(counted("Exits", plan_.doors.size()), kExitGreen, 9);
    if (!plan_.innerDoors.empty()) row(counted("Doors", plan_.innerDoors.size()), kDoorViolet, 4);
    if (!outerDoors_.empty()) row(counted("Outer doors, shut", outerDoors_.size()), kUntakenOrange, 9);
    if (!closedOpenings_.empty())
        row(counted("Windows, closed gaps", closedOpenings_.size()), kWindowBlue, 9);
    if (!sealedLabels_.empty()) row(counted("Sealed rooms", sealedLabels_.size()), kSealedTint, 28);
    if (used_.empty() && unused_.empty()) return;
    at.y() -= 16;
    heading("Drawn");
    if (!used_.empty()) row("Used", withOpacity(canvas.palette().faintInk, kUsedOpacity), 2.5);
    if (!unused_.empty()) row("Not used", withOpacity(canvas.palette().faintInk, kUnusedOpacity), 2);
}

void checkPreviewName(const std::filesystem::path& file) {
    previewFormatOf(file);
}

void writeImportPreview(const std::filesystem::path& file, const imports::ImportedPlan& imported) {
    constexpr double kSheetWidth = 2400;
    constexpr double kAround = 66;
    const ImageFormat format = previewFormatOf(file);
    const ImportPreview preview(imported);
    const Point below(160, 180);
    const Point above(ImportPreview::kKeyWidth, 160);
    const Box tallest(Point::Zero(), Point(kSheetWidth - below.x() - above.x(), 2000));
    const double height =
        preview.extent().sizes().y() * Viewport::fitting(tallest, preview.extent(), kAround).scale;
    const Point size(kSheetWidth, below.y() + above.y() + std::max(620.0, std::round(height + 2 * kAround)));
    const PageText text{.name = imported.scenario.name,
                        .topic = "the drawing as understood",
                        .outcome = imported.summary,
                        .footnote = std::format("Throng {}. Assumptions: {}. Warnings: {}.", version(),
                                                imported.assumptions.size(), imported.warnings.size())};
    detail::AtomicFile target(file);
    target.write([&](std::ostream& out) {
        Sheet sheet(out, format, size.cast<int>(), 1);
        preview.paint(sheet, Viewport::fitting({below, size - above}, preview.extent(), kAround));
        paintText(sheet, size, text);
        sheet.finish();
    });
    target.commit();
}

}  // namespace throng::render
