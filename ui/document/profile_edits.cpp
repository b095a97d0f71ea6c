#include "ui/document/profile_edits.hpp"

#include "core/scenario/profiles.hpp"
#include "ui/document/name_pool.hpp"

namespace throng::gui {
namespace {

/// What a file gives to a crowd that has only this profile and perhaps a mobility.
CrowdSpec crowdFrom(const Profile& profile, std::optional<Mobility> own = {}) {
    CrowdSpec crowd;
    detail::applyProfile({.mobility = own}, crowd);
    detail::applyProfile(profile, crowd);
    if (own != crowd.mobility) detail::applyProfile({.mobility = own}, crowd);
    return crowd;
}

void followProfile(CrowdSpec& crowd, const Profile& old, const Profile& now) {
    const auto own = crowd.mobility != crowdFrom(old).mobility ? std::optional(crowd.mobility) : std::nullopt;
    const CrowdSpec before = crowdFrom(old, own);
    const CrowdSpec after = crowdFrom(now, own);
    const auto follow = [&](auto... members) {
        if (((crowd.*members == before.*members) && ...)) ((crowd.*members = after.*members), ...);
    };
    follow(&CrowdSpec::mobility);
    for (const auto member : {&CrowdSpec::speed, &CrowdSpec::radius, &CrowdSpec::delay}) follow(member);
    for (const auto member : {&CrowdSpec::speedUp, &CrowdSpec::speedDown, &CrowdSpec::groupSize})
        follow(member);
    follow(&CrowdSpec::urgency);
    follow(&CrowdSpec::usesLifts);
    follow(&CrowdSpec::knows);
    follow(&CrowdSpec::exit, &CrowdSpec::exitShares);
}

std::vector<CrowdSpec*> crowdsOfProfile(Scenario& scenario, std::size_t index) {
    std::vector<CrowdSpec*> crowds;
    for (CrowdSpec& crowd : scenario.crowds) {
        if (detail::findProfile(scenario.profiles, crowd.profile) == &scenario.profiles[index])
            crowds.push_back(&crowd);
    }
    return crowds;
}

}  // namespace

Item addProfile(Scenario& scenario) {
    scenario.profiles.push_back({.name = NamePool(scenario.profiles).take("profile1")});
    return {Kind::Profile, scenario.profiles.size() - 1};
}

void renameProfile(Scenario& scenario, std::size_t index, const std::string& name) {
    if (name.empty() || detail::findProfile(scenario.profiles, name) != nullptr) return;
    for (CrowdSpec* crowd : crowdsOfProfile(scenario, index)) crowd->profile = name;
    scenario.profiles[index].name = name;
}

void editProfile(Scenario& scenario, std::size_t index, const std::function<void()>& edit) {
    const Profile old = scenario.profiles[index];
    edit();
    for (CrowdSpec* crowd : crowdsOfProfile(scenario, index))
        followProfile(*crowd, old, scenario.profiles[index]);
}

void removeProfile(Scenario& scenario, std::size_t index) {
    for (CrowdSpec* crowd : crowdsOfProfile(scenario, index)) crowd->profile.clear();
    scenario.profiles.erase(scenario.profiles.begin() + static_cast<std::ptrdiff_t>(index));
}

void setProfile(Scenario& scenario, std::size_t crowd, const std::string& name) {
    CrowdSpec& spec = scenario.crowds[crowd];
    if (const Profile* old = detail::findProfile(scenario.profiles, spec.profile))
        followProfile(spec, *old, {});
    spec.profile = name;
    if (const Profile* profile = detail::findProfile(scenario.profiles, name))
        detail::applyProfile(*profile, spec);
}

CrowdSpec inheritedBy(const Scenario& scenario, const CrowdSpec& crowd) {
    const Profile* profile = detail::findProfile(scenario.profiles, crowd.profile);
    return profile != nullptr ? crowdFrom(*profile) : CrowdSpec();
}

}  // namespace throng::gui
