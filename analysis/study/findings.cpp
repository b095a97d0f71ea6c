#include "analysis/study/findings.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <set>

#include "analysis/study/building_results.hpp"
#include "analysis/study/places.hpp"
#include "analysis/study/run_warnings.hpp"
#include "core/phrase.hpp"
#include "core/scenario/catalogue.hpp"
#include "core/scenario/names.hpp"

namespace throng::study {
namespace {

std::string quoted(const Study& study, std::size_t layout) {
    return "“" + study.design.layouts[layout].name + "”";
}

std::string listOf(const Study& study, const std::vector<std::size_t>& layouts) {
    constexpr std::size_t kMostNamed = 6;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < std::min(layouts.size(), kMostNamed); ++i)
        names.push_back(quoted(study, layouts[i]));
    if (layouts.size() > kMostNamed) names.push_back(std::format("{} more", layouts.size() - kMostNamed));
    const std::string last = names.back();
    names.pop_back();
    return names.empty() ? last : detail::joined(names, ", ") + " and " + last;
}

template <typename Test>
std::vector<std::size_t> layoutsWhere(const Study& study, const Test& test) {
    std::vector<std::size_t> layouts;
    for (std::size_t i = 0; i < study.ensembles.size(); ++i) {
        if (test(i)) layouts.push_back(i);
    }
    return layouts;
}

/// On fresh seeds where there are any, since those have no winner's luck in them.
const Ensemble& fairest(const Study& study, std::size_t layout) {
    const auto found = std::ranges::find(study.design.finalists, layout);
    return found != study.design.finalists.end() ? study.fresh[found - study.design.finalists.begin()]
                                                 : study.ensembles[layout];
}

double meanOf(const Ensemble& ensemble) {
    return ensemble.times ? ensemble.times->mean.mean : 0;
}

/// Such as "12.0 s (9 %) less than “A” (95\u00a0% interval 10.1 to 13.9 s)".
std::string gapOf(const Ensemble& one, const Ensemble& other, const std::string& otherName) {
    const Estimate gap = differenceOf(one, other).value_or(Estimate());
    const double size = std::abs(gap.mean);
    return std::format("{:.1f} s{} {} than {}{}", size,
                       meanOf(other) > 0 ? std::format(" ({:.0f} %)", 100 * size / meanOf(other)) : "",
                       gap.mean > 0 ? "more" : "less", otherName,
                       gap.margin ? std::format(" (95\u00a0% interval {:.1f} to {:.1f} s)",
                                                size - *gap.margin, size + *gap.margin)
                                  : "");
}

std::size_t originalOf(const Study& study, std::size_t layout) {
    return study.design.layouts[layout].sameAs.value_or(layout);
}

/// The others whose openings turn out the same.
std::vector<std::size_t> twinsOf(const Study& study, std::size_t layout) {
    return layoutsWhere(study, [&](std::size_t i) {
        return i != layout && originalOf(study, i) == originalOf(study, layout);
    });
}

int runsNeededIn(const Study& study) {
    int needed = kFewestRuns;
    for (const Ensemble& ensemble : study.ensembles)
        needed = std::max(needed, ensemble.times ? ensemble.times->runsNeeded : 0);
    return needed;
}

/// For a study in which all layouts tie.
const char* whyAllTie(const Study& study) {
    if (std::ranges::any_of(study.design.layouts,
                            [](const Layout& layout) { return layout.sameAs.has_value(); }))
        return "Some layouts have the same openings, and these runs cannot tell the others apart";
    return study.design.settings.runs < runsNeededIn(study)
               ? "There are too few runs to tell the layouts apart"
               : "These runs show no real difference between the layouts";
}

std::string headlineOf(const Study& study, std::size_t best) {
    const Ensemble& own = fairest(study, best);
    const std::vector<std::size_t>& ties = study.verdict.ties;
    const std::string time = std::format("{:.1f} s{}", meanOf(own), own.runs.size() > 1 ? " on average" : "");
    if (study.ensembles.size() == 1) return std::format("{} empties in {}.", quoted(study, best), time);
    if (twinsOf(study, 0).size() + 1 == study.ensembles.size())
        return std::format(
            "These layouts turn out to have the same openings, so nothing is compared: {} empties in {}.",
            quoted(study, best), time);
    if (ties.size() + 1 == study.ensembles.size())
        return std::format("{}: {} empties in {}.", whyAllTie(study), quoted(study, best), time);
    const std::string start = std::format("{} is {}: it empties in {}", quoted(study, best),
                                          ties.empty() ? "fastest" : "among the fastest", time);
    if (std::ranges::count(ties, 0) > 0 && originalOf(study, best) != 0)
        return std::format("{}, which these runs cannot tell from {}.", start, quoted(study, 0));
    // Against the reference, or where that is the best, against the next that does not tie.
    std::vector<std::size_t> rivals = study.ranking;
    std::ranges::stable_partition(rivals, [](std::size_t i) { return i == 0; });
    for (const std::size_t rival : rivals) {
        if (rival == best || std::ranges::count(ties, rival) > 0 || !fairest(study, rival).times) continue;
        if (fairest(study, rival).runs.front().seed != own.runs.front().seed) continue;
        return std::format("{}, {}.", start, gapOf(own, fairest(study, rival), quoted(study, rival)));
    }
    return start + ".";
}

std::size_t exitCount(const Study& study, std::size_t layout) {
    return exitsOf(study.design.layouts[layout].scenario).size();
}

std::ptrdiff_t openFlights(const Study& study, std::size_t layout) {
    return std::ranges::count_if(study.design.layouts[layout].scenario.stairs,
                                 [](const Flight& flight) { return flight.closesAt != 0; });
}

/// The first of its series.
std::size_t referenceOf(const Study& study, std::size_t layout) {
    const std::vector<Layout>& layouts = study.design.layouts;
    return std::ranges::find(layouts, layouts[layout].series, &Layout::series) - layouts.begin();
}

bool losesExit(const Study& study, std::size_t layout) {
    return exitCount(study, layout) < exitCount(study, referenceOf(study, layout));
}

bool losesStair(const Study& study, std::size_t layout) {
    return study.design.confirms &&
           openFlights(study, layout) < openFlights(study, referenceOf(study, layout));
}

bool losesWay(const Study& study, std::size_t layout) {
    return losesExit(study, layout) || losesStair(study, layout);
}

/// Then the question is which loss hurts most, and not which layout to build.
bool onlyClosesWays(const Study& study) {
    const auto others = layoutsWhere(study, [&](std::size_t i) {
        return referenceOf(study, i) == i ? !study.ensembles[i].times : !losesWay(study, i);
    });
    return study.design.confirms && others.empty() && study.ensembles.size() > 1 && losesWay(study, 1);
}

/// In seconds; infinite where people are left inside.
double costOf(const Study& study, std::size_t loss) {
    return differenceOf(study.ensembles[loss], study.ensembles[referenceOf(study, loss)])
        .value_or(Estimate{HUGE_VAL})
        .mean;
}

std::string describeLoss(const Study& study, std::size_t loss) {
    const Ensemble& own = study.ensembles[loss];
    const std::size_t reference = referenceOf(study, loss);
    const Ensemble& open = study.ensembles[reference];
    const auto gap = differenceOf(own, open);
    if (!gap) return quoted(study, loss) + ": it leaves people inside.";
    const bool real = gap->margin ? isShownSlower(study.ensembles, loss, reference) ||
                                        isShownSlower(study.ensembles, reference, loss)
                                  : gap->mean != 0;
    return std::format("{}: it empties in {:.1f} s, {}.", quoted(study, loss), meanOf(own),
                       real ? gapOf(own, open, quoted(study, reference))
                            : std::format("which these runs cannot tell from the {:.1f} s of {}",
                                          meanOf(open), quoted(study, reference)));
}

/// The loss that costs most, and then the worst of each other series.
Findings worstCasesOf(const Study& study) {
    std::vector<std::size_t> losses = layoutsWhere(study, [&](std::size_t i) { return losesWay(study, i); });
    std::ranges::stable_sort(losses, std::greater(), [&](std::size_t i) {
        return std::pair(costOf(study, i), trappedIn(study.ensembles[i].runs.front()));
    });
    Findings findings{"The worst case is " + describeLoss(study, losses.front())};
    std::set<std::size_t> told{referenceOf(study, losses.front())};
    for (const std::size_t loss : losses) {
        if (!told.insert(referenceOf(study, loss)).second) continue;
        const std::string& series = study.design.layouts[loss].series;
        findings.details.push_back(std::format("With {}, the worst is {}",
                                               series.empty() ? "the scenario's own exit choice" : series,
                                               describeLoss(study, loss)));
    }
    return findings;
}

void addDetails(const Study& study, std::size_t best, std::vector<std::string>& details) {
    const Design& design = study.design;
    std::vector<std::size_t> ties = study.verdict.ties;
    std::erase_if(ties, [&](std::size_t i) { return originalOf(study, i) == originalOf(study, best); });
    if (!ties.empty())
        details.push_back(
            std::format("{} cannot be told apart from {}.", quoted(study, best), listOf(study, ties)));
    if (study.verdict.confirmed)
        details.push_back(
            std::format("The winner held on {} fresh seeds, and the figures above are from those.",
                        design.settings.runs));
    if (!design.finalists.empty() && best != design.finalists.front()) {
        details.push_back(std::format(
            "{} led the search, but did not hold on fresh seeds; the figures above are from those.",
            quoted(study, design.finalists.front())));
    }
    const std::size_t worst = study.ranking.back();
    if (study.ensembles.size() > 2 && isShownSlower(study.ensembles, worst, 0)) {
        details.push_back(std::format("The slowest is {}, with {}.", quoted(study, worst),
                                      gapOf(study.ensembles[worst], study.ensembles[0], quoted(study, 0))));
    }
}

std::string adviceOnRuns(const Study& study) {
    const int runs = study.design.settings.runs;
    const int needed = runsNeededIn(study);
    const std::string precision = std::format("every mean to ±{:.0f} %", 100 * kWantedPrecision);
    const std::string percentile =
        runs < kRunsForPercentile ? std::format(" A 95th percentile needs at least {}.", kRunsForPercentile)
                                  : "";
    if (runs >= needed) return std::format("{} runs are enough to know {}.{}", runs, precision, percentile);
    return std::format("More runs are needed: at least {}, not {}, to know {}.{}", needed, runs, precision,
                       percentile);
}

void addCautions(const Study& study, std::vector<Problem>& cautions) {
    const std::vector<Layout>& layouts = study.design.layouts;
    const auto caution = [&](const std::string& before, const detail::Phrase& after, const auto& test) {
        if (const auto found = layoutsWhere(study, test); !found.empty())
            cautions.push_back(detail::warningAt("", before + listOf(study, found) + after));
    };
    for (std::size_t i = 0; i < layouts.size(); ++i) {
        if (const auto twins = twinsOf(study, i); !layouts[i].sameAs && !twins.empty())
            cautions.push_back(detail::warningAt(
                "",
                std::format(
                    "The openings turn out the same as those of {} in {}, so their times are no comparison.",
                    quoted(study, i), listOf(study, twins))));
    }
    caution("People were left inside in runs of ",
            layouts.size() == 1 ? ", so it has no time."
                                : ". Such a layout has no time, and ranks below all others.",
            [&](std::size_t i) { return !study.ensembles[i].times; });
    caution("On fresh seeds, people were left inside in ", ", which cannot be recommended.",
            [&](std::size_t i) { return study.ensembles[i].times && !fairest(study, i).times; });
    caution("Fewer exits are faster in ",
            ". That comes from people taking their nearest exit whatever its queue, and is no reason to "
            "close one.",
            [&](std::size_t i) {
                const auto gap = differenceOf(study.ensembles[i], study.ensembles[referenceOf(study, i)]);
                return losesExit(study, i) && gap && gap->mean + gap->margin.value_or(0) < 0;
            });
    caution("Fewer stairs are faster in ",
            ". That comes from how people share the stairs and exits, and is no reason to close one.",
            [&](std::size_t i) {
                const auto gap = differenceOf(study.ensembles[i], study.ensembles[referenceOf(study, i)]);
                return losesStair(study, i) && gap && gap->mean + gap->margin.value_or(0) < 0;
            });
    caution("The head count differs from the first layout's in ", ".", [&](std::size_t i) {
        return study.ensembles[i].runs[0].people != study.ensembles[0].runs[0].people;
    });
    caution("Fewer than half of the people start as in the first layout in ",
            ". The differences still hold, but need more runs.",
            [&](std::size_t i) { return layouts[i].sameStarts < 0.5; });
    caution("The model or its parameters differ from the first layout's in ", ".",
            [&](std::size_t i) { return layouts[i].scenario.model != layouts[0].scenario.model; });
    caution("The model is not fitted to real crowds in ", ".",
            [&](std::size_t i) { return !detail::isCalibrated(layouts[i].scenario.model); });
    std::vector<std::string> told;
    for (const Layout& layout : layouts) {
        for (const Problem& warning : layout.warnings) {
            const detail::Phrase line = detail::Phrase::of(warning);
            if (std::ranges::count(told, line.text()) > 0) continue;
            told.push_back(line.text());
            const auto isSame = [&](const Problem& other) {
                return other.place == warning.place && other.message == warning.message;
            };
            caution("In ", ": " + line + ".",
                    [&](std::size_t i) { return std::ranges::any_of(layouts[i].warnings, isSame); });
        }
    }
}

/// Of the first layout and the best, or where ways are only closed, the worst.
void addPlaceDetails(const Study& study, std::vector<std::string>& details) {
    if (!std::ranges::all_of(study.ensembles, hasPlaces)) {
        details.emplace_back(
            "This study was stored by an earlier release, and has no figures by place and no warnings of its "
            "runs. Run it again to get them.");
        return;
    }
    const std::size_t other = onlyClosesWays(study) ? study.ranking.back() : study.verdict.best.value_or(0);
    for (const std::size_t layout : std::set<std::size_t>{0, other}) {
        const Scenario& scenario = study.design.layouts[layout].scenario;
        const Ensemble& ensemble = study.ensembles[layout];
        for (std::string sentence :
             {describeGoverning(scenario, ensemble), describeWaits(scenario, ensemble)}) {
            if (sentence.empty()) continue;
            if (study.ensembles.size() > 1)
                sentence.replace(0, 1,
                                 std::format("In {}, {}", quoted(study, layout),
                                             detail::lowerCase(sentence.substr(0, 1))));
            details.push_back(sentence);
        }
    }
}

std::string signedText(double seconds) {
    return std::abs(seconds) < 0.05 ? "0.0" : std::format("{:+.1f}", seconds);
}

}  // namespace

