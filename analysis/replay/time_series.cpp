#include "analysis/replay/time_series.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/fields/crowding.hpp"
#include "analysis/grid/kinematics.hpp"
#include "analysis/replay/sliding_density.hpp"
#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "core/scenario/levels.hpp"

namespace throng::detail {
namespace {

Frame withOnly(std::uint32_t id, const Frame& frame) {
    const auto found = std::ranges::lower_bound(frame.ids, id);
    if (found == frame.ids.end() || *found != id) return {.time = frame.time};
    return {frame.time, {id}, {frame.positions[found - frame.ids.begin()]}};
}

/// The cells whose floor bears on the smoothed density of one.
struct Surroundings {
    Surroundings(const Fields& fields, Eigen::Index cell)
        : grid{.cellSize = fields.grid.cellSize,
               .origin = fields.grid.origin,
               .surfaceNames = fields.grid.surfaceNames} {
        const Grid& whole = fields.grid;
        std::vector<Eigen::Index> picked;
        for (Eigen::Index i = 0; i < std::ssize(whole.cells); ++i) {
            if (!whole.surfaces.empty() && whole.surfaces[i] != whole.surfaces[cell]) continue;
            if ((whole.centre(i) - whole.centre(cell)).cwiseAbs().maxCoeff() > 3 * kKernelRadius) continue;
            if (i == cell) middle = std::ssize(picked);
            picked.push_back(i);
            grid.cells.push_back(whole.cells[i]);
        }
        if (!whole.surfaces.empty()) grid.surfaces.assign(picked.size(), whole.surfaces[cell]);
        walkable = fields.walkableFraction.values(picked);
    }

    Grid grid;
    Eigen::ArrayXd walkable;
    Eigen::Index middle = 0;
};

}  // namespace

void TimeSeries::add(double time, double value) {
    times.push_back(time);
    values.push_back(value);
}

std::optional<double> TimeSeries::at(double time) const {
    const auto later = std::ranges::upper_bound(times, time + 1e-7) - times.begin();
    return later == 0 || std::isnan(values[later - 1]) ? std::nullopt : std::optional(values[later - 1]);
}

std::optional<TimeSeries> speedOfPerson(HistoryReader& history, std::uint32_t id, double speedWindow,
                                        const std::stop_token& stop) {
    const RunRecord& record = history.record();
    const std::optional<Departure>& departure = record.people.at(id).departure;
    // An imported track goes on beyond the line that counts as its exit.
    const double gone = departure && !record.source ? departure->time : HUGE_VAL;
    TimeSeries speeds;
    const Kinematics::Take take = [&](const Frame& frame, Velocities velocities) {
        const std::optional<Point> velocity = velocities.empty() ? std::nullopt : velocities.front();
        if (frame.time < gone) speeds.add(frame.time, velocity ? velocity->norm() : NAN);
    };
    Kinematics kinematics(framesEachWay(speedWindow, record.frameInterval));
    history.seek(0);
    for (Frame frame; history.next(frame) && frame.time <= gone;) {
        if (stop.stop_requested()) return {};
        kinematics.add(withOnly(id, frame), take);
    }
    kinematics.finish(take);
    if (std::isfinite(gone)) speeds.add(gone, NAN);
    return speeds;
}

std::optional<TimeSeries> peopleInRoom(HistoryReader& history, std::size_t room,
                                       const std::stop_token& stop) {
    const RunRecord& record = history.record();
    const Space& space = record.scenario.rooms.at(room);
    const std::size_t level = levelIndex(record.scenario, space.level);
    const std::vector<Segment> outline = edges(Shape(space.area).region());
    const Box extent = bounds(space.area);
    TimeSeries people;
    history.seek(0);
    for (Frame frame; history.next(frame);) {
        if (stop.stop_requested()) return {};
        double inside = 0;
        std::vector<double> departures;  // before the next frame
        for (std::size_t i = 0; i < frame.ids.size(); ++i) {
            if ((!frame.surfaces.empty() && frame.surfaces[i] != level) ||
                !extent.contains(frame.positions[i]) || !encloses(outline, frame.positions[i]))
                continue;
            ++inside;
            const std::optional<Departure>& departure = record.people.at(frame.ids[i]).departure;
            if (departure && departure->time < frame.time + record.frameInterval - 1e-9)
                departures.push_back(std::max(frame.time, departure->time));
        }
        people.add(frame.time, inside);
        std::ranges::sort(departures);
        for (const double time : departures) people.add(time, --inside);
    }
    return people;
}

std::optional<TimeSeries> densityInCell(HistoryReader& history, const Fields& fields, Eigen::Index cell,
                                        double window, const std::stop_token& stop) {
    const RunRecord& record = history.record();
    const Surroundings near(fields, cell);
    SlidingDensity density(history, near.grid, near.walkable, window);
    TimeSeries densities;
    for (std::size_t frame = 0; frame < history.frameCount(); ++frame) {
        const double time = record.startTime() + static_cast<double>(frame) * record.frameInterval;
        if (!density.moveTo(time, stop)) return {};
        densities.add(time, near.walkable[near.middle] > 0 ? density.densityAt(near.middle) : NAN);
    }
    return densities;
}

}  // namespace throng::detail
