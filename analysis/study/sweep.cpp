#include "analysis/study/sweep.hpp"

#include <algorithm>
#include <format>
#include <map>

#include "analysis/study/exit_choice.hpp"
#include "analysis/study/exit_places.hpp"
#include "analysis/study/stair_widener.hpp"
#include "core/geometry/planar.hpp"
#include "core/phrase.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/names.hpp"
#include "core/scenario/scenario_file.hpp"

namespace throng::study {
namespace {

/// At the commas that are outside all brackets and quotes.
std::vector<std::string> splitValues(const std::string& text) {
    std::vector<std::string> values(1);
    int depth = 0;
    bool quoted = false;
    for (const char letter : text) {
        quoted = quoted != (letter == '"');
        if (!quoted && std::string_view("[{(").find(letter) != std::string_view::npos) ++depth;
        if (!quoted && std::string_view("]})").find(letter) != std::string_view::npos) --depth;
        if (letter == ',' && depth == 0 && !quoted) {
            values.emplace_back();
        } else if (letter != ' ' || !values.back().empty()) {
            values.back() += letter;
        }
    }
    for (std::string& value : values) value.erase(value.find_last_not_of(' ') + 1);
    return values;
}

using detail::mention;
using detail::numberIn;

Layout offspring(const Layout& parent, const std::string& label, Scenario scenario,
                 std::optional<double> value = {}) {
    return {.name = parent.name.empty() ? label : parent.name + ", " + label,
            .scenario = std::move(scenario),
            .exit = parent.exit,
            .value = value,
            .series = parent.name};
}

/// Takes an exit out of what a crowd or profile knows, and out of its shares. Returns whether it had a share.
template <typename People>
bool forgetExit(People& people, const std::string& exit) {
    if (people.knows) std::erase(*people.knows, exit);
    const auto own = people.exitShares.extract(exit);
    double rest = 0;
    for (const auto& [name, share] : people.exitShares) rest += share;
    if (own.empty() || own.mapped() <= 0) return false;
    if (rest <= 0) people.exitShares.clear();
    for (auto& [name, share] : people.exitShares) share /= rest;
    return true;
}

std::string describeMiddle(const Segment& line) {
    return detail::describe(Point((detail::pointAt(line, 0.5) * 100).array().round() / 100));
}

/// Multiplies the layouts by each change in turn. The last change gives the axis.
class Sweeper {
public:
    Sweeper(const Scenario& scenario, const Sweep& sweep, const Settings& settings)
        : sweep_(sweep),
          design_{.title = scenario.name,
                  .layouts = {{.scenario = scenario}},
                  .settings = settings,
                  .firstSeed = scenario.seed,
                  .confirms = true} {
        check(scenario);
    }

    Design make() {
        for (const std::string& variation : sweep_.variations) vary(variation);
        if (sweep_.closeEachExit && sweep_.variations.empty() && design_.exitName.empty() &&
            sweep_.stair.empty())
            addBetterChoice();
        if (sweep_.closeEachExit || sweep_.closeEachStair)
            multiply("", [&](const Layout& layout) { return closings(layout); });
        if (!sweep_.stair.empty()) {
            multiply("Stair width (m)", [&](const Layout& layout) { return stairWidenings(layout); });
        } else if (!sweep_.widths.empty()) {
            multiply(isDoor_ ? "Door width (m)" : "Exit width (m)",
                     [&](const Layout& layout) { return widenings(layout); });
        }
        if (sweep_.positions) {
            multiply(sweep_.stretch || isDoor_
                         ? "Along the stretch (m)"
                         : "Anticlockwise along the outer wall, from the first place (m)",
                     [&](const Layout& layout) { return moves(layout, *sweep_.positions); });
        }
        return std::move(design_);
    }

private:
    void checkStair(const Scenario& scenario) {
        if (sweep_.widths.empty())
            throw detail::errorAt(Setting::Opening, "needs " + mention(Setting::Widths));
        if (sweep_.positions || !sweep_.exit.empty())
            throw detail::errorAt(
                Setting::Opening,
                "a stair can be widened, but not moved, nor changed together with a door or exit");
        design_.stairName = stairwellNamed(scenario, sweep_.stair).name;
    }