Findings findingsOf(const Study& study) {
    Findings findings{"No layout can be recommended: people were left inside."};
    if (onlyClosesWays(study)) {
        findings = worstCasesOf(study);
        findings.details.push_back(adviceOnRuns(study));
    } else if (const auto best = study.verdict.best) {
        findings.headline = headlineOf(study, *best);
        addDetails(study, *best, findings.details);
        findings.details.push_back(adviceOnRuns(study));
    }
    findings.details.insert(findings.details.end(), study.design.notes.begin(), study.design.notes.end());
    addPlaceDetails(study, findings.details);
    addCautions(study, findings.cautions);
    for (const std::string& line : buildingCautionsOf(study))
        findings.cautions.push_back(detail::warningAt("", line));
    for (const std::string& line : runCautionsOf(study))
        findings.cautions.push_back(detail::warningAt("", line));
    return findings;
}

std::array<std::string, kTableHeadings.size()> tableRowOf(const Study& study, std::size_t layout) {
    const Ensemble& ensemble = study.ensembles[layout];
    std::array<std::string, kTableHeadings.size()> row;
    row.fill("–");
    row[0] = std::to_string(study.rankOf(layout));
    row[1] = study.design.layouts[layout].name;
    row[2] = std::format("{} of {}", ensemble.complete, ensemble.runs.size());
    if (const auto& times = ensemble.times) {
        row[3] = std::format("{:.1f}", times->mean.mean);
        if (times->deviation) row[4] = std::format("{:.1f}", *times->deviation);
        row[5] = std::format("{:.1f} to {:.1f}", times->least, times->greatest);
        row[6] = std::format("{:.1f}", times->percentile95);
    }
    const auto gap = layout > 0 ? differenceOf(ensemble, study.ensembles[0]) : std::nullopt;
    row[7] = gapText(gap);
    row[8] = intervalText(gap);
    return row;
}

std::string gapText(const std::optional<Estimate>& gap) {
    return gap ? signedText(gap->mean) : "–";
}

std::string intervalText(const std::optional<Estimate>& gap) {
    return gap && gap->margin
               ? signedText(gap->mean - *gap->margin) + " to " + signedText(gap->mean + *gap->margin)
               : "–";
}

std::string standingOf(const Study& study, std::size_t layout) {
    if (!study.ensembles[layout].times || !fairest(study, layout).times) return "people left inside";
    if (study.verdict.best == layout) return study.ensembles.size() > 1 ? "best" : "";
    return std::ranges::count(study.verdict.ties, layout) > 0 ? "tie" : "";
}

}  // namespace throng::study
