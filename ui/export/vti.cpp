#include "ui/export/vti.hpp"

#include <vtkCellData.h>
#include <vtkFieldData.h>
#include <vtkFloatArray.h>
#include <vtkImageData.h>
#include <vtkNew.h>
#include <vtkStringArray.h>
#include <vtkUnsignedCharArray.h>
#include <vtkXMLImageDataWriter.h>

#include <algorithm>
#include <format>
#include <limits>
#include <ostream>

#include "analysis/grid/cell_lookup.hpp"
#include "core/input_error.hpp"
#include "core/phrase.hpp"
#include "core/scenario/flight_shape.hpp"
#include "ui/render/storey_figures.hpp"

namespace throng::exports {
namespace {

constexpr Eigen::Index kNoCell = -1;

/// For each cell of the image, the one of the grid that it shows. Of two, that is the one with more floor.
std::vector<Eigen::Index> sourcesOf(const Fields& fields, const detail::CellRange& extent,
                                    const std::vector<detail::Storey>& storeys) {
    const Grid& grid = fields.grid;
    const Grid::Cell size = extent.sizes() + Grid::Cell::Ones();
    std::vector<Eigen::Index> sources(size.prod() * std::max<std::size_t>(1, storeys.size()), kNoCell);
    const auto place = [&](Eigen::Index from, Eigen::Index to, std::int64_t layer) {
        for (Eigen::Index i = from; i < to; ++i) {
            Eigen::Index& source =
                sources[layer * size.prod() + (grid.cells[i] - extent.min()).dot(Grid::Cell(1, size.x()))];
            if (source == kNoCell ||
                fields.walkableFraction.values[i] > fields.walkableFraction.values[source])
                source = i;
        }
    };
    if (storeys.empty()) place(0, std::ssize(grid.cells), 0);
    std::int64_t layer = 0;
    for (const detail::Storey& storey : render::withoutRepeats(storeys)) {
        for (const std::uint32_t surface : storey.surfaces) {
            const auto cells = std::ranges::equal_range(grid.surfaces, surface);
            place(cells.begin() - grid.surfaces.begin(), cells.end() - grid.surfaces.begin(), layer);
        }
        ++layer;
    }
    return sources;
}

vtkFloatArray& addCellArray(vtkImageData& image, const std::string& name, int components) {
    const vtkNew<vtkFloatArray> array;
    array->SetName(name.c_str());
    array->SetNumberOfComponents(components);
    array->SetNumberOfTuples(image.GetNumberOfCells());
    array->FillValue(std::numeric_limits<float>::quiet_NaN());
    image.GetCellData()->AddArray(array);
    return *array;
}

void addFieldArray(vtkImageData& image, const std::vector<Eigen::Index>& sources, const std::string& name,
                   const std::vector<const Field*>& parts) {
    vtkFloatArray& array = addCellArray(image, name, parts.size() == 1 ? 1 : 3);
    for (vtkIdType cell = 0; cell < std::ssize(sources); ++cell) {
        const Eigen::Index i = sources[cell];
        for (int part = 0; i != kNoCell && parts[0]->hasData[i] && part < array.GetNumberOfComponents();
             ++part)
            array.SetComponent(cell, part, part < 2 ? parts[part]->values[i] : 0);
    }
}

void addNameArray(vtkImageData& image, const char* name, const std::vector<std::string>& names) {
    const vtkNew<vtkStringArray> array;
    array->SetName(name);
    for (const std::string& one : names) array->InsertNextValue(one);
    image.GetFieldData()->AddArray(array);
}

void addLevelArrays(vtkImageData& image, const std::vector<Eigen::Index>& sources, const Grid& grid,
                    const Scenario& scenario, const std::vector<detail::Storey>& storeys) {
    std::vector<detail::FlightShape> flights;
    flights.reserve(scenario.stairs.size());
    for (const Flight& flight : scenario.stairs) flights.emplace_back(scenario, flight);
    vtkFloatArray& elevations = addCellArray(image, "elevation", 1);
    vtkFloatArray& surfaces = addCellArray(image, "surface", 1);
    for (vtkIdType cell = 0; cell < std::ssize(sources); ++cell) {
        if (sources[cell] == kNoCell) continue;
        const std::uint32_t surface = grid.surfaces[sources[cell]];
        surfaces.SetComponent(cell, 0, surface);
        elevations.SetComponent(
            cell, 0,
            surface < scenario.levels.size()
                ? scenario.levels[surface].elevation
                : flights.at(surface - scenario.levels.size()).elevationAt(grid.centre(sources[cell])));
    }
    std::vector<std::string> layers;
    layers.reserve(storeys.size());
    for (const detail::Storey& storey : storeys) layers.push_back(scenario.levels[storey.level].name);
    addNameArray(image, "layer_names", layers);
    addNameArray(image, "surface_names", grid.surfaceNames);
}

}  // namespace

void writeVti(std::ostream& out, const Fields& fields, const Scenario& scenario,
              const std::vector<detail::Storey>& storeys) {
    constexpr std::int64_t kMostCells = 20'000'000;
    const Grid& grid = fields.grid;
    const detail::CellRange extent = detail::extentOf(grid);
    const Grid::Cell size = extent.sizes() + Grid::Cell::Ones();
    const int layers = std::max(1, static_cast<int>(storeys.size()));
    if (size.prod() > kMostCells / layers) {
        throw detail::errorAt(
            Setting::CellSize,
            std::format("a VTI file of {} × {}{} cells is past the limit of {}; choose larger cells",
                        size.x(), size.y(), layers > 1 ? std::format(" × {}", layers) : "", kMostCells));
    }
    const std::vector<Eigen::Index> sources = sourcesOf(fields, extent, storeys);

    const vtkNew<vtkImageData> image;
    const Point corner = grid.origin + grid.cellSize * extent.min().cast<double>();
    const double lowest = storeys.empty() ? 0 : scenario.levels[storeys.front().level].elevation;
    const double height = storeys.empty() ? 0 : scenario.levels[storeys.back().level].elevation - lowest;
    image->SetDimensions(static_cast<int>(size.x()) + 1, static_cast<int>(size.y()) + 1,
                         layers > 1 ? layers + 1 : 1);
    image->SetOrigin(corner.x(), corner.y(), lowest);
    image->SetSpacing(grid.cellSize, grid.cellSize, height > 0 ? height / (layers - 1) : grid.cellSize);
    for (const Field* field : fields.all()) addFieldArray(*image, sources, field->name, {field});
    addFieldArray(*image, sources, "velocity", {&fields.meanVx, &fields.meanVy});
    addFieldArray(*image, sources, "direction", {&fields.directionX, &fields.directionY});
    if (!storeys.empty()) addLevelArrays(*image, sources, grid, scenario, storeys);
    image->GetCellData()->SetActiveScalars(fields.density.name.c_str());
    image->GetCellData()->SetActiveVectors("velocity");
    vtkUnsignedCharArray* hidden = image->AllocateCellGhostArray();
    for (vtkIdType cell = 0; cell < std::ssize(sources); ++cell)
        hidden->SetValue(cell, sources[cell] == kNoCell ? vtkDataSetAttributes::HIDDENCELL : 0);

    const vtkNew<vtkXMLImageDataWriter> writer;
    writer->SetInputData(image);
    writer->WriteToOutputStringOn();
    if (writer->Write() == 0) throw std::runtime_error("cannot encode the fields as VTI");
    out << writer->GetOutputString();
}

}  // namespace throng::exports
