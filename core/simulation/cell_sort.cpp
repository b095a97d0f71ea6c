#include "core/simulation/cell_sort.hpp"
#include "core/assertion.hpp"

#include <algorithm>

namespace throng::detail {
namespace {

constexpr float kSlack = 0.4F;  // metres that people may move between two sorts

float reachOf(const MovementModel& model, const std::vector<Person>& people) {
    return static_cast<float>(model.reach(std::ranges::max(people, {}, &Person::radius).radius,
                                          std::ranges::max(people, {}, &Person::speed).speed));
}

}  // namespace

CellSort::CellSort(const RunState& run)
    : stride_(static_cast<float>(std::ranges::max(run.record.people, {}, &Person::speed).speed *
                                 run.clock.timeStep())),
      // Solid bodies look for neighbours one by one, and so would lose more by taller rows than they gain.
      // Whoever crosses a seam is far from their cell.
      stepsPerSort_(run.world->model->solidRules() || run.building().hasLevels()
                        ? 1
                        : 1 + std::min(7, static_cast<int>(kSlack / stride_))),
      stepsSinceSort_(stepsPerSort_),
      cells_(bounds(run.plan().floor),
             run.building().hasLevels() ? static_cast<float>(run.world->reach)
                                        : reachOf(*run.world->model, run.record.people),
             static_cast<float>(stepsPerSort_ - 1) * stride_) {}

void CellSort::sortIfDue(Crowd& crowd) {
    if (stepsSinceSort_ >= stepsPerSort_) {
        crowd.keep(cells_.sort(crowd));
        stepsSinceSort_ = 0;
    }
    THRONG_ASSERT(stepsSinceSort_ < stepsPerSort_);
    cells_.allowForDrift(static_cast<float>(stepsSinceSort_) * stride_);
}

}  // namespace throng::detail
