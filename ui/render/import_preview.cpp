#include "ui/render/import_preview.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <functional>

#include "analysis/export/atomic_file.hpp"
#include "analysis/measures/curves.hpp"
#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "core/scenario/names.hpp"
#include "core/version.hpp"
#include "ui/render/axes.hpp"
#include "ui/render/building_marks.hpp"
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

constexpr double kAround = 66;

/// For the axes and the names of storeys.
Point gapBetweenStoreys() {
    return {110, 120};
}

/// The columns and rows that show each of `count` plans largest.
Eigen::Vector2i gridFor(int count, const Point& frame, const Point& plan) {
    Eigen::Vector2i best(1, count);
    double largest = -HUGE_VAL;
    for (int columns = 1; columns <= count; ++columns) {
        const Eigen::Vector2i grid(columns, (count + columns - 1) / columns);
        const double scale = frame.cwiseQuotient(grid.cast<double>()).cwiseQuotient(plan).minCoeff();
        if (scale <= largest) continue;
        largest = scale;
        best = grid;
    }
    return best;
}

}  // namespace

ImportPreview::ImportPreview(const imports::ImportedPlan& imported)
    : flights_(imported.scenario.stairs.size()) {
    const Scenario& scenario = imported.scenario;
    if (scenario.levels.empty()) {
        addPanel(drawPlan(scenario), {"", imported.outerDoors, imported.closedOpenings, imported.drawn},
                 imported.sealedRooms);
        return;
    }
    for (const detail::Storey& storey : detail::storeysOf(scenario)) {
        const std::string& name = scenario.levels[storey.level].name;
        const auto marks = std::ranges::find(imported.levels, name, &imports::LevelMarks::level);
        addPanel(drawPlan(scenario, storey),
                 marks != imported.levels.end() ? *marks : imports::LevelMarks{name}, imported.sealedRooms);
    }
}

void ImportPreview::addPanel(PlanDrawing plan, const imports::LevelMarks& marks,
                             const std::vector<Space>& sealedRooms) {
    Panel& panel = panels_.emplace_back(std::move(plan));
    panel.floor = detail::Shape(panel.plan.floor).triangulated().region();
    panel.outerDoors = marks.outerDoors;
    panel.closedOpenings = marks.closedOpenings;
    Region sealed;
    for (const Space& room : sealedRooms) {
        if (room.level != marks.level) continue;
        sealed.insert(sealed.end(), room.area.begin(), room.area.end());
        panel.sealedLabels.push_back(labelFor(room));
        std::erase_if(panel.plan.rooms, [&](const auto& label) { return label.name == room.name; });
    }
    panel.sealed = detail::Shape(sealed).triangulated().region();
    extent_.extend(panel.plan.extent).extend(bounds(sealed));
    // Walls that lie outside the floor should show, but a stray line far away must not shrink the plan.
    const Box near = detail::bounds({extent_.min(), extent_.max()}, extent_.sizes().maxCoeff());
    for (const auto& [path, used] : marks.drawn) {
        (used ? panel.used : panel.unused).push_back(path);
        for (const Point& point : path) {
            if (used && near.contains(point)) extent_.extend(point);
        }
    }
}

void ImportPreview::Panel::paint(Canvas& canvas, const Viewport& view) const {
    const Colour pencil = canvas.palette().faintInk;
    canvas.clip(view.frame);
    fillTriangles(canvas, view, floor, kFloorTint);
    fillTriangles(canvas, view, sealed, kSealedTint);
    canvas.stroke(view.toCanvas(unused), 1.4, withOpacity(pencil, kUnusedOpacity));
    canvas.stroke(view.toCanvas(used), 1.8, withOpacity(pencil, kUsedOpacity));
    paintSolids(canvas, view, plan);
    paintWalls(canvas, view, plan);
    paintFlightArrows(canvas, view, plan);
    paintOpenings(canvas, view, closedOpenings, kWindowBlue);
    paintOpenings(canvas, view, outerDoors, kUntakenOrange);
    paintRoomLabels(canvas, view, plan.rooms);
    paintRoomLabels(canvas, view, sealedLabels, kAlarm);
    paintMarks(canvas, view, plan, {}, {});
    canvas.clip({});
}

double ImportPreview::heightFor(double width) const {
    const Point plan = extent_.sizes();
    if (panels_.size() == 1)
        return std::round(plan.y() *
                              Viewport::fitting({Point::Zero(), Point(width, 2000)}, extent_, kAround).scale +
                          2 * kAround);
    const Eigen::Vector2i grid = gridFor(static_cast<int>(panels_.size()), {width, 4000}, plan);
    const double row = width / grid.x() * plan.y() / plan.x() + gapBetweenStoreys().y();
    return std::round(std::min(4400.0, grid.y() * row));
}

