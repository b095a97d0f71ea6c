#include "core/simulation/invariants.hpp"

#include <algorithm>

#include "core/assertion.hpp"

namespace throng::detail {
namespace {

void checkPerson(const Crowd& crowd, int i, const Person& person) {
    using Stage = Course::Stage;
    const Stage stage = crowd.course(i).stage;
    const bool hasLeft = stage == Stage::Leaving || stage == Stage::Gone;
    THRONG_ASSERT(crowd.motion.position(i).allFinite() &&
                  std::isfinite(crowd.motion.vx[i] + crowd.motion.vy[i]));
    THRONG_ASSERT(crowd.radius[i] == static_cast<float>(person.radius));
    THRONG_ASSERT(hasLeft == (crowd.outflow[i] != kInside));
    THRONG_ASSERT(hasLeft == person.departure.has_value());
    THRONG_ASSERT(stage != Stage::Walking || crowd.course(i).target > 0);
    THRONG_ASSERT(stage != Stage::Yielding || !crowd.sidesteps[crowd.id[i]].isZero(0));
    THRONG_ASSERT(crowd.walked[i] >= -1e-3F && crowd.freeSpeed[i] >= 0);
    THRONG_ASSERT(hasLeft || person.trapped == (stage == Stage::Trapped));
}

bool isOnItsSurface(const RunState& run, int i) {
    constexpr double kRounding = 0.02;
    if (!run.building().hasLevels()) return true;
    const Lattice& lattice = run.building().routerOf(run.crowd.surface(i)).sight().strips().lattice();
    const Box extent(lattice.corner, lattice.corner + lattice.side * lattice.cells.cast<double>().matrix());
    return extent.exteriorDistance(widened(run.crowd.motion.position(i))) < kRounding;
}

}  // namespace

void checkInvariants(const RunState& run, std::span<const std::uint32_t> absent) {
    const std::vector<Person>& people = run.record.people;
    std::vector<bool> seen(people.size());
    const auto see = [&](std::size_t id) {
        THRONG_ASSERT(id < people.size() && !seen[id]);
        seen[id] = true;
    };
    std::ranges::for_each(absent, see);
    for (int i = 0; i < run.crowd.size; ++i) {
        const bool hasBoarded =
            run.crowd.course(i).stage == Course::Stage::Gone && !people[run.crowd.id[i]].departure;
        if (hasBoarded) continue;
        see(run.crowd.id[i]);
        THRONG_ASSERT(run.crowd.outflow[i] != kInside || isOnItsSurface(run, i));
        checkPerson(run.crowd, i, people[run.crowd.id[i]]);
    }
    std::size_t inside = 0;
    for (std::size_t id = 0; id < people.size(); ++id) {
        THRONG_ASSERT(seen[id] || people[id].departure);
        inside += people[id].departure ? 0 : 1;
    }
    THRONG_ASSERT(inside == run.remaining);
}

}  // namespace throng::detail