    void checkRequest() const {
        const bool changesExit = sweep_.positions || !sweep_.widths.empty();
        if (!sweep_.exit.empty() && !changesExit)
            throw detail::errorAt(Setting::Opening,
                                  "needs " + mention(Setting::Positions) + " or " + mention(Setting::Widths));
        if (sweep_.stretch && !sweep_.positions)
            throw detail::errorAt(Setting::Stretch, "needs " + mention(Setting::Positions));
        if (!changesExit && sweep_.variations.empty() && !sweep_.closeEachExit && !sweep_.closeEachStair)
            throw detail::errorAt("sweep", "say what to change: " + mention(Setting::Positions) + ", " +
                                               mention(Setting::Widths) + ", " + mention(Setting::Variation) +
                                               ", " + mention(Setting::CloseEachStair) + " or " +
                                               mention(Setting::CloseEachExit));
    }

    void check(const Scenario& scenario) {
        if (!sweep_.stair.empty()) checkStair(scenario);
        checkRequest();
        const detail::Range counts{1, kMostLayouts};
        if (sweep_.positions && !counts.contains(*sweep_.positions))
            throw detail::errorAt(Setting::Positions, counts.refusal(*sweep_.positions));
        const detail::Range widths{2 * detail::kRadiusRange.min, detail::kLargestExtent, "m"};
        for (const double width : sweep_.widths) {
            if (!widths.contains(width)) throw detail::errorAt(Setting::Widths, widths.refusal(width));
        }
        if (sweep_.stretch && !widths.contains(detail::length(*sweep_.stretch)))
            throw detail::errorAt(Setting::Stretch,
                                  "the length of " + widths.refusal(detail::length(*sweep_.stretch)));
        std::size_t layouts = std::max<std::size_t>(1, sweep_.widths.size()) * sweep_.positions.value_or(1);
        for (const std::string& variation : sweep_.variations) {
            checkSize(layouts, design_.settings);
            layouts *= splitValues(variation).size();
        }
        checkSize(layouts, design_.settings);
        if ((!sweep_.positions && sweep_.widths.empty()) || !sweep_.stair.empty()) return;
        const std::vector<std::string> names = detail::namesOf(exitsOf(scenario));
        if (sweep_.exit.empty() && names.size() != 1)
            throw detail::errorAt(Setting::Opening,
                                  "say which exit to change; " + detail::suggestion("", names),
                                  Problem::Kind::Unset);
        design_.exitName = sweep_.exit.empty() ? names.front() : sweep_.exit;
        isDoor_ = std::ranges::count(scenario.doors, design_.exitName, &Door::name) > 0;
    }

    template <typename Change>
    void multiply(const std::string& axis, const Change& change) {
        std::vector<Layout> layouts;
        for (const Layout& layout : design_.layouts) {
            std::ranges::move(change(layout), std::back_inserter(layouts));
            checkSize(layouts.size(), design_.settings);
        }
        const bool anyValue =
            std::ranges::any_of(layouts, [](const Layout& l) { return l.value.has_value(); });
        design_.axis = anyValue ? axis : "";
        design_.layouts = std::move(layouts);
    }

    void note(const Layout& layout, const std::string& text) {
        design_.notes.push_back(layout.name.empty() ? detail::capitalised(text)
                                                    : std::format("With {}, {}", layout.name, text));
    }

    void vary(const std::string& variation) {
        const std::size_t equals = variation.find('=');
        const std::string key = variation.substr(0, equals);
        const std::vector<std::string> values =
            splitValues(equals == std::string::npos ? "" : variation.substr(equals + 1));
        if (std::ranges::count(values, "") > 0)
            throw detail::errorAt({Setting::Variation, variation},
                                  "expected KEY=A,B,..., such as room.exit_width=1,1.5,2");
        if (key == "seed")
            throw detail::errorAt({Setting::Variation, variation}, "all layouts share their seeds; use " +
                                                                       mention(Setting::Runs) + " and " +
                                                                       mention(Setting::Seed));
        const bool numeric =
            std::ranges::all_of(values, [](const std::string& value) { return numberIn(value).has_value(); });
        multiply(key, [&](const Layout& layout) {
            std::vector<Layout> varied;
            for (const std::string& value : values) {
                const std::string assignment = std::format("{}={}", key, value);
                try {
                    Scenario scenario = parseScenario(toJson(layout.scenario), sweep_.folder, {assignment});
                    if (auto problems = validate(scenario); !problems.empty())
                        throw InputError(std::move(problems));
                    varied.push_back(offspring(layout, assignment, std::move(scenario),
                                               numeric ? numberIn(value) : std::nullopt));
                } catch (const InputError& error) {
                    std::vector<Problem> problems = error.problems();
                    for (Problem& problem : problems) {
                        if (!problem.blames(Setting::Override)) continue;
                        problem.place.clear();
                        problem.blamed.clear();
                    }
                    throw detail::errorWithin({Setting::Variation, assignment}, std::move(problems));
                }
            }
            return varied;
        });
    }

