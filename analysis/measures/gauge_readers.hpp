#pragma once

#include "analysis/measures/measures.hpp"
#include "analysis/measures/voronoi.hpp"
#include "core/history/record.hpp"

namespace throng::detail {

/// Notes when each person first crosses each counting line, in either direction.
class LineCounter {
public:
    explicit LineCounter(const RunRecord& record);

    [[nodiscard]] bool countsAny() const { return !lines_.empty(); }

    /// Takes every frame from the start.
    void add(const Frame& frame);

    /// For a run that goes on: takes the departures that its record now has for the people of a frame.
    void learnDepartures(const RunRecord& record, const Frame& frame);

    /// The crossings from `from` to `to`.
    [[nodiscard]] std::vector<LineMeasure> measures(double from, double to) const;

private:
    struct Counted {
        CountingLine gauge;
        std::size_t level;
        std::vector<bool> crossed;  ///< by id
        std::vector<LineMeasure::Crossing> crossings;
    };

    void step(std::uint32_t id, const Point& to, std::uint32_t surface, double time);

    std::vector<Counted> lines_;
    std::vector<std::optional<Point>> last_;  ///< by id
    std::vector<std::uint32_t> lastSurfaces_;
    std::vector<std::optional<Departure>> departures_;  ///< of a simulated run, whose tracks end just before
    std::vector<std::vector<Segment>> exits_;
    double frameInterval_;
};

/// Follows density and speed in the measurement areas.
class AreaWatcher {
public:
    explicit AreaWatcher(const std::vector<MeasurementArea>& areas);

    /// `cells` is null without a floor.
    void add(const Frame& frame, Velocities velocities, const std::vector<VoronoiCell>* cells);

    [[nodiscard]] std::vector<AreaMeasure> measures() const;

private:
    std::vector<TriangleMesh> meshes_;
    std::vector<AreaMeasure> measures_;
};

/// A sentence for each line, area and congested place, and for the doors with the longest queues.
std::vector<std::string> describeMeasures(const Measures& measures, const Fields& fields);

}  // namespace throng::detail
