#include "app/python/bindings/fields.hpp"

#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <cmath>

#include "app/python/bindings/arrays.hpp"
#include "core/input_error.hpp"
#include "core/scenario/names.hpp"

namespace throng::python {
namespace {

namespace nb = nanobind;

void setOrigin(FieldOptions& options, const std::array<double, 2>& origin) {
    options.origin = {origin[0], origin[1]};
}

void setServiceScale(FieldOptions& options, const std::string& name) {
    const std::vector<std::string>& names = serviceScaleNames();
    const auto found = std::ranges::find(names, detail::lowerCase(name));
    if (found == names.end())
        throw InputError("service_scale",
                         "there is no scale \"" + name + "\"; " + detail::suggestion(name, names));
    options.serviceScale = static_cast<ServiceScale>(found - names.begin());
}

nb::object cellsOf(const Grid& grid) {
    std::vector<std::int64_t> numbers;
    for (const Grid::Cell& cell : grid.cells) numbers.insert(numbers.end(), {cell.x(), cell.y()});
    return arrayOf(std::move(numbers), 2);
}

}  // namespace

nb::list columnsOf(const std::vector<const Field*>& fields) {
    nb::list columns;
    for (const Field* field : fields) {
        std::vector<double> values(field->values.size());
        Eigen::Map<Eigen::ArrayXd>(values.data(), std::ssize(values)) =
            field->hasData.select(field->values, NAN);
        columns.append(nb::make_tuple(field->name, field->unit, arrayOf(std::move(values))));
    }
    return columns;
}

void bindFields(nb::module_& module) {
    nb::class_<FieldOptions>(module, "FieldOptions")
        .def(nb::init())
        .def_rw("cell", &FieldOptions::cell)
        .def_rw("from_s", &FieldOptions::from, nb::arg().none())
        .def_rw("to_s", &FieldOptions::to, nb::arg().none())
        .def_rw("speed_window", &FieldOptions::speedWindow, nb::arg().none())
        .def_rw("voronoi", &FieldOptions::voronoi)
        .def_rw("crowding", &FieldOptions::crowding)
        .def_rw("congestion_density", &FieldOptions::congestionDensity)
        .def_rw("diagnostics", &FieldOptions::diagnostics)
        .def("set_origin", setOrigin, nb::arg("origin"))
        .def("set_service_scale", setServiceScale, nb::arg("name"));
    nb::class_<Grid>(module, "Grid")
        .def_ro("cell", &Grid::cellSize)
        .def_ro("surface_names", &Grid::surfaceNames)
        .def_prop_ro("origin",
                     [](const Grid& grid) { return nb::make_tuple(grid.origin.x(), grid.origin.y()); })
        .def("cells", cellsOf)
        .def("surfaces", [](const Grid& grid) { return arrayOf(grid.surfaces); });
}

}  // namespace throng::python