    std::vector<Layout> closings(const Layout& layout) {
        std::vector<Layout> closed{offspring(layout, "all open", layout.scenario)};
        if (sweep_.closeEachExit) closeExits(layout, closed);
        if (sweep_.closeEachStair) closeStairs(layout, closed);
        return closed;
    }

    void closeStairs(const Layout& layout, std::vector<Layout>& closed) const {
        if (layout.scenario.stairs.empty())
            throw detail::errorAt(Setting::CloseEachStair, "needs a scenario with levels and stairs");
        for (const detail::Stairwell& stairwell : detail::stairwellsOf(layout.scenario)) {
            if (stairwell.name == design_.stairName) continue;
            Scenario scenario = layout.scenario;
            for (const std::size_t flight : stairwell.flights) scenario.stairs[flight].closesAt = 0;
            const bool isExit = std::ranges::count(scenario.exits, stairwell.name, &Exit::name) > 0;
            closed.push_back(offspring(layout, stairwell.name + (isExit ? " (the stair) closed" : " closed"),
                                       std::move(scenario)));
        }
    }

    void closeExits(const Layout& layout, std::vector<Layout>& closed) {
        const std::vector<Exit>& exits = layout.scenario.exits;
        if (exits.size() < 2)
            throw detail::errorAt(Setting::CloseEachExit, "needs a scenario with two exits or more");
        for (const Exit& exit : exits) {
            if (exit.name == design_.exitName) continue;
            Scenario scenario = layout.scenario;
            std::erase(scenario.exits, exit);
            for (CrowdSpec& crowd : scenario.crowds) {
                if (forgetExit(crowd, exit.name))
                    note(layout, std::format("where “{}” is closed, its share of the crowd “{}” {}.",
                                             exit.name, crowd.name,
                                             crowd.exitShares.empty() ? "takes the nearest exit"
                                                                      : "goes to the others in proportion"));
                if (crowd.exit != exit.name) continue;
                crowd.exit = layout.name == kQuickest ? "quickest" : "nearest";
                note(layout, std::format("the crowd “{}” takes the {} exit where “{}” is closed.", crowd.name,
                                         crowd.exit, exit.name));
            }
            for (Profile& profile : scenario.profiles) {
                forgetExit(profile, exit.name);
                if (profile.exit == exit.name) profile.exit.reset();
            }
            closed.push_back(offspring(layout, exit.name + " closed", std::move(scenario)));
        }
    }

    void addBetterChoice() {
        const Scenario& scenario = design_.layouts.front().scenario;
        if (scenario.exits.size() < 2 || !nearestIsPoorChoice(scenario)) return;
        design_.layouts.push_back({.name = kQuickest, .scenario = withQuickestExits(scenario)});
        design_.notes.emplace_back(
            "The nearest exits share the crowd out unevenly, which can hide what a loss costs. So each case "
            "is also "
            "run with people taking the quickest exit.");
    }

    Opening openingIn(const Layout& layout) {
        Opening opening(layout.scenario, design_.exitName);
        const std::string filled =
            std::format("The gap that is drawn for “{}” is filled in, and each layout opens the wall anew.",
                        design_.exitName);
        if (opening.fillsGap() && std::ranges::count(design_.notes, filled) == 0)
            design_.notes.push_back(filled);
        return opening;
    }

