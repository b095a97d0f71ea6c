#include "core/scenario/people_validation.hpp"

#include <cmath>

#include "core/scenario/bodies.hpp"
#include "core/scenario/distribution.hpp"
#include "core/scenario/names.hpp"
#include "core/scenario/profiles.hpp"

namespace throng::detail {
namespace {

class PeopleValidator {
public:
    PeopleValidator(const Scenario& scenario, ValueChecks& checks)
        : checks_(checks), exits_(exitsOf(scenario)), exitNames_(namesOf(exits_)), destinations_(exitNames_) {
        for (const Refuge& refuge : scenario.refuges) destinations_.push_back(refuge.name);
        destinations_.insert(destinations_.end(), {"nearest", "quickest"});
    }

    void check(const std::string& place, const CrowdSpec& crowd) {
        checkDrawn(place + ".speed", crowd.speed, kSpeedRange);
        checkDrawn(place + ".radius", crowd.radius, kRadiusRange);
        checkDrawn(place + ".delay", crowd.delay, kDelayRange);
        checkDrawn(place + ".speed_up", crowd.speedUp, kSpeedRange);
        checkDrawn(place + ".speed_down", crowd.speedDown, kSpeedRange);
        checkDrawn(place + ".group_size", crowd.groupSize, kGroupSizeRange);
        checks_.check(place + ".aspect", crowd.aspect, kAspectRange);
        if (crowd.urgency) checks_.check(place + ".urgency", *crowd.urgency, kUrgencyRange);
        isAmong(destinations_, place + ".exit", crowd.exit);
        if (crowd.knows) {
            for (const std::string& name : *crowd.knows) isAmong(exitNames_, place + ".knows", name);
        }
        checkKnown(place + ".exit", crowd, crowd.exit);
        if (!crowd.exitShares.empty()) checkShares(place + ".exit_shares", crowd);
    }

    void checkReservations(const std::string& place, const CrowdSpec& crowd) {
        for (const auto& [name, share] : crowd.exitShares) {
            const auto exit = std::ranges::find(exits_, name, &Exit::name);
            if (share > 0 && exit != exits_.end() && !mayTake(crowd, *exit))
                checks_.report(place + ".exit_shares", std::format("\"{}\" is reserved for others", name));
        }
    }

private:
    void checkDrawn(const std::string& place, const std::optional<Distribution>& given, const Range& range) {
        if (const auto flaw = given ? flawIn(*given, range) : std::nullopt) checks_.report(place, *flaw);
    }

    bool isAmong(const std::vector<std::string>& names, const std::string& place, const std::string& name) {
        if (std::ranges::count(names, name) > 0) return true;
        checks_.report(place,
                       std::format("there is no exit named \"{}\"; {}", name, suggestion(name, names)));
        return false;
    }

    void checkKnown(const std::string& place, const CrowdSpec& crowd, const std::string& exit) {
        if (crowd.knows && std::ranges::count(exitNames_, exit) > 0 &&
            std::ranges::count(*crowd.knows, exit) == 0)
            checks_.report(place,
                           std::format(R"(sends people to "{}", which is not among those of "knows")", exit));
    }

    void checkShares(const std::string& place, const CrowdSpec& crowd) {
        constexpr double kRounding = 0.0101;  // lets thirds be written as 0.33
        if (crowd.exit != CrowdSpec().exit)
            checks_.report(place, R"(takes the place of "exit"; give one or the other)");
        double sum = 0;
        for (const auto& [name, share] : crowd.exitShares) {
            sum += share;
            if (isAmong(exitNames_, place, name) && share > 0) checkKnown(place, crowd, name);
            if (share < 0) checks_.check(std::format("{}.{}", place, name), share, {0, 1});
        }
        if (!(std::abs(sum - 1) <= kRounding))
            checks_.report(
                place,
                std::format("the shares add up to {:.4g}, and must add up to 1, as 0.7 and 0.3 do", sum));
    }

    ValueChecks& checks_;
    std::vector<Exit> exits_;
    std::vector<std::string> exitNames_;
    std::vector<std::string> destinations_;
};

}  // namespace

void checkPeople(const Scenario& scenario, ValueChecks& checks) {
    checks.check("detection_s", scenario.detectionTime, kDelayRange);
    checks.check("alarm_s", scenario.alarmTime, kDelayRange);
    PeopleValidator validator(scenario, checks);
    std::set<std::string> names;
    std::set<std::string> flawed;  // whose crowds would only repeat their problems
    for (std::size_t i = 0; i < scenario.profiles.size(); ++i) {
        const Profile& profile = scenario.profiles[i];
        const std::string place = std::format("profiles[{}]", i);
        checks.checkName(place, profile.name, names);
        const std::size_t before = checks.problems.size();
        CrowdSpec sample;
        applyProfile(profile, sample);
        validator.check(place, sample);
        if (checks.problems.size() > before) flawed.insert(profile.name);
    }
    for (std::size_t i = 0; i < scenario.crowds.size(); ++i) {
        const CrowdSpec& crowd = scenario.crowds[i];
        const std::string place = std::format("crowds[{}]", i);
        if (!crowd.profile.empty() && findProfile(scenario.profiles, crowd.profile) == nullptr)
            checks.report(place + ".profile",
                          std::format("there is no profile or preset named \"{}\"", crowd.profile));
        if (!flawed.contains(crowd.profile)) validator.check(place, crowd);
        validator.checkReservations(place, crowd);
    }
}

}  // namespace throng::detail
