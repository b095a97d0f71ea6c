#include "ui/export/vti.hpp"

#include <vtkCellData.h>
#include <vtkFloatArray.h>
#include <vtkImageData.h>
#include <vtkNew.h>
#include <vtkUnsignedCharArray.h>
#include <vtkXMLImageDataWriter.h>

#include <format>
#include <limits>
#include <ostream>

#include "analysis/grid/cell_lookup.hpp"
#include "core/input_error.hpp"
#include "core/phrase.hpp"

namespace throng::exports {

void writeVti(std::ostream& out, const Fields& fields) {
    constexpr std::int64_t kMostCells = 20'000'000;
    const Grid& grid = fields.grid;
    const detail::CellRange extent = detail::extentOf(grid);
    const Grid::Cell size = extent.sizes() + Grid::Cell::Ones();
    if (size.prod() > kMostCells) {
        throw detail::errorAt(
            Setting::CellSize,
            std::format("a VTI file of {} × {} cells is past the limit of {}; choose larger cells", size.x(),
                        size.y(), kMostCells));
    }
    const auto placeOf = [&](Eigen::Index cell) {
        return (grid.cells[cell] - extent.min()).dot(Grid::Cell(1, size.x()));
    };

    const vtkNew<vtkImageData> image;
    const Point corner = grid.origin + grid.cellSize * extent.min().cast<double>();
    image->SetDimensions(static_cast<int>(size.x()) + 1, static_cast<int>(size.y()) + 1, 1);
    image->SetOrigin(corner.x(), corner.y(), 0);
    image->SetSpacing(grid.cellSize, grid.cellSize, grid.cellSize);
    const auto addArray = [&](const std::string& name, const std::vector<const Field*>& parts) {
        const vtkNew<vtkFloatArray> array;
        array->SetName(name.c_str());
        array->SetNumberOfComponents(parts.size() == 1 ? 1 : 3);
        array->SetNumberOfTuples(size.prod());
        array->FillValue(std::numeric_limits<float>::quiet_NaN());
        for (Eigen::Index i = 0; i < std::ssize(grid.cells); ++i) {
            for (int part = 0; parts[0]->hasData[i] && part < array->GetNumberOfComponents(); ++part)
                array->SetComponent(placeOf(i), part, part < 2 ? parts[part]->values[i] : 0);
        }
        image->GetCellData()->AddArray(array);
    };
    for (const Field* field : fields.all()) addArray(field->name, {field});
    addArray("velocity", {&fields.meanVx, &fields.meanVy});
    addArray("direction", {&fields.directionX, &fields.directionY});
    image->GetCellData()->SetActiveScalars(fields.density.name.c_str());
    image->GetCellData()->SetActiveVectors("velocity");
    vtkUnsignedCharArray* hidden = image->AllocateCellGhostArray();
    hidden->FillValue(vtkDataSetAttributes::HIDDENCELL);
    for (Eigen::Index i = 0; i < std::ssize(grid.cells); ++i) hidden->SetValue(placeOf(i), 0);

    const vtkNew<vtkXMLImageDataWriter> writer;
    writer->SetInputData(image);
    writer->WriteToOutputStringOn();
    if (writer->Write() == 0) throw std::runtime_error("cannot encode the fields as VTI");
    out << writer->GetOutputString();
}

}  // namespace throng::exports