    std::vector<Layout> widenings(const Layout& layout) {
        const Opening opening = openingIn(layout);
        std::vector<Layout> layouts;
        for (const double width : sweep_.widths) {
            const Segment wide = opening.widened(width);
            // Where it goes on to move, it need not fit here.
            layouts.push_back(offspring(layout, std::format("{} {} m wide", design_.exitName, width),
                                        sweep_.positions ? layout.scenario : opening.at(wide), width));
            layouts.back().exit = {wide};
        }
        return layouts;
    }

    std::vector<Layout> stairWidenings(const Layout& layout) {
        const StairWidener widener(layout.scenario, stairwellNamed(layout.scenario, sweep_.stair));
        std::vector<Layout> layouts;
        for (const double width : sweep_.widths) {
            auto [scenario, account] = widener.at(width);
            if (std::ranges::count(design_.notes, account) == 0) design_.notes.push_back(account);
            layouts.push_back(offspring(layout, std::format("{} {} m wide", design_.stairName, width),
                                        std::move(scenario), width));
        }
        return layouts;
    }

    /// Says why for each that it takes out, and refuses to take out all.
    void dropFlawed(const Layout& layout, std::vector<Candidate>& places, double width) {
        const std::size_t count = places.size();
        std::map<std::string, std::vector<std::string>> byFlaw;
        for (const Candidate& place : places) {
            if (!place.flaw.empty()) byFlaw[place.flaw].push_back(describeMiddle(place.place.line));
        }
        std::vector<std::string> reasons;
        reasons.reserve(byFlaw.size());
        for (const auto& [flaw, where] : byFlaw)
            reasons.push_back(std::format("at {}, {}", detail::joined(where, ", "), flaw));
        std::erase_if(places, [](const Candidate& place) { return !place.flaw.empty(); });
        if (places.empty()) {
            throw detail::errorAt(
                sweep_.stretch ? Setting::Stretch : Setting::Positions,
                std::format("{} of {:.2f} m fits at none of the {} places: {}",
                            isDoor_ ? "a door" : "an exit", width, count, detail::joined(reasons, "; ")));
        }
        if (reasons.empty()) return;
        note(layout,
             std::format("the {} fits at {} of the {} places. The others are left out: {}.",
                         isDoor_ ? "door" : "exit", places.size(), count, detail::joined(reasons, "; ")));
    }

    std::vector<Layout> moves(const Layout& layout, int count) {
        const Opening opening = openingIn(layout);
        const Segment own = layout.exit ? layout.exit->line : opening.line();
        const auto stretch = sweep_.stretch || !isDoor_ ? sweep_.stretch : opening.ownWall();
        if (isDoor_ && !stretch) {
            throw detail::errorAt(
                Setting::Positions,
                std::format("\"{}\" stands in no wall that it could move along; give one with ",
                            design_.exitName) +
                    mention(Setting::Stretch));
        }
        std::vector<Candidate> places =
            placesFor(layout.scenario, opening, detail::length(own), count, stretch);
        dropFlawed(layout, places, detail::length(own));

        std::vector<Layout> layouts;
        const std::string subject = sweep_.widths.empty() ? design_.exitName + " " : "";
        const Point offset = detail::pointAt(places.front().place.line, 0.5) - detail::pointAt(own, 0.5);
        if (offset.norm() > 2 * detail::kOnWall && sweep_.widths.empty()) {
            layouts.push_back(offspring(layout, subject + "as drawn",
                                        opening.fillsGap() ? opening.at(own) : layout.scenario));
            layouts.back().exit = {own};
        }
        for (const auto& [place, along, flaw] : places) {
            layouts.push_back(offspring(layout, subject + "at " + describeMiddle(place.line),
                                        opening.at(place.line), along));
            layouts.back().exit = place;
        }
        return layouts;
    }

    static constexpr const char* kQuickest = "quickest exit";

    bool isDoor_ = false;
    const Sweep& sweep_;
    Design design_;
};

}  // namespace

Design designOf(const Scenario& scenario, const Sweep& sweep, const Settings& settings) {
    if (auto problems = validate(scenario); !problems.empty()) throw InputError(std::move(problems));
    return Sweeper(scenario, sweep, settings).make();
}

}  // namespace throng::study
