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
}

}  // namespace throng::detail
