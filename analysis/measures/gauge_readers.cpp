#include "analysis/measures/gauge_readers.hpp"

#include <algorithm>
#include <format>

#include "analysis/measures/evacuation.hpp"
#include "core/geometry/shape.hpp"
#include "core/scenario/levels.hpp"
#include "core/scenario/limits.hpp"

namespace throng::detail {
namespace {

/// A little past the exit's nearest point, so that a line in the door is crossed too.
Point throughExit(const std::vector<Segment>& exit, const Point& from) {
    const Point door = closestPoint(
        std::ranges::min(exit, {}, [&](const Segment& edge) { return distance(edge, from); }), from);
    return door + 2 * kOnWall * (door - from).normalized();
}

template <typename Value>
std::optional<double> meanOver(const std::vector<AreaState>& states, Value AreaState::* member) {
    double sum = 0;
    double count = 0;
    for (const AreaState& state : states) {
        const std::optional<double> value = state.*member;
        sum += value.value_or(0);
        count += value ? 1 : 0;
    }
    return count > 0 ? std::optional(sum / count) : std::nullopt;
}

}  // namespace

LineCounter::LineCounter(const RunRecord& record) : frameInterval_(record.frameInterval) {
    for (const CountingLine& gauge : record.scenario.gauges.lines)
        lines_.push_back(
            {gauge, levelIndex(record.scenario, gauge.level), std::vector<bool>(record.people.size())});
    if (lines_.empty()) return;
    last_.resize(record.people.size());
    lastSurfaces_.resize(last_.size());
    if (record.source) return;
    for (const Person& person : record.people) departures_.push_back(person.departure);
    for (const Exit& exit : exitsOf(record.scenario)) {
        const auto* line = std::get_if<Segment>(&exit.shape);
        exits_.push_back(line != nullptr ? std::vector{*line} : edges(std::get<Region>(exit.shape)));
    }
}

/// Someone who stands on a line has not yet crossed it.
void LineCounter::step(std::uint32_t id, const Point& to, std::uint32_t surface, double time) {
    constexpr double kOnLine = 1e-5;
    const Point from = last_.at(id).value_or(to);
    const std::uint32_t before = last_[id] ? lastSurfaces_[id] : surface;
    lastSurfaces_[id] = surface;
    for (Counted& counted : lines_) {
        if (surface != counted.level && before != counted.level) continue;
        const Segment& line = counted.gauge.line;
        if (counted.crossed[id] || distance(line, to) < kOnLine ||
            (!meet(line, {from, to}) && distance(line, from) >= kOnLine))
            continue;
        counted.crossed[id] = true;
        counted.crossings.push_back({time, id});
    }
}

void LineCounter::add(const Frame& frame) {
    for (std::size_t i = 0; i < frame.ids.size() && !lines_.empty(); ++i) {
        const std::uint32_t id = frame.ids[i];
        const Point& position = frame.positions[i];
        const std::uint32_t surface = frame.surfaces.empty() ? 0 : frame.surfaces[i];
        step(id, position, surface, frame.time);
        const auto departure = departures_.empty() ? std::nullopt : departures_[id];
        if (!departure || departure->time > frame.time + frameInterval_ + 1e-9) {
            last_[id] = position;
            continue;
        }
        // Their last sample may be rounded onto the exit, so the way there comes from the one before.
        const std::vector<Segment>& exit = exits_[departure->exit];
        const Point beyond = throughExit(exit, position);
        const Point end =
            (beyond - position).norm() > kOnWall ? beyond : throughExit(exit, last_[id].value_or(position));
        last_[id] = position;
        step(id, end, surface, departure->time);
    }
}

void LineCounter::learnDepartures(const RunRecord& record, const Frame& frame) {
    if (departures_.empty()) return;
    for (const std::uint32_t id : frame.ids) departures_[id] = record.people[id].departure;
}

std::vector<LineMeasure> LineCounter::measures(double from, double to) const {
    std::vector<LineMeasure> measures;
    for (const Counted& counted : lines_) {
        LineMeasure& measure = measures.emplace_back(counted.gauge.name, length(counted.gauge.line));
        std::vector<double> times;
        for (const LineMeasure::Crossing& crossing : counted.crossings) {
            if (crossing.time < from - 1e-6 || crossing.time > to + 1e-6) continue;
            measure.crossings.push_back(crossing);
            times.push_back(crossing.time);
        }
        std::ranges::stable_sort(measure.crossings, {}, &LineMeasure::Crossing::time);
        measure.flow = flowOf(std::move(times));
    }
    return measures;
}

AreaWatcher::AreaWatcher(const std::vector<MeasurementArea>& areas) {
    for (const auto& [name, region, level] : areas) {
        meshes_.emplace_back(region);
        measures_.push_back({name, area(Shape(region).region())});
    }
}

void AreaWatcher::add(const Frame& frame, Velocities velocities, const std::vector<VoronoiCell>* cells) {
    for (std::size_t index = 0; index < meshes_.size(); ++index) {
        const TriangleMesh& mesh = meshes_[index];
        double people = 0;
        double movers = 0;
        double speeds = 0;
        Point voronoi = Point::Zero();
        for (std::size_t i = 0; i < frame.ids.size(); ++i) {
            const double speed = velocities[i].value_or(Point::Zero()).norm();
            if (mesh.locate(frame.positions[i]) != TriangleMesh::kNone) {
                ++people;
                movers += velocities[i] ? 1 : 0;
                speeds += speed;
            }
            if (cells == nullptr) continue;
            for (const Convex& part : (*cells)[i].parts)
                voronoi += mesh.overlapWith(part) * Point(1 / (*cells)[i].area, speed);
        }
        AreaMeasure& measure = measures_[index];
        AreaState& state = measure.states.emplace_back(people / measure.size);
        if (movers > 0) state.speed = speeds / movers;
        if (cells == nullptr) continue;
        state.voronoiDensity = voronoi.x() / measure.size;
        state.voronoiSpeed = voronoi.y() / measure.size;
    }
}

std::vector<AreaMeasure> AreaWatcher::measures() const {
    std::vector<AreaMeasure> measures = measures_;
    for (AreaMeasure& measure : measures) {
        const std::vector<AreaState>& states = measure.states;
        measure.mean = {meanOver(states, &AreaState::density).value_or(0),
                        meanOver(states, &AreaState::speed), meanOver(states, &AreaState::voronoiDensity),
                        meanOver(states, &AreaState::voronoiSpeed)};
    }
    return measures;
}

std::vector<std::string> describeMeasures(const Measures& measures, const Fields& fields) {
    constexpr std::size_t kMostPlaces = 5;
    std::vector<std::string> lines;
    lines.reserve(measures.lines.size() + measures.areas.size() + kMostPlaces + 1);
    std::vector<DoorMeasure> doors = measures.doors;
    std::erase_if(doors, [](const DoorMeasure& door) {
        return door.kind == DoorMeasure::Kind::Exit || door.count == 0;
    });
    std::ranges::stable_sort(doors, std::greater(), &DoorMeasure::maxQueue);
    for (const DoorMeasure& door : std::span(doors).first(std::min(kMostPlaces, doors.size()))) {
        lines.push_back(std::format("{}: {} pass{}, up to {} queuing", door.name, door.count,
                                    door.flow ? std::format(", {:.2f} persons/s", *door.flow) : "",
                                    door.maxQueue));
    }
    if (doors.size() > kMostPlaces)
        lines.push_back(
            std::format("doors.csv has {} more doors that were used", doors.size() - kMostPlaces));
    for (const LineMeasure& line : measures.lines)
        lines.push_back(std::format("{}: {} cross{}", line.name, line.crossings.size(),
                                    line.flow ? std::format(", {:.2f} persons/s", *line.flow) : ""));
    for (const auto& [name, size, states, mean] : measures.areas) {
        lines.push_back(
            std::format("{}: {:.2f} persons/m²{}{}", name, mean.density,
                        mean.voronoiDensity ? std::format(" (Voronoi {:.2f})", *mean.voronoiDensity) : "",
                        mean.speed ? std::format(", {:.2f} m/s", *mean.speed) : ""));
    }
    for (const CongestedPlace& place :
         std::span(fields.congestion).first(std::min(kMostPlaces, fields.congestion.size()))) {
        lines.push_back(std::format(
            "Congested near {}{} for {:.1f} s, between {:.1f} and {:.1f} s, up to {:.1f} persons/m²",
            describe(place.position), place.level.empty() ? "" : " on “" + place.level + "”", place.duration,
            place.from, place.to, place.peakDensity));
    }
    if (fields.congestion.size() > kMostPlaces)
        lines.push_back(
            std::format("The summary has {} more congested places", fields.congestion.size() - kMostPlaces));
    if (!fields.congested.name.empty() && fields.congestion.empty())
        lines.emplace_back("No place is congested by the IMO rule");
    return lines;
}

}  // namespace throng::detail
