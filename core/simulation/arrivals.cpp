#include "core/simulation/arrivals.hpp"
#include "core/assertion.hpp"

#include <algorithm>
#include <format>

#include "core/scenario/names.hpp"

namespace throng::detail {
namespace {

constexpr double kLate = 5;  // seconds

}  // namespace

Arrivals::Arrivals(const RunRecord& record, Crowd& crowd) : record_(&record) {
    std::vector<int> present;
    std::vector<int> coming;
    for (int i = 0; i < crowd.size; ++i)
        (record.scenario.crowds[record.people[i].crowd].rate ? coming : present).push_back(i);
    std::ranges::stable_sort(coming, {}, [&](int id) { return record.people[id].delay; });
    people_ = Crowd(static_cast<int>(coming.size()));
    people_.size = 0;
    for (const int i : coming) people_.append(crowd, i);
    crowd.keep(present);
}

Slice Arrivals::admit(double time, const CellIndex& cells, Crowd& crowd) {
    while (due_ < people_.size && timeOf(due_) <= time + 1e-9) queue_.push_back(due_++);
    const int first = crowd.size;
    std::vector<Slice> near;
    const auto comesIn = [&](int index) {
        const Vec spot = people_.motion.position(index);
        cells.around(spot, near);
        near.push_back({first, crowd.size});
        for (const auto [begin, end] : near) {
            for (int j = begin; j < end; ++j) {
                if ((crowd.motion.position(j) - spot).norm() < crowd.radius[j] + people_.radius[index])
                    return false;
            }
        }
        THRONG_ASSERT(!record_->people[people_.id[index]].departure);
        crowd.append(people_, index);
        if (time - timeOf(index) > kLate) lateness_.push_back(time - timeOf(index));
        return true;
    };
    std::vector<int> left;
    for (const int index : queue_) {
        if (!comesIn(index)) left.push_back(index);
    }
    queue_ = std::move(left);
    return {first, crowd.size};
}

std::vector<Body> Arrivals::wantedSpots() const {
    std::vector<Body> spots;
    spots.reserve(queue_.size());
    for (const int index : queue_)
        spots.push_back({.position = people_.motion.position(index), .radius = people_.radius[index]});
    return spots;
}

std::vector<std::uint32_t> Arrivals::absent() const {
    std::vector<std::uint32_t> ids(people_.id.begin() + due_, people_.id.begin() + people_.size);
    for (const int index : queue_) ids.push_back(people_.id[index]);
    return ids;
}

std::optional<std::string> Arrivals::warning(double time) const {
    std::vector<double> late = lateness_;
    for (const int index : queue_) {
        if (time - timeOf(index) > kLate) late.push_back(time - timeOf(index));
    }
    if (late.empty()) return {};
    return std::format("{} found no room on arriving, and waited outside the plan for {} to {:.0f} s",
                       countOfPeople(late.size()), kLate, std::ranges::max(late));
}

}  // namespace throng::detail
