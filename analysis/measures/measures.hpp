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

/// A door, exit, stair or lift of a simulated run.
struct DoorMeasure {
    enum class Kind : std::uint8_t { Door, Exit, Stair, Lift };

    std::string name;
    Kind kind = Kind::Door;
    std::optional<double> width;  ///< clear, in metres; an exit that is an area has none
    std::size_t count = 0;        ///< of passes, either way
    std::optional<double> first;  ///< the time of the first pass
    std::optional<double> last;
    std::optional<double> flow;  ///< persons per second
    std::size_t maxQueue = 0;
    std::optional<double> meanWait;  ///< seconds, over all passes
    std::string
        level;  ///< for a stair its upper one, and for a lift its discharge level; empty without levels
};

struct RoomMeasure {
    std::string name;
    double size = 0;  ///< m² of floor
    std::size_t peopleAtStart = 0;
    std::optional<double> cleared;  ///< when the last person left it; nothing while someone is in it
    std::string level;
};

/// A level that is no mere landing. Those on its stairs have left it, and so have those in a refuge.
struct StoreyMeasure {
    std::string name;
    double elevation = 0;
    std::size_t peopleAtStart = 0;
    std::optional<double> cleared;  ///< when it was last empty of its own people; nothing while one is left
    std::vector<std::uint32_t>
        people;  ///< of those who started on it, how many are still there in each frame of the run
};

struct Measures {
    std::vector<double> times;  ///< of the frames
    std::vector<LineMeasure> lines;
    std::vector<AreaMeasure> areas;
    std::vector<DoorMeasure> doors;  ///< the exits first; these and the rooms cover the whole run
    std::vector<RoomMeasure> rooms;
    std::vector<StoreyMeasure> storeys;  ///< from the bottom up; empty without levels
};

}  // namespace throng
