// The part of Journeys that keeps a group on one route.

#include <algorithm>

#include "core/behaviour/journeys.hpp"
#include "core/scenario/limits.hpp"

namespace throng::detail {

std::uint64_t Journeys::bitOf(int id) const {
    static_assert(kGroupSizeRange.max <= 64);
    const std::vector<int>& group = parties_.groupOf(id);
    return std::uint64_t{1} << static_cast<unsigned>(std::ranges::find(group, id) - group.begin());
}

/// The first of a group to set out over a surface chooses the portal for all.
std::optional<Outset> Journeys::outsetInGroup(const Crowd& crowd, int i, std::span<const Leg> legs,
                                              const Attempt& attempt, int aim) {
    const int id = crowd.id[i];
    std::vector<Turning>& trail = trails_[record_->groups[id]];
    for (Turning& turning : trail) {
        if (attempt.goesOn && turning.portal == building_->portals()[crowd.course(i).exit].arrival)
            turning.passed |= bitOf(id);
    }
    for (const Turning& turning : trail) {
        if (turning.aim != aim || (turning.passed & bitOf(id)) != 0) continue;
        const auto leg = std::ranges::find(legs, turning.portal, &Leg::portal);
        if (const auto outset = leg != legs.end() ? outsetOf(crowd, i, {&*leg, 1}, attempt) : std::nullopt)
            return outset;
    }
    const auto outset = outsetOf(crowd, i, legs, attempt);
    if (outset && outset->leg->portal != kNoExit) trail.push_back({aim, outset->leg->portal});
    return outset;
}

bool Journeys::mayLead(const Crowd& crowd, int i) const {
    const int id = crowd.id[i];
    return !parties_.hasCompany(id) || std::ranges::all_of(parties_.groupOf(id), [&](int fellow) {
        const Course& course = crowd.courses[fellow];
        if (course.stays()) return true;
        return course.stage != Course::Stage::Leaving && course.stage != Course::Stage::Gone &&
               (crowd.surfaces.empty() || crowd.surfaces[fellow] == crowd.surfaces[id]);
    });
}

void Journeys::lead(Crowd& crowd, int i, const Outset& outset) {
    const int id = crowd.id[i];
    take(crowd, i, outset);
    if (!parties_.hasCompany(id)) return;
    trails_[record_->groups[id]] = {{legs_[id].aim, outset.leg->portal}};
    for (const int fellow : parties_.groupOf(id)) {
        if (fellow != id) outdated_.insert(fellow);
    }
}

}  // namespace throng::detail
