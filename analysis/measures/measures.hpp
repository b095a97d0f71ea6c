#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace throng {

// docs/measures.md defines these. All are over the time window of the fields.

struct LineMeasure {
    struct Crossing {
        double time = 0;
        std::uint32_t person = 0;
    };

    std::string name;
    double length = 0;
    std::vector<Crossing> crossings;  ///< each person's first, in order of time
    std::optional<double> flow;       ///< persons per second
};

/// Densities are persons per m², and speeds m/s.
struct AreaState {
    double density = 0;
    std::optional<double> speed;           ///< if anyone is there
    std::optional<double> voronoiDensity;  ///< this and the next need a floor
    std::optional<double> voronoiSpeed;
};

struct AreaMeasure {
    std::string name;
    double size = 0;                ///< m²
    std::vector<AreaState> states;  ///< at each of the measures' times
    AreaState mean;
};

struct Measures {
    std::vector<double> times;  ///< of the frames
    std::vector<LineMeasure> lines;
    std::vector<AreaMeasure> areas;
};

}  // namespace throng
