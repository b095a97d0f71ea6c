#include "analysis/evidence/evidence.hpp"

#include <boost/hash2/sha2.hpp>
#include <format>
#include <sstream>

#include "analysis/evidence/scenario_words.hpp"
#include "analysis/study/findings.hpp"
#include "analysis/study/places.hpp"
#include "analysis/study/study_tables.hpp"
#include "core/geometry/planar.hpp"
#include "core/scenario/names.hpp"
#include "core/scenario/scenario_file.hpp"

namespace throng::evidence {
namespace {

std::string sha256Of(const std::string& text) {
    boost::hash2::sha2_256 hash;
    hash.update(text.data(), text.size());
    return to_string(hash.result());
}

std::string rsetInWords(const study::Ensemble& ensemble) {
    const std::size_t runs = ensemble.runs.size();
    if (!ensemble.times)
        return std::format("There is no RSET: {} of {} runs left people inside.", runs - ensemble.complete,
                           runs);
    const std::size_t sheltered = ensemble.runs.front().people -
                                  std::ranges::min(ensemble.runs, {}, &study::RunResult::evacuated).evacuated;
    const std::string who =
        ensemble.runs.front().people == 1
            ? std::format("The one person is {}", sheltered > 0 ? "out or in a refuge" : "out")
            : std::format("All {} people are out{}", ensemble.runs.front().people,
                          sheltered > 0 ? std::format(", or up to {} of them in a refuge,", sheltered) : "");
    if (runs == 1) return std::format("{} after {:.1f} s in a single run.", who, ensemble.times->greatest);
    return std::format("{} after {:.1f} s on average, and after {:.1f} s at the 95th percentile of {} runs.",
                       who, ensemble.times->mean.mean, ensemble.times->percentile95, runs);
}

std::string marginInWords(const Margins& margins, bool complete) {
    const Margins::Surface& all = margins.all;
    std::string text = "No place that people use passes a limit in the smoke data.";
    if (all.uncovered >= all.occupied)
        text = "There is no margin: no smoke data can be held against a limit where people are.";
    if (!margins.lostRefuges.empty())
        text = "There is no margin: people wait in refuges, and a refuge passes a limit.";
    if (!complete) text = "So there is no margin either, and doses count only until the runs ended.";
    if (const auto& spot = all.least) {
        const std::string where = "near " + detail::describe(spot->position) + onLevel(spot->level);
        text = spot->margin() < 0
                   ? std::format(
                         "Conditions fail before people have left in {} of {} runs, by up to {:.1f} s {}.",
                         margins.runsOvertaken(), margins.byRun.size(), -spot->margin(), where)
                   : std::format("The least margin before conditions fail is {:.1f} s, {}.", spot->margin(),
                                 where);
    }
    if (margins.mostOverDose > 0)
        text += std::format(" Up to {} the dose limit.",
                            detail::countOf(margins.mostOverDose, "person passes", "people pass"));
    if (all.uncovered > 0 && all.uncovered < all.occupied)
        text += std::format(" {:.1f} % of the floor in use has no smoke data.",
                            100 * all.uncovered / all.occupied);
    if (all.outlasted > 0)
        text += std::format(
            " The smoke data end at {:.1f} s, before people have left, so that is not the whole margin.",
            margins.end);
    return text;
}

void addSmokeWarnings(const Margins& margins, std::vector<Problem>& warnings) {
    const auto warn = [&](const std::string& text) {
        warnings.push_back({"", text, Problem::Kind::Doubtful});
    };
    if (margins.all.uncovered > 0)
        warn(std::format(
            "The smoke data do not cover {:.1f} of the {:.1f} m² that people use. Those have no ASET and no "
            "margin, and people there were neither slowed nor given a dose.",
            margins.all.uncovered, margins.all.occupied));
    for (const auto& [name, time] : margins.lostRefuges)
        warn(std::format(
            "The refuge “{}” passes a limit at {:.1f} s. Those in refuges are still there when the runs end, "
            "so their margin and dose depend on a rescue that is not modelled.",
            name, time));
}

std::vector<detail::SimulatedElement> elementsOf(const Evidence& evidence) {
    std::vector<detail::SimulatedElement> elements;
    for (const study::PlaceResult& result : placeResultsOf(evidence.scenario(), evidence.ensemble())) {
        if (result.place.isPassage())
            elements.push_back(
                {result.place.name, result["count"].mean.value_or(0), result["flow_per_s"].mean});
    }
    return elements;
}

}  // namespace

bool Evidence::isFavourable() const {
    return ensemble().times && (!margins || (margins->runsOvertaken() == 0 && margins->mostOverDose == 0 &&
                                             margins->all.outlasted == 0 && margins->lostRefuges.empty() &&
                                             margins->all.uncovered < margins->all.occupied));
}

Evidence gatherEvidence(std::shared_ptr<const study::Study> study) {
    Evidence evidence{std::move(study)};
    const Scenario& scenario = evidence.scenario();
    evidence.headline = rsetInWords(evidence.ensemble());
    evidence.warnings = findingsOf(*evidence.study).cautions;
    evidence.hydraulic = detail::calculateHydraulic(scenario);
    evidence.headCounts = evidence.hydraulic.headCounts;
    if (const auto& times = evidence.ensemble().times; times && evidence.hydraulic.persons > 0)
        evidence.comparison =
            explainDifference(scenario, evidence.hydraulic, times->mean.mean, elementsOf(evidence));
    if (!scenario.smoke.empty()) {
        const Margins& margins = evidence.margins.emplace(marginsOf(*evidence.study));
        evidence.headline += ' ' + marginInWords(margins, evidence.ensemble().times.has_value());
        addSmokeWarnings(margins, evidence.warnings);
    }
    std::ostringstream runs;
    writeRunsCsv(runs, *evidence.study, false);
    evidence.runsHash = sha256Of(runs.str());
    evidence.scenarioHash = sha256Of(toJson(scenario));
    return evidence;
}

std::optional<RsetParts> partsOf(const Scenario& scenario, const study::RunResult& run) {
    if (!run.lastOut) return {};
    // Someone who starts in an exit's area or a refuge may be safe before the alarm.
    const double detection = std::min(scenario.detectionTime, run.lastOut->delay);
    const double alarm = std::min(scenario.alarmTime, run.lastOut->delay - detection);
    return RsetParts{detection, alarm, run.lastOut->delay - detection - alarm, run.lastOut->queuing,
                     run.lastOut->moving};
}

std::optional<RsetParts> meanPartsOf(const Evidence& evidence) {
    RsetParts mean;
    for (const study::RunResult& run : evidence.ensemble().runs) {
        const auto parts = partsOf(evidence.scenario(), run);
        if (!parts) return {};
        for (const auto part : {&RsetParts::detection, &RsetParts::alarm, &RsetParts::preTravel,
                                &RsetParts::queuing, &RsetParts::moving})
            mean.*part += (*parts).*part / static_cast<double>(evidence.ensemble().runs.size());
    }
    return mean;
}

std::vector<std::pair<std::size_t, study::TimeSummary>> convergenceOf(const study::Ensemble& ensemble,
                                                                      std::size_t points) {
    std::vector<std::pair<std::size_t, study::TimeSummary>> summaries;
    if (!ensemble.times) return summaries;
    std::vector<double> times;
    for (std::size_t point = 1; point <= points; ++point) {
        const std::size_t count = ensemble.runs.size() * point / points;
        if (count == times.size()) continue;
        while (times.size() < count) times.push_back(ensemble.runs[times.size()].time.value_or(0));
        summaries.emplace_back(count, study::summariseTimes(times));
    }
    return summaries;
}

}  // namespace throng::evidence
