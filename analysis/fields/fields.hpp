#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/geometry/region.hpp"

namespace throng {

struct FieldOptions {
    double cell = 0.5;             ///< side in metres
    Point origin = Point::Zero();  ///< cell edges lie at multiples of `cell` from here
    std::optional<double> from;    ///< seconds; both ends of the window are included
    std::optional<double> to;
    bool diagnostics = false;  ///< adds the fields that need each person's neighbours, and so take longer

    bool operator==(const FieldOptions&) const = default;
};

/// The square cells that overlap the floor or hold a sample. A cell includes its lower and left edges.
struct Grid {
    /// Column and row, counted from the origin.
    using Cell = Eigen::Matrix<std::int64_t, 2, 1>;

    double cellSize = 0.5;
    Point origin = Point::Zero();
    std::vector<Cell> cells;  ///< row by row from the south, each from the west

    [[nodiscard]] Point centre(std::size_t index) const {
        return origin + cellSize * (cells[index].cast<double>() + Point::Constant(0.5));
    }
};

/// A value for each cell of a grid. "Nobody was here" is not zero, so some cells have none.
struct Field {
    std::string name;  ///< its column in fields.csv
    std::string unit;
    Eigen::ArrayXd values;  ///< 0 where there is no data
    Eigen::ArrayX<bool> hasData;
};

/// docs/outputs.md defines each field.
struct Fields {
    Grid grid;
    double from = 0;  ///< the times of the first and last frame in the window
    double to = 0;
    std::size_t frames = 0;

    Field samples;
    Field occupied;
    Field walkableFraction;
    Field density;
    Field meanVx;
    Field meanVy;
    Field speed;
    Field directionX;
    Field directionY;
    Field coherence;
    Field timeToExit;
    Field censoredSamples;
    Field lastOccupied;

    // Without a name or values unless the options ask for diagnostics.
    Field overlap;
    Field stuck;
    Field latticeOrder;

    /// Those that were computed, in the order of fields.csv.
    [[nodiscard]] std::vector<const Field*> all() const {
        std::vector<const Field*> fields{
            &samples,    &occupied,   &walkableFraction, &density,    &meanVx,          &meanVy,      &speed,
            &directionX, &directionY, &coherence,        &timeToExit, &censoredSamples, &lastOccupied};
        if (!overlap.name.empty()) fields.insert(fields.end(), {&overlap, &stuck, &latticeOrder});
        return fields;
    }
};

}  // namespace throng
