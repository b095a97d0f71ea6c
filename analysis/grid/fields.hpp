#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/geometry/region.hpp"

namespace throng {

/// Fruin's scales of the level of service.
enum class ServiceScale : std::uint8_t { Walkway, Queue, Stair };

/// In the order of ServiceScale.
inline const std::vector<std::string>& serviceScaleNames() {
    static const std::vector<std::string> names{"walkway", "queue", "stair"};
    return names;
}

struct FieldOptions {
    double cell = 0.5;             ///< side in metres
    Point origin = Point::Zero();  ///< cell edges lie at multiples of `cell` from here
    std::optional<double> from;    ///< seconds; both ends of the window are included
    std::optional<double> to;
    bool diagnostics = false;  ///< adds the fields that need each person's neighbours, and so take longer

    bool voronoi = false;          ///< adds Voronoi density and speed
    bool crowding = false;         ///< adds the fields of the smoothed density, and the congested places
    double congestionDensity = 4;  ///< persons per m²
    ServiceScale serviceScale = ServiceScale::Walkway;

    /// The seconds that a velocity is taken over. By default 0.4 for a run's frames, and else one frame each
    /// way.
    std::optional<double> speedWindow;

    bool operator==(const FieldOptions&) const = default;
};

/// The square cells that overlap the floor or hold a sample. A cell includes its lower and left edges.
struct Grid {
    /// Column and row, counted from the origin.
    using Cell = Eigen::Matrix<std::int64_t, 2, 1>;

    double cellSize = 0.5;
    Point origin = Point::Zero();
    std::vector<Cell> cells;  ///< row by row from the south, each from the west

    // With levels, each level and then each stair has cells of its own, which come one surface after the
    // other.
    std::vector<std::uint32_t> surfaces;  ///< by cell, an index into `surfaceNames`; else empty
    std::vector<std::string> surfaceNames;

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
    std::string method;  ///< its scale or kernel, for a legend
};

/// Neighbouring cells that were above the congestion density for over a tenth of the time window.
struct CongestedPlace {
    Point position = Point::Zero();  ///< of the cell that was so for longest
    double duration = 0;             ///< of that cell, summed, in seconds
    double from = 0;                 ///< the first and last time that any was
    double to = 0;
    double area = 0;
    double peakDensity = 0;
    std::string level;  ///< the name of its level or stair; empty without levels
};

/// docs/outputs.md and docs/measures.md define each field.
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

    // Without a name or values unless the options ask for them.
    Field overlap;
    Field stuck;
    Field latticeOrder;
    Field voronoiDensity;
    Field voronoiSpeed;
    Field peakDensity;
    Field levelOfService;
    Field timeAbove;
    Field congested;
    Field pressure;
    std::vector<CongestedPlace> congestion;  ///< the longest first

    // Without a name or values unless the scenario has smoke.
    Field aset;
    Field margin;

    /// Those that were computed, in the order of fields.csv.
    [[nodiscard]] std::vector<const Field*> all() const {
        std::vector<const Field*> fields{
            &samples,    &occupied,   &walkableFraction, &density,    &meanVx,          &meanVy,      &speed,
            &directionX, &directionY, &coherence,        &timeToExit, &censoredSamples, &lastOccupied};
        for (const Field* extra :
             {&overlap, &stuck, &latticeOrder, &voronoiDensity, &voronoiSpeed, &peakDensity, &levelOfService,
              &timeAbove, &congested, &pressure, &aset, &margin}) {
            if (!extra->name.empty()) fields.push_back(extra);
        }
        return fields;
    }
};

}  // namespace throng
