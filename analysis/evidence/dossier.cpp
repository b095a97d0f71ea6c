#include <format>

#include "analysis/evidence/sections.hpp"
#include "analysis/study/places.hpp"
#include "core/phrase.hpp"
#include "core/scenario/catalogue.hpp"
#include "core/scenario/names.hpp"

namespace throng::evidence {
namespace {

void addHandCautions(const detail::Hydraulic& hand, Section& section) {
    if (const std::size_t left = hand.liftUsers + hand.sentToRefuges + hand.withoutRoute;
        left > 0 && hand.persons > 0)
        section.add(
            std::format("The hand calculation leaves out {} of {} people, for taking a lift, going to a "
                        "refuge or having no way out.",
                        left, left + hand.persons));
    if (hand.cutOff > 0)
        section.add(std::format("The hand calculation's time does not hold for {} whose only way closes "
                                "before all have passed.",
                                detail::countOfPeople(hand.cutOff)),
                    Block::Kind::Caution);
}

Section summarySection(const Evidence& evidence) {
    Section section{"Summary"};
    section.add(evidence.headline, evidence.isFavourable() ? Block::Kind::Verdict : Block::Kind::Caution);
    if (const std::string text = describeGoverning(evidence.scenario(), evidence.ensemble()); !text.empty())
        section.add(text);
    std::vector<Block::Row> rows;
    if (const auto& times = evidence.ensemble().times) {
        rows = {{"RSET, mean (s)", cellOf(times->mean.mean), "rset_s.mean"},
                {"RSET, 95th percentile (s)", cellOf(times->percentile95), "rset_s.p95"},
                {"RSET, longest run (s)", cellOf(times->greatest), "rset_s.max"}};
    }
    if (const detail::Hydraulic& hand = evidence.hydraulic; hand.persons > 0)
        rows.push_back({std::format("Hand calculation, governed by “{}” (s)", hand.governing),
                        cellOf(hand.time), "hydraulic.time_s"});
    if (const auto& margins = evidence.margins) {
        if (const auto& spot = margins->all.least)
            rows.push_back({"Least margin of ASET over RSET (s)", cellOf(spot->margin()), "aset.margin_s"});
        rows.push_back({"Greatest fractional effective dose",
                        cellOf(margins->worstDose.value_or(Dose{NAN}).gases, 3), "aset.max_fed"});
    }
    section.addTable({"Figure", "Value", "Key in evidence.json"}, rows,
                     "RSET is the required safe egress time, from ignition until the last person is safe. "
                     "ASET is the time "
                     "available until a place passes a limit. No safety factor is applied.");
    addHandCautions(evidence.hydraulic, section);
    if (!evidence.margins)
        section.add("The scenario has no smoke, so this report gives no ASET and no margin.");
    const Scenario& scenario = evidence.scenario();
    if (scenario.detectionTime + scenario.alarmTime == 0)
        section.add("These times allow nothing for detection and alarm.");
    if (std::ranges::all_of(scenario.crowds,
                            [](const CrowdSpec& crowd) { return crowd.delay == CrowdSpec().delay; }))
        section.add("There is no pre-travel time: everyone sets off at once.");
    std::string standing = "It is not fitted to any real crowd.";
    if (detail::isCalibrated(scenario.model))
        standing = hasDesignSet(scenario.model)
                       ? "It follows the handbook's flow through doors."
                       : "It follows laboratory crowds, who pass doors faster than design codes assume.";
    section.add(std::format("The model is {}. {}", detail::describeModel(scenario.model), standing));
    return section;
}

Section warningsSection(const Evidence& evidence) {
    Section section{"Warnings"};
    for (const std::string& line : detail::linesOf(evidence.warnings))
        section.add(line, Block::Kind::Caution);
    if (evidence.warnings.empty()) section.add("Neither the scenario nor any run gave a warning.");
    return section;
}

Section repeatingSection(const Evidence& evidence, const std::string& command) {
    const study::Design& design = evidence.study->design;
    const std::string scenario = fileOf(evidence, "scenario.json");
    Section section{"Repeating and signing"};
    section.add(
        "This makes the report anew, from within its folder. The same build gives the same hashes on "
        "any number of threads. Another release may give other runs with the same statistics.");
    section.addList({command});
    std::vector<Block::Row> rows{
        {"Program", "Throng " + design.version},
        {"Model", detail::describeModel(evidence.scenario().model)},
        {"Seeds", std::format("from {} to {}", design.seedOf(0), design.seedOf(design.settings.runs - 1))},
        {"SHA-256 of " + scenario, evidence.scenarioHash},
        {"SHA-256 of runs.csv", evidence.runsHash}};
    if (const std::string& digest = design.layouts.front().smokeDigest; !digest.empty())
        rows.push_back({"Digest of the smoke slices", digest});
    section.addTable({"Item", "Value"}, rows, "Both files are in the report's folder.");
    section.addTable({"Role", "Name", "Date", "Signature"},
                     {{"Prepared by", "", "", ""}, {"Checked by", "", "", ""}}, "");
    return section;
}

}  // namespace

std::string cellOf(std::optional<double> value, int decimals) {
    return value && std::isfinite(*value) ? std::format("{:.{}f}", *value, decimals) : "–";
}

std::string fileOf(const Evidence& evidence, const char* name) {
    return folderOf(evidence.study->design, 0) + '/' + name;
}

Dossier dossierOf(const Evidence& evidence, const std::string& command) {
    constexpr std::size_t kShortHash = 12;
    const study::Design& design = evidence.study->design;
    const std::string& name = design.layouts.front().name;
    Dossier dossier{
        "Evacuation analysis: " + name,
        std::format("{} · Throng {} · scenario {} · runs {}", name, design.version,
                    evidence.scenarioHash.substr(0, kShortHash), evidence.runsHash.substr(0, kShortHash))};
    for (const auto write :
         {summarySection, warningsSection, buildingSection, occupantsSection, assumptionsSection, rsetSection,
          convergenceSection, placesSection, mapsSection, hydraulicSection, smokeSection, limitsSection}) {
        if (Section section = write(evidence); !section.blocks.empty())
            dossier.sections.push_back(std::move(section));
    }
    dossier.sections.push_back(repeatingSection(evidence, command));
    return dossier;
}

}  // namespace throng::evidence
