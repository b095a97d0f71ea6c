#include "ui/panels/profile_properties.hpp"

#include <algorithm>

#include "core/scenario/bodies.hpp"
#include "core/scenario/profiles.hpp"
#include "ui/document/profile_edits.hpp"
#include "ui/panels/exit_choice_properties.hpp"
#include "ui/panels/spread_properties.hpp"

namespace throng::gui {
namespace {

/// One of a profile's distributions.
struct Trait {
    Attribute attribute;
    std::optional<Distribution> Profile::* member;
    Distribution first;  ///< what it starts from when it is given
};

std::vector<Trait> traitsOf(const Scenario& scenario, const Profile& profile) {
    const CrowdSpec usual =
        profile.mobility == Mobility::Wheelchair ? detail::wheelchairUsers() : CrowdSpec();
    std::vector<Trait> traits{{kSpeedAttribute, &Profile::speed, usual.speed},
                              {kRadiusAttribute, &Profile::radius, usual.radius},
                              {kDelayAttribute, &Profile::delay, usual.delay},
                              {kGroupAttribute, &Profile::groupSize, kFirstGroupSize}};
    if (!scenario.levels.empty()) {
        traits.push_back({kSpeedUpAttribute, &Profile::speedUp, kFirstStairSpeed});
        traits.push_back({kSpeedDownAttribute, &Profile::speedDown, kFirstStairSpeed});
    }
    return traits;
}

/// A delay may also be that of a preset.
void fillTrait(Form& form, const Scenario& scenario, std::size_t profile, const Trait& trait) {
    constexpr int kFirstPreset = 2;
    const auto member = trait.member;
    QStringList entries{"Not given", "Given"};
    std::vector<std::optional<Distribution>> values{std::nullopt, trait.first};
    for (const detail::Preset& preset : detail::presets()) {
        if (member != &Profile::delay) break;
        entries << qt(preset.profile.name);
        values.push_back(preset.profile.delay);
    }
    form.heading(trait.attribute.label);
    form.choice(
        trait.attribute.label, entries,
        {[=](const Scenario& s) {
             const std::optional<Distribution>& given = s.profiles[profile].*member;
             const auto preset = std::find(values.begin() + kFirstPreset, values.end(), given);
             return preset != values.end() ? static_cast<int>(preset - values.begin()) : given ? 1 : 0;
         },
         [=](Scenario& s, int index) { s.profiles[profile].*member = values[index]; }},
        trait.attribute.tip);
    if (!(scenario.profiles[profile].*member)) return;
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the form goes with the value
    const Access<Distribution> given([=](auto& s) -> auto& { return *(s.profiles[profile].*member); });
    fillSpread(form, scenario, trait.attribute, given);
}

/// The first entry is for a value that is not given, and the others are the values in their order.
template <typename Value>
Binding<int> bindGiven(std::size_t profile, std::optional<Value> Profile::* member) {
    return {[=](const Scenario& s) {
                const std::optional<Value>& given = s.profiles[profile].*member;
                return given ? 1 + static_cast<int>(*given) : 0;
            },
            [=](Scenario& s, int index) {
                s.profiles[profile].*member =
                    index > 0 ? std::optional(static_cast<Value>(index - 1)) : std::nullopt;
            }};
}

QString followersText(const Scenario& scenario, std::size_t profile) {
    const auto count =
        std::ranges::count(scenario.crowds, scenario.profiles[profile].name, &CrowdSpec::profile);
    if (count == 0) return "No crowd has this profile yet. Select a crowd, and choose it there.";
    return QString("A change reaches %1, except where a crowd has a value of its own.")
        .arg(count == 1 ? QString("1 crowd") : QString("%1 crowds").arg(count));
}

QString sourceText(const Scenario& scenario, const CrowdSpec& crowd) {
    const Profile* profile = detail::findProfile(scenario.profiles, crowd.profile);
    if (profile == nullptr) return {};
    QString text = profile->source.empty() ? "It names no source." : qt("Source: " + profile->source + ".");
    if (profile->delay && *profile->delay != crowd.delay) text += " This crowd has a delay of its own.";
    return text;
}

}  // namespace

void fillProfile(Form& form, const Scenario& scenario, std::size_t profile) {
    constexpr double kNoUrgency = -0.05;
    form.name({[=](const Scenario& s) { return s.profiles[profile].name; },
               [=](Scenario& s, const std::string& name) { renameProfile(s, profile, name); }});
    form.text("Source", bind<std::string>([=](auto& s) -> auto& { return s.profiles[profile].source; }));
    form.note([=](const Scenario& s) { return followersText(s, profile); });
    fillExitChoice(form, scenario, {Kind::Profile, profile});
    form.choice("Mobility", {"Not given", "Walking", "Wheelchair"}, bindGiven(profile, &Profile::mobility),
                "It brings its usual speed and radius");
    if (!scenario.levels.empty())
        form.choice("Uses lifts", {"Not given", "No", "Yes"}, bindGiven(profile, &Profile::usesLifts));
    form.numberOrNone("Urgency", {kNoUrgency, detail::kUrgencyRange.max}, -kNoUrgency,
                      {[=](const Scenario& s) { return s.profiles[profile].urgency.value_or(kNoUrgency); },
                       [=](Scenario& s, double urgency) {
                           s.profiles[profile].urgency = urgency >= 0 ? std::optional(urgency) : std::nullopt;
                       }},
                      "not given", "From 0, a calm queue, to 1, people urged to get through first");
    for (const Trait& trait : traitsOf(scenario, scenario.profiles[profile]))
        fillTrait(form, scenario, profile, trait);
    form.surround([=](Scenario& s, const std::function<void()>& edit) { editProfile(s, profile, edit); });
}

void fillProfileChoice(Form& form, const Scenario& scenario, std::size_t crowd) {
    QStringList names{"None"};
    for (const Profile& profile : scenario.profiles) names << qt(profile.name);
    for (const detail::Preset& preset : detail::presets()) names << qt(preset.profile.name);
    form.choice(
        "Profile", names,
        {[=](const Scenario& s) {
             const std::string& name = s.crowds[crowd].profile;
             return name.empty() ? 0 : static_cast<int>(names.indexOf(qt(name)));
         },
         [=](Scenario& s, int index) { setProfile(s, crowd, index > 0 ? names[index].toStdString() : ""); }},
        "One of the scenario's own, or a pre-travel time of PD 7974-6. Edit, New Profile makes one");
    if (!scenario.crowds[crowd].profile.empty())
        form.note([=](const Scenario& s) { return sourceText(s, s.crowds[crowd]); });
}

std::string buildOfProfile(const Scenario& scenario, std::size_t profile) {
    const Profile& own = scenario.profiles[profile];
    std::string build = own.mobility == Mobility::Wheelchair ? " rolls " : " ";
    for (const Trait& trait : traitsOf(scenario, own))
        build += std::to_string(buildOfSpread(own.*trait.member));
    return build + buildOfExitChoice(scenario, {Kind::Profile, profile});
}

}  // namespace throng::gui
