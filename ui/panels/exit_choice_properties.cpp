#include "ui/panels/exit_choice_properties.hpp"

#include <algorithm>
#include <format>

#include "core/scenario/names.hpp"
#include "ui/document/edits.hpp"
#include "ui/document/profile_edits.hpp"

namespace throng::gui {
namespace {

constexpr const char* kByShares = "several, by shares";
constexpr const char* kNoExitGiven = "not given";

template <typename AnyScenario>
auto& sharesOf(AnyScenario& scenario, Item people) {
    return people.kind == Kind::Crowd ? scenario.crowds[people.index].exitShares
                                      : scenario.profiles[people.index].exitShares;
}

template <typename AnyScenario>
auto& knownTo(AnyScenario& scenario, Item people) {
    return people.kind == Kind::Crowd ? scenario.crowds[people.index].knows
                                      : scenario.profiles[people.index].knows;
}

/// With those that are named but not there, so that they can be taken out.
std::vector<std::string> exitsOffered(const Scenario& scenario, Item people) {
    std::vector<std::string> names = detail::namesOf(exitsOf(scenario));
    std::vector<std::string> named = knownTo(scenario, people).value_or(std::vector<std::string>());
    for (const auto& [name, share] : sharesOf(scenario, people)) named.push_back(name);
    for (const std::string& name : named) {
        if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
    return names;
}

QStringList destinationsOf(const Scenario& scenario, Item people) {
    QStringList names{"nearest", "quickest"};
    for (const Exit& exit : exitsOf(scenario)) names << qt(exit.name);
    for (const Refuge& refuge : scenario.refuges) names << qt(refuge.name);
    if (scenario.exits.size() > 1 || !sharesOf(scenario, people).empty()) names << kByShares;
    if (people.kind == Kind::Profile) names.prepend(kNoExitGiven);
    return names;
}

std::string destinationOf(const Scenario& scenario, Item people) {
    if (!sharesOf(scenario, people).empty()) return kByShares;
    return people.kind == Kind::Crowd ? scenario.crowds[people.index].exit
                                      : scenario.profiles[people.index].exit.value_or(kNoExitGiven);
}

/// Shares start out equal, among the exits that they know.
void setDestination(Scenario& scenario, Item people, const std::string& name) {
    const bool isNamed = name != kByShares && name != kNoExitGiven;
    if (people.kind == Kind::Crowd) {
        scenario.crowds[people.index].exit = isNamed ? name : CrowdSpec().exit;
    } else {
        scenario.profiles[people.index].exit = isNamed ? std::optional(name) : std::nullopt;
    }
    ExitShares& shares = sharesOf(scenario, people);
    shares.clear();
    if (name != kByShares) return;
    std::vector<std::string> exits = knownTo(scenario, people).value_or(std::vector<std::string>());
    if (exits.empty()) exits = detail::namesOf(exitsOf(scenario));
    for (const std::string& exit : exits) shares[exit] = tidied(1 / static_cast<double>(exits.size()));
}

void fillShares(Form& form, const Scenario& scenario, Item people) {
    constexpr qsizetype kLongestName = 16;
    for (const std::string& exit : exitsOffered(scenario, people)) {
        const QString name = qt(exit);
        const bool isLong = name.size() > kLongestName;
        form.number(
            "To " + (isLong ? name.left(kLongestName / 2) + "…" + name.right(kLongestName / 2) : name),
            {0, 100, "%"}, 5,
            {[=](const Scenario& s) {
                 const ExitShares& shares = sharesOf(s, people);
                 return shares.contains(exit) ? tidied(100 * shares.at(exit)) : 0;
             },
             [=](Scenario& s, double percent) {
                 ExitShares& shares = sharesOf(s, people);
                 shares[exit] = tidied(percent / 100);
                 if (percent == 0 && shares.size() > 1) shares.erase(exit);
             }},
            plainTip("The share that takes " + name));
    }
    form.note([=](const Scenario& s) {
        double sum = 0;
        for (const auto& [name, share] : sharesOf(s, people)) sum += share;
        return qt(std::format("The shares add up to {:.4g} %.", 100 * sum));
    });
}

/// A file cannot take back the list that a profile gives, so a crowd that is to know more lists all the
/// exits.
void setKnowledge(Scenario& scenario, Item people, bool isListed) {
    const bool staysListed =
        people.kind == Kind::Crowd && inheritedBy(scenario, scenario.crowds[people.index]).knows;
    knownTo(scenario, people) =
        isListed || staysListed ? std::optional(detail::namesOf(exitsOf(scenario))) : std::nullopt;
}

}  // namespace

void fillExitChoice(Form& form, const Scenario& scenario, Item people) {
    const QStringList names = destinationsOf(scenario, people);
    form.choice(
        "Exit", names,
        {[=](const Scenario& s) { return static_cast<int>(names.indexOf(qt(destinationOf(s, people)))); },
         [=](Scenario& s, int index) { setDestination(s, people, names[index].toStdString()); }},
        "The nearest by walking distance, the quickest with its queue, one that they all must take, or "
        "a share for each");
    if (!sharesOf(scenario, people).empty()) fillShares(form, scenario, people);
    form.choice("Knows", {people.kind == Kind::Crowd ? "All exits" : "Not given", "Some exits"},
                {[=](const Scenario& s) { return knownTo(s, people) ? 1 : 0; },
                 [=](Scenario& s, int some) { setKnowledge(s, people, some != 0); }},
                "An exit that they do not know counts once they have seen it");
    if (!knownTo(scenario, people)) return;
    form.ticks("Known exits", exitsOffered(scenario, people),
               {[=](const Scenario& s) { return knownTo(s, people).value_or(std::vector<std::string>()); },
                [=](Scenario& s, const std::vector<std::string>& known) { knownTo(s, people) = known; }});
}

std::string buildOfExitChoice(const Scenario& scenario, Item people) {
    return std::format("{} {} {} {}", sharesOf(scenario, people).empty(),
                       knownTo(scenario, people).has_value(),
                       detail::joined(exitsOffered(scenario, people), "\n"),
                       destinationsOf(scenario, people).join('\n').toStdString());
}

}  // namespace throng::gui
