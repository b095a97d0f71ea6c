#include "ui/render/contours.hpp"

#include <vtkCellArray.h>
#include <vtkContourFilter.h>
#include <vtkDoubleArray.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkStripper.h>

#include <algorithm>

#include "analysis/grid/cell_lookup.hpp"
#include "core/geometry/planar.hpp"

namespace throng::render {
namespace {

/// A square for every four neighbouring cells that have a value. Points count from the grid's first cell.
vtkSmartPointer<vtkPolyData> surfaceOf(const Grid& grid, const Field& field) {
    const vtkNew<vtkPoints> points;
    const vtkNew<vtkDoubleArray> values;
    const vtkNew<vtkCellArray> squares;
    for (Eigen::Index i = 0; i < std::ssize(grid.cells); ++i) {
        const Point centre = grid.centre(i) - grid.centre(0);
        points->InsertNextPoint(centre.x(), centre.y(), 0);
        values->InsertNextValue(field.values[i]);
        std::vector<vtkIdType> corners;
        for (const Grid::Cell& step :
             {Grid::Cell(0, 0), Grid::Cell(1, 0), Grid::Cell(1, 1), Grid::Cell(0, 1)}) {
            const auto corner = detail::indexOf(grid, grid.cells[i] + step);
            if (corner && field.hasData[*corner]) corners.push_back(*corner);
        }
        if (corners.size() == 4) squares->InsertNextCell(4, corners.data());
    }
    auto surface = vtkSmartPointer<vtkPolyData>::New();
    surface->SetPoints(points);
    surface->SetPolys(squares);
    surface->GetPointData()->SetScalars(values);
    return surface;
}

std::vector<Polyline> linesOf(vtkPolyData& data, const Point& offset) {
    std::vector<Polyline> lines;
    const vtkNew<vtkIdList> ids;
    for (data.GetLines()->InitTraversal(); data.GetLines()->GetNextCell(ids) != 0;) {
        Polyline& line = lines.emplace_back();
        for (const vtkIdType id : *ids) line.emplace_back(offset + Point(data.GetPoint(id)));
    }
    return lines;
}

void paintLabels(Canvas& canvas, const Box& frame, const std::string& label,
                 const std::vector<Polyline>& lines, std::vector<Box>& taken) {
    constexpr double kShortest = 160;
    const TextStyle style{.size = 24, .colour = kBlack};
    const Point half = canvas.sizeOf(label, style) / 2 + Point(5, 2);
    for (const Polyline& line : lines) {
        Box extent;
        for (const Point& point : line) extent.extend(point);
        if (extent.diagonal().norm() < kShortest) continue;
        for (const std::size_t eighths : {4, 2, 6, 3, 5, 1, 7}) {
            const Point& at = line[line.size() * eighths / 8];
            const Box place(at - half, at + half);
            if (!frame.contains(place) ||
                std::ranges::any_of(taken, [&](const Box& other) { return other.intersects(place); }))
                continue;
            taken.push_back(detail::bounds({place.min(), place.max()}, 14));
            canvas.fillBox(place, withOpacity(kWhite, 0.85));
            canvas.write(label, at, {0.5, 0.5}, style);
            break;
        }
    }
}

}  // namespace

std::vector<Contour> contoursOf(const Grid& grid, const Field& field, const std::vector<Tick>& levels) {
    const vtkSmartPointer<vtkPolyData> surface = surfaceOf(grid, field);
    if (surface->GetNumberOfCells() == 0) return {};
    const vtkNew<vtkContourFilter> contour;
    contour->SetInputData(surface);
    contour->ComputeNormalsOff();
    const vtkNew<vtkStripper> joiner;
    joiner->SetInputConnection(contour->GetOutputPort());
    joiner->JoinContiguousSegmentsOn();
    std::vector<Contour> contours;
    for (const Tick& level : levels) {
        if (level.value <= field.values.minCoeff() || level.value >= field.values.maxCoeff()) continue;
        contour->SetValue(0, level.value);
        joiner->Update();
        contours.push_back({level, linesOf(*joiner->GetOutput(), grid.centre(0))});
    }
    return contours;
}

void paintContours(Canvas& canvas, const Viewport& view, const std::vector<Contour>& contours) {
    for (const Contour& contour : contours) {
        const std::vector<Polyline> lines = view.toCanvas(contour.lines);
        canvas.stroke(lines, 4, withOpacity(kWhite, 0.6));
        canvas.stroke(lines, 2, kBlack);
    }
}

void labelContours(Canvas& canvas, const Viewport& view, const std::vector<Contour>& contours) {
    std::vector<Box> taken;
    for (const Contour& contour : contours)
        paintLabels(canvas, view.frame, contour.level.label, view.toCanvas(contour.lines), taken);
}

}  // namespace throng::render
