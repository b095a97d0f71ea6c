#pragma once

#include "analysis/fields/fields.hpp"
#include "core/environment/smoke.hpp"
#include "ui/render/smoke_veil.hpp"
#include "ui/render/view_spec.hpp"

// What pictures need from a scenario's smoke. It takes time, since it reads the slices.

namespace throng::render {

/// For drawing only: in `aset` and `margin`, a cell that has smoke data and passes no limit gets the value
/// HeatImage::kNeverLost. In `margin` it must have been left before the data end. Throws InputError.
Fields withCellsNeverLost(Fields fields, const Scenario& scenario);

bool showsSmoke(const ViewSpec& spec, const Scenario& scenario);

/// Makes the veil of any time. Where the slices cannot be read, the veil says so. For one thread at a time.
class VeilMaker {
public:
    explicit VeilMaker(const Scenario& scenario);

    SmokeVeil at(double time);

private:
    struct Cell {
        Box box;
        Point sample;  ///< on the floor
        std::uint32_t surface = 0;
    };

    void addCells(const Region& floor, std::uint32_t surface, double size);

    std::optional<detail::SmokeCursor> cursor_;
    std::string problem_;      ///< why there is no cursor
    std::vector<Cell> cells_;  ///< by surface, and row by row
};

}  // namespace throng::render
