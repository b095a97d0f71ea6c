#include "core/simulation/capture.hpp"

#include <algorithm>
#include <limits>

namespace throng::detail {
namespace {

/// Takes time with the number of all people, but far less for each than sorting does.
void listByTable(const RunState& run, Frame& frame) {
    constexpr float kAbsent = std::numeric_limits<float>::infinity();
    const Crowd& crowd = run.crowd;
    std::vector<Vec> byId(run.record.people.size(), Vec(kAbsent, kAbsent));
    for (int i = 0; i < crowd.size; ++i) {
        if (crowd.outflow[i] == kInside) byId[crowd.id[i]] = crowd.motion.position(i);
    }
    frame.ids.resize(crowd.size + 1);
    frame.positions.resize(crowd.size + 1);
    std::size_t count = 0;
    const Point origin = run.plan().origin;
    for (std::uint32_t id = 0; id < byId.size(); ++id) {
        frame.ids[count] = id;
        frame.positions[count] = origin + widened(byId[id]);
        count += byId[id].x() < kAbsent ? 1 : 0;  // a branch would often be guessed wrong
    }
    frame.ids.resize(count);
    frame.positions.resize(count);
}

void listBySorting(const RunState& run, Frame& frame) {
    std::vector<std::pair<std::uint32_t, int>> inside;
    for (int i = 0; i < run.crowd.size; ++i) {
        if (run.crowd.outflow[i] == kInside) inside.emplace_back(run.crowd.id[i], i);
    }
    std::ranges::sort(inside);
    frame.ids.clear();
    frame.positions.clear();
    for (const auto& [id, i] : inside) {
        frame.ids.push_back(id);
        frame.positions.push_back(run.positionOf(i));
    }
}

}  // namespace

void listThoseInside(const RunState& run, Frame& frame) {
    constexpr std::size_t kCostOfSorting = 20;
    const bool few = kCostOfSorting * run.crowd.size < run.record.people.size();
    (few ? listBySorting : listByTable)(run, frame);
    frame.surfaces.clear();
    frame.elevations.clear();
}

void listThoseInBuilding(const RunState& run, std::span<const LiftCar> cars, Frame& frame) {
    struct Sample {
        std::uint32_t id;
        std::uint32_t surface;
        Point position;
        double elevation;
    };
    constexpr int kAbsent = -1;
    std::vector<Sample> samples;
    samples.reserve(run.crowd.size);
    for (int i = 0; i < run.crowd.size; ++i) {
        if (run.crowd.outflow[i] != kInside) continue;
        const Point position = run.positionOf(i);
        samples.emplace_back(run.crowd.id[i], run.crowd.surface(i), position,
                             run.building().elevationAt(run.crowd.surface(i), position));
    }
    for (std::size_t lift = 0; lift < cars.size(); ++lift) {
        for (const Rider& rider : cars[lift].riders())
            samples.emplace_back(rider.id, run.building().surfaces() + lift, rider.position,
                                 cars[lift].elevation(run.clock.time()));
    }
    std::vector<int> byId(run.record.people.size(), kAbsent);
    for (int k = 0; k < std::ssize(samples); ++k) byId[samples[k].id] = k;
    std::erase(byId, kAbsent);
    const auto list = [&](auto& values, auto member) {
        values.resize(byId.size());
        std::ranges::transform(byId, values.begin(), [&](int k) { return samples[k].*member; });
    };
    list(frame.ids, &Sample::id);
    list(frame.positions, &Sample::position);
    list(frame.surfaces, &Sample::surface);
    list(frame.elevations, &Sample::elevation);
}

}  // namespace throng::detail
