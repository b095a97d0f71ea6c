#include "core/scenario/profiles.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>

#include "core/scenario/bodies.hpp"
#include "core/scenario/names.hpp"

namespace throng::detail {
namespace {

/// The minutes after the alarm by which 1 % and 99 % have set off.
struct PreTravel {
    double first = 0;  ///< 0 where the standard has no entry
    double last = 0;
    bool isLowerBound = false;
};

struct Occupancy {
    const char* key;
    const char* meaning;
    std::array<PreTravel, 3> byManagement;
    double added = 0;  ///< minutes
    bool isOf2004 = false;
};

std::vector<Occupancy> occupancies() {
    constexpr std::array<PreTravel, 3> kFamiliar{{{0.5, 1.5}, {1, 3}, {15, 30, true}}};
    constexpr std::array<PreTravel, 3> kUnfamiliar{{{0.5, 2.5}, {1, 4}, {15, 30, true}}};
    return {{"a-m{}", "awake and familiar, as in an office", kFamiliar},
            {"a-m{}-complex", "awake and familiar, in a complex building", kFamiliar, 0.5},
            {"b-m{}", "awake and unfamiliar, as in a shop or theatre", kUnfamiliar},
            {"b-m{}-many-rooms", "awake and unfamiliar, in a building of many rooms", kUnfamiliar, 0.5},
            {"b-m{}-complex", "awake and unfamiliar, in a complex building", kUnfamiliar, 1},
            {"ci-m{}", "asleep in a dwelling", {{{}, {5, 10}, {10, 40, true}}}},
            {"cii-m{}", "asleep in a managed residence", {{{10, 30}, {15, 40}, {20, 40, true}}}},
            {"ciii-m{}", "asleep in a hotel", {{{15, 30}, {20, 40}, {20, 40, true}}}, 0, true},
            {"d-m{}", "in a hospital ward", {{{5, 15}, {10, 30}, {10, 30, true}}}, 0, true},
            {"e-m{}", "in a station or airport", {{{1.5, 5.5}, {2, 7}, {15, 30, true}}}, 0, true}};
}

Preset presetFor(const Occupancy& occupancy, std::size_t management) {
    constexpr double kSpread = 4.653;  // deviations between the 1st and the 99th percentile
    const PreTravel& times = occupancy.byManagement[management - 1];
    const double first = times.first + occupancy.added;
    const double last = times.last + occupancy.added;
    return {{.name = "pd7974-" + std::vformat(occupancy.key, std::make_format_args(management)),
             .source =
                 std::format("PD 7974-6{}, as quoted in CFPA-E Guideline 19: {}, management M{}; 1 % set off "
                             "by {} min and 99 % by {} min{}",
                             occupancy.isOf2004 ? ":2004" : "", occupancy.meaning, management, first, last,
                             times.isLowerBound ? " or later" : ""),
             .delay = LogNormal{std::log(60 * std::sqrt(first * last)), std::log(last / first) / kSpread}},
            times.isLowerBound};
}

}  // namespace

const std::vector<Preset>& presets() {
    static const std::vector<Preset> all = [] {
        std::vector<Preset> list;
        for (const Occupancy& occupancy : occupancies()) {
            for (std::size_t management = 1; management <= occupancy.byManagement.size(); ++management) {
                if (occupancy.byManagement[management - 1].first > 0)
                    list.push_back(presetFor(occupancy, management));
            }
        }
        return list;
    }();
    return all;
}

const Profile* findProfile(const std::vector<Profile>& own, const std::string& name) {
    if (name.empty()) return nullptr;
    if (const auto found = std::ranges::find(own, name, &Profile::name); found != own.end()) return &*found;
    const auto preset =
        std::ranges::find(presets(), lowerCase(name), [](const Preset& one) { return one.profile.name; });
    return preset != presets().end() ? &preset->profile : nullptr;
}

const Preset* presetOf(const CrowdSpec& crowd) {
    const Preset* found = nullptr;
    for (const Preset& preset : presets()) {
        if (preset.profile.delay == crowd.delay && (found == nullptr || preset.profile.name == crowd.profile))
            found = &preset;
    }
    return found;
}

void applyProfile(const Profile& profile, CrowdSpec& crowd) {
    if (profile.mobility) {
        const CrowdSpec usual = profile.mobility == Mobility::Wheelchair ? wheelchairUsers() : CrowdSpec();
        crowd.mobility = usual.mobility;
        crowd.speed = usual.speed;
        crowd.radius = usual.radius;
    }
    crowd.speed = profile.speed.value_or(crowd.speed);
    crowd.radius = profile.radius.value_or(crowd.radius);
    crowd.delay = profile.delay.value_or(crowd.delay);
    const auto replace = [](auto& value, const auto& given) {
        if (given) value = given;
    };
    replace(crowd.speedUp, profile.speedUp);
    replace(crowd.speedDown, profile.speedDown);
    replace(crowd.urgency, profile.urgency);
    replace(crowd.usesLifts, profile.usesLifts);
    replace(crowd.knows, profile.knows);
    replace(crowd.groupSize, profile.groupSize);
    if (profile.exit || !profile.exitShares.empty()) {
        crowd.exit = profile.exit.value_or(CrowdSpec().exit);
        crowd.exitShares = profile.exitShares;
    }
}

std::vector<Problem> doubtsOnProfiles(const Scenario& scenario) {
    std::vector<Problem> doubts;
    const CrowdSpec usual;
    for (std::size_t i = 0; i < scenario.crowds.size(); ++i) {
        const CrowdSpec& crowd = scenario.crowds[i];
        const auto doubt = [&](const char* key, const std::string& message) {
            doubts.push_back({std::format("crowds[{}].{}", i, key), message, Problem::Kind::Doubtful});
        };
        if (const Preset* preset = presetOf(crowd); preset != nullptr && preset->isLowerBound)
            doubt("delay",
                  "PD 7974-6 only says that people under such management take longer than this, so the "
                  "evacuation time is a lower bound");
        const Profile* profile = findProfile(scenario.profiles, crowd.profile);
        if (profile == nullptr) continue;
        CrowdSpec meant;
        applyProfile(*profile, meant);
        const auto check = [&](const char* key, const auto&... members) {
            if (((crowd.*members == usual.*members) && ...) && ((crowd.*members != meant.*members) || ...))
                doubt(key, std::format("is only the default, yet replaces what the profile \"{}\" gives; "
                                       "remove it to use that",
                                       profile->name));
        };
        check("speed", &CrowdSpec::speed);
        check("radius", &CrowdSpec::radius);
        check("delay", &CrowdSpec::delay);
        check("exit", &CrowdSpec::exit, &CrowdSpec::exitShares);
    }
    return doubts;
}

}  // namespace throng::detail
