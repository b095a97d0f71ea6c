#include "ui/panels/crowd_properties.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/scenario/bodies.hpp"
#include "core/scenario/names.hpp"
#include "core/scenario/populations.hpp"
#include "ui/document/edits.hpp"
#include "ui/document/profile_edits.hpp"
#include "ui/document/references.hpp"
#include "ui/panels/exit_choice_properties.hpp"
#include "ui/panels/passage_properties.hpp"
#include "ui/panels/profile_properties.hpp"
#include "ui/panels/spread_properties.hpp"

namespace throng::gui {
namespace {

Access<Distribution> drawnOfCrowd(std::size_t crowd, Distribution CrowdSpec::* member) {
    return Access<Distribution>([=](auto& s) -> auto& { return s.crowds[crowd].*member; });
}

/// Of one that is given.
Access<Distribution> drawnOfCrowd(std::size_t crowd, std::optional<Distribution> CrowdSpec::* member) {
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the form goes with the value
    return Access<Distribution>([=](auto& s) -> auto& { return *(s.crowds[crowd].*member); });
}

/// A file cannot take back a speed that the profile gives, so such a crowd goes back to the profile's.
void fillStairSpeeds(Form& form, const Scenario& scenario, std::size_t crowd) {
    for (const bool up : {true, false}) {
        const auto member = up ? &CrowdSpec::speedUp : &CrowdSpec::speedDown;
        const Attribute& attribute = up ? kSpeedUpAttribute : kSpeedDownAttribute;
        form.heading(attribute.label);
        form.choice(up ? "Going up" : "Going down", {"By the slope", "Given"},
                    {[=](const Scenario& s) { return s.crowds[crowd].*member ? 1 : 0; },
                     [=](Scenario& s, int given) {
                         s.crowds[crowd].*member = given != 0 ? std::optional<Distribution>(kFirstStairSpeed)
                                                              : inheritedBy(s, s.crowds[crowd]).*member;
                     }},
                    attribute.tip);
        if (scenario.crowds[crowd].*member)
            fillSpread(form, scenario, attribute, drawnOfCrowd(crowd, member));
    }
}

bool walksInGroups(const CrowdSpec& crowd) {
    return crowd.groupSize && *crowd.groupSize != Distribution(1.0);
}

void fillGroups(Form& form, const Scenario& scenario, std::size_t crowd) {
    form.heading(kGroupAttribute.label);
    form.choice("Walk", {"Alone", "In groups"},
                {[=](const Scenario& s) { return walksInGroups(s.crowds[crowd]) ? 1 : 0; },
                 [=](Scenario& s, int together) {
                     CrowdSpec& spec = s.crowds[crowd];
                     const CrowdSpec inherited = inheritedBy(s, spec);
                     spec.groupSize = inherited.groupSize;
                     if (walksInGroups(inherited) != (together != 0))
                         spec.groupSize = together != 0 ? kFirstGroupSize : 1.0;
                 }},
                kGroupAttribute.tip);
    if (walksInGroups(scenario.crowds[crowd]))
        fillSpread(form, scenario, kGroupAttribute, drawnOfCrowd(crowd, &CrowdSpec::groupSize));
}

void fillMobility(Form& form, const Scenario& scenario, std::size_t crowd) {
    form.choice("Mobility", {"Walking", "Wheelchair"},
                {[=](const Scenario& s) { return static_cast<int>(s.crowds[crowd].mobility); },
                 [=](Scenario& s, int wheelchair) {
                     const CrowdSpec usual = wheelchair != 0 ? detail::wheelchairUsers() : CrowdSpec();
                     CrowdSpec& spec = s.crowds[crowd];
                     std::tie(spec.mobility, spec.speed, spec.radius, spec.shape) =
                         std::tie(usual.mobility, usual.speed, usual.radius, usual.shape);
                 }},
                "Wheelchair users take no stairs. A change sets the usual speed and radius");
    if (scenario.levels.empty()) return;
    form.choice("Uses lifts", {"No", "Yes"},
                {[=](const Scenario& s) { return detail::usesLifts(s.crowds[crowd]) ? 1 : 0; },
                 [=](Scenario& s, int uses) { s.crowds[crowd].usesLifts = uses != 0; }});
}

void fillUrgency(Form& form, std::size_t crowd) {
    form.number("Urgency", detail::kUrgencyRange, 0.05,
                {[=](const Scenario& s) { return s.crowds[crowd].urgency.value_or(detail::kUsualUrgency); },
                 [=](Scenario& s, double urgency) {
                     const bool usual = std::abs(urgency - detail::kUsualUrgency) < 1e-9 &&
                                        !inheritedBy(s, s.crowds[crowd]).urgency;
                     s.crowds[crowd].urgency = usual ? std::nullopt : std::optional(urgency);
                 }},
                "From 0, a calm queue, to 1, people urged to get through first");
}

void fillShape(Form& form, const Scenario& scenario, std::size_t crowd) {
    form.choice("Shape", {"Disc", "Oval"}, bind<int>([=](auto& s) -> auto& { return s.crowds[crowd].shape; }),
                "Ovals turn to face their way, and need the model reynolds or naive");
    if (scenario.crowds[crowd].shape != BodyShape::Oval) return;
    form.number("Aspect", detail::kAspectRange, 0.05,
                bind<double>([=](auto& s) -> auto& { return s.crowds[crowd].aspect; }),
                "The depth from chest to back, over the width across the shoulders");
}

void fillPopulation(Form& form, std::size_t crowd) {
    const auto& populations = detail::standardPopulations();
    QStringList names;
    for (const auto& population : populations) names << population.name;
    names << "other";
    form.choice("Population", names,
                {[=](const Scenario& s) {
                     return static_cast<int>(std::ranges::find(populations, s.crowds[crowd].speed,
                                                               &detail::StandardPopulation::speed) -
                                             populations.begin());
                 },
                 [=](Scenario& s, int index) {
                     if (index < std::ssize(populations)) s.crowds[crowd].speed = populations[index].speed;
                 }},
                "Sets the speeds to a published group's");
}

/// The two kinds of place that are no room, and then the rooms of their level.
QStringList startsOf(const Scenario& scenario, std::size_t crowd) {
    QStringList names{"All the floor", "An area of its own"};
    const std::size_t level = detail::levelIndex(scenario, scenario.crowds[crowd]);
    for (const Space& room : scenario.rooms) {
        if (detail::levelIndex(scenario, room.level) == level) names << qt("Room: " + room.name);
    }
    return names;
}

void fillStart(Form& form, const Scenario& scenario, std::size_t crowd) {
    constexpr int kFirstRoom = 2;
    const QStringList names = startsOf(scenario, crowd);
    form.choice("Starts in", names,
                {[=](const Scenario& s) {
                     const CrowdSpec& spec = s.crowds[crowd];
                     if (!spec.room.empty()) return static_cast<int>(names.indexOf(qt("Room: " + spec.room)));
                     return spec.area.empty() ? 0 : 1;
                 },
                 [=](Scenario& s, int choice) {
                     CrowdSpec& spec = s.crowds[crowd];
                     Region own = areaOf(s, spec);
                     const std::size_t level = detail::levelIndex(s, spec);
                     if (const Region floor = wholeFloorOf(s, level); own.empty() && !floor.empty())
                         own = rectangle(bounds(floor));
                     spec.level = choice >= kFirstRoom ? "" : detail::levelName(s, level);
                     spec.area = choice == 1 ? own : Region();
                     spec.room = choice >= kFirstRoom ? names[choice].section(": ", 1).toStdString() : "";
                 }});
}

}  // namespace

QStringList countingNames() {
    return {"Head count", "Density", "Floor area per person"};
}

Counting countingOf(const CrowdSpec& crowd) {
    if (crowd.density) return Counting::Density;
    return crowd.areaPerPerson ? Counting::AreaPerPerson : Counting::HeadCount;
}

void setCounting(Scenario& scenario, std::size_t index, Counting counting) {
    CrowdSpec& crowd = scenario.crowds[index];
    const Region& own = areaOf(scenario, crowd);
    const double size =
        std::max(0.01, area(own.empty() ? wholeFloorOf(scenario, detail::levelIndex(scenario, crowd)) : own));
    auto people = static_cast<double>(crowd.count.value_or(0));
    if (crowd.density) people = *crowd.density * size;
    if (crowd.areaPerPerson)
        people = std::ceil(size / std::max(*crowd.areaPerPerson, detail::kAreaPerPersonRange.min));
    crowd.count.reset();
    crowd.density.reset();
    crowd.areaPerPerson.reset();
    if (counting == Counting::HeadCount) crowd.count = std::llround(people);
    if (counting == Counting::Density) crowd.density = inHundredths(people / size);
    if (counting == Counting::AreaPerPerson) {
        // Upwards, since the head count will be.
        crowd.areaPerPerson = std::clamp(std::ceil(100 * size / std::max(1.0, people) - 1e-6) / 100,
                                         detail::kAreaPerPersonRange.min, detail::kAreaPerPersonRange.max);
    }
}

void fillHeadCount(Form& form, const Scenario& scenario, std::size_t crowd) {
    if (!scenario.crowds[crowd].positions.empty()) {
        form.note([=](const Scenario& s) {
            return QString("People at given positions: %1.").arg(s.crowds[crowd].positions.size());
        });
    } else if (scenario.crowds[crowd].density) {
        form.number("Density", detail::kDensityRange, 0.1,
                    {[=](const Scenario& s) { return s.crowds[crowd].density.value_or(0); },
                     [=](Scenario& s, double density) { s.crowds[crowd].density = density; }});
    } else if (scenario.crowds[crowd].areaPerPerson) {
        form.number("Area per person", detail::kAreaPerPersonRange, 0.5,
                    {[=](const Scenario& s) { return s.crowds[crowd].areaPerPerson.value_or(0); },
                     [=](Scenario& s, double each) { s.crowds[crowd].areaPerPerson = each; }},
                    "The floor space factor. The head count is rounded up");
    } else {
        form.number(
            "People", {0, detail::kMostPeople}, 10,
            {[=](const Scenario& s) { return static_cast<double>(s.crowds[crowd].count.value_or(0)); },
             [=](Scenario& s, double count) { s.crowds[crowd].count = std::llround(count); }});
    }
}

void fillCrowd(Form& form, const Scenario& scenario, std::size_t crowd) {
    form.name({[=](const Scenario& s) { return s.crowds[crowd].name; },
               [=](Scenario& s, const std::string& name) { renameCrowd(s, crowd, name); }});
    if (scenario.crowds[crowd].positions.empty()) {
        if (!form.isShared()) fillStart(form, scenario, crowd);
        form.choice("Given by", countingNames(),
                    {[=](const Scenario& s) { return static_cast<int>(countingOf(s.crowds[crowd])); },
                     [=](Scenario& s, int way) { setCounting(s, crowd, static_cast<Counting>(way)); }});
    }
    fillHeadCount(form, scenario, crowd);
    fillProfileChoice(form, scenario, crowd);
    fillExitChoice(form, scenario, {Kind::Crowd, crowd});
    form.number("Arrival rate", {0, detail::kRateRange.max, "/s"}, 0.1,
                zeroForNone([=](auto& s) -> auto& { return s.crowds[crowd].rate; }),
                "0 puts them all there at the start");
    fillViaCount(form, crowd);
    fillMobility(form, scenario, crowd);
    fillUrgency(form, crowd);
    fillPopulation(form, crowd);
    for (const auto& [attribute, member] :
         {std::pair(kSpeedAttribute, &CrowdSpec::speed), std::pair(kRadiusAttribute, &CrowdSpec::radius),
          std::pair(kDelayAttribute, &CrowdSpec::delay)}) {
        form.heading(attribute.label);
        fillSpread(form, scenario, attribute, drawnOfCrowd(crowd, member));
        if (member == &CrowdSpec::radius) fillShape(form, scenario, crowd);
    }
    fillGroups(form, scenario, crowd);
    if (!scenario.levels.empty()) fillStairSpeeds(form, scenario, crowd);
}

std::string buildOfStart(const Scenario& scenario, std::size_t crowd) {
    return startsOf(scenario, crowd).join('\n').toStdString();
}

std::string buildOfCrowd(const Scenario& scenario, std::size_t crowd) {
    const CrowdSpec& spec = scenario.crowds[crowd];
    return std::format(" {} {} {} {} {} {} {} {} {} {} {} {}", buildOfSpread(spec.speedUp),
                       buildOfSpread(spec.speedDown), static_cast<int>(spec.shape),
                       static_cast<int>(countingOf(spec)), spec.positions.empty(), spec.speed.index(),
                       spec.radius.index(), spec.delay.index(),
                       walksInGroups(spec) ? buildOfSpread(spec.groupSize) : 0, spec.profile.empty(),
                       detail::joined(detail::namesOf(scenario.profiles), "\n"),
                       buildOfExitChoice(scenario, {Kind::Crowd, crowd}));
}

}  // namespace throng::gui