double ImportPreview::paintStoreys(Canvas& canvas, const Viewport& view) const {
    const Eigen::Vector2i grid =
        gridFor(static_cast<int>(panels_.size()), view.frame.sizes(), extent_.sizes());
    const Point pitch = view.frame.sizes().cwiseQuotient(grid.cast<double>());
    const bool roomy = (pitch.array() > 3 * gapBetweenStoreys().array()).all();
    const Point gap = roomy ? gapBetweenStoreys() : Point(pitch / 8);
    const Point size = pitch - gap;
    const auto fit = [&](const Point& frame) { return frame.cwiseQuotient(extent_.sizes()).minCoeff(); };
    const double scale = view.scale * fit(size) / fit(view.frame.sizes());
    for (int i = 0; i < std::ssize(panels_); ++i) {
        const int row = i / grid.x();
        const Point corner = view.frame.corner(Box::TopLeft) +
                             Point(i % grid.x() * pitch.x(), -(row + 1) * pitch.y() + 0.55 * gap.y());
        const Viewport own{{corner, corner + size}, view.centre, scale};
        const PlanDrawing& plan = panels_[i].plan;
        panels_[i].paint(canvas, own);
        if (roomy) paintAxes(canvas, own, {});
        canvas.write(std::format("{}, at {:g} m", plan.level, plan.elevation),
                     own.frame.corner(Box::TopLeft) + Point(0, gap.y() / 5), {0, 0.5},
                     {.size = static_cast<int>(std::clamp(gap.y() / 2, 8.0, 30.0)), .bold = true});
    }
    return scale;
}

void ImportPreview::paint(Canvas& canvas, const Viewport& view) const {
    double scale = view.scale;
    if (panels_.size() > 1) {
        scale = paintStoreys(canvas, view);
    } else {
        panels_.front().paint(canvas, view);
        paintAxes(canvas, view, {"x (m)", "y (m)"});
    }
    paintKey(canvas, view.frame.max() + Point(30, 0));
    paintScaleBar(canvas, view.frame.corner(Box::BottomRight) + Point(30, 0), scale);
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
    const auto total = [&](const auto& listOf) {
        std::size_t sum = 0;
        for (const Panel& panel : panels_) sum += std::invoke(listOf, panel).size();
        return sum;
    };
    const auto rowOfAny = [&](const char* things, std::size_t count, Colour colour, double height) {
        if (count > 0) row(counted(things, count), colour, height);
    };
    const std::size_t rooms = total([](const Panel& panel) -> auto& { return panel.plan.rooms; });
    heading("Understood");
    row(rooms == 0 ? "Floor" : counted("Floor and rooms", rooms), kFloorTint, 28);
    row("Walls and obstacles", canvas.palette().wall, 14);
    row(counted("Exits", total([](const Panel& panel) -> auto& { return panel.plan.doors; })), kExitGreen, 9);
    rowOfAny("Doors", total([](const Panel& panel) -> auto& { return panel.plan.innerDoors; }), kDoorViolet,
             4);
    rowOfAny("Flights of stairs", flights_, canvas.palette().faintInk, 2);
    rowOfAny("Outer doors, shut", total(&Panel::outerDoors), kUntakenOrange, 9);
    rowOfAny("Windows, closed gaps", total(&Panel::closedOpenings), kWindowBlue, 9);
    rowOfAny("Sealed rooms", total(&Panel::sealedLabels), kSealedTint, 28);
    const bool used = total(&Panel::used) > 0;
    const bool unused = total(&Panel::unused) > 0;
    if (!used && !unused) return;
    at.y() -= 16;
    heading("Drawn");
    if (used) row("Used", withOpacity(canvas.palette().faintInk, kUsedOpacity), 2.5);
    if (unused) row("Not used", withOpacity(canvas.palette().faintInk, kUnusedOpacity), 2);
}

void checkPreviewName(const std::filesystem::path& file) {
    previewFormatOf(file);
}

void writeImportPreview(const std::filesystem::path& file, const imports::ImportedPlan& imported) {
    constexpr double kSheetWidth = 2400;
    const ImageFormat format = previewFormatOf(file);
    const ImportPreview preview(imported);
    const Point below(160, 180);
    const Point above(ImportPreview::kKeyWidth, 160);
    const double height = preview.heightFor(kSheetWidth - below.x() - above.x());
    const Point size(kSheetWidth, below.y() + above.y() + std::max(620.0, height));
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
