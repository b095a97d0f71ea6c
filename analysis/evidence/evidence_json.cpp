#include <nlohmann/json.hpp>
#include <ostream>

#include "analysis/evidence/evidence.hpp"
#include "analysis/export/csv_row.hpp"
#include "analysis/study/places.hpp"
#include "core/phrase.hpp"

namespace throng::evidence {
namespace {

using Json = nlohmann::ordered_json;

Json jsonOf(std::optional<double> value) {
    return value && std::isfinite(*value) ? Json(detail::rounded(*value)) : Json();
}

Json jsonOf(const std::optional<study::TimeSummary>& times) {
    if (!times) return {{"mean", nullptr}, {"p95", nullptr}, {"max", nullptr}};
    return {{"mean", jsonOf(times->mean.mean)},        {"p95", jsonOf(times->percentile95)},
            {"max", jsonOf(times->greatest)},          {"min", jsonOf(times->least)},
            {"sd", jsonOf(times->deviation)},          {"mean_low", jsonOf(times->mean.low())},
            {"mean_high", jsonOf(times->mean.high())}, {"runs_needed", times->runsNeeded}};
}

Json jsonOf(const std::optional<RsetParts>& parts) {
    if (!parts) return {};
    return {{"detection", jsonOf(parts->detection)},
            {"alarm", jsonOf(parts->alarm)},
            {"pre_travel", jsonOf(parts->preTravel)},
            {"queuing", jsonOf(parts->queuing)},
            {"moving", jsonOf(parts->moving)}};
}

Json jsonOf(const detail::HydraulicElement& element) {
    return {{"name", element.name},
            {"kind", nameOf(element.kind)},
            {"level", element.level},
            {"clear_width_m", jsonOf(element.clearWidth)},
            {"effective_width_m", jsonOf(element.effectiveWidth)},
            {"specific_flow", jsonOf(element.specificFlow)},
            {"capacity_per_s", jsonOf(element.capacity)},
            {"persons", element.persons},
            {"approach_s", jsonOf(element.approach.time)},
            {"passing_s", jsonOf(element.passingTime)},
            {"onward_s", jsonOf(element.onward.time)},
            {"time_s", jsonOf(element.time)},
            {"working", workingOf(element).lines}};
}

Json jsonOf(const detail::Hydraulic& hand) {
    const bool applies = hand.persons > 0;
    Json json{{"time_s", applies ? jsonOf(hand.time) : Json()},
              {"governing", applies ? Json(hand.governing) : Json()},
              {"movement_s", applies ? jsonOf(hand.movementTime) : Json()},
              {"persons", hand.persons},
              {"notes", hand.notes},
              {"working", Json::array()},
              {"elements", Json::array()}};
    for (const detail::HydraulicStep& step : hand.working)
        json["working"].push_back({{"title", step.title}, {"lines", step.lines}});
    for (const detail::HydraulicElement& element : hand.elements) json["elements"].push_back(jsonOf(element));
    return json;
}

Json jsonOf(const Margins::Surface& surface) {
    Json json{{"margin_s", nullptr}};
    if (const auto& spot = surface.least) {
        json = {{"margin_s", jsonOf(spot->margin())}, {"aset_s", jsonOf(spot->aset)},
                {"rset_s", jsonOf(spot->rset)},       {"x", jsonOf(spot->position.x())},
                {"y", jsonOf(spot->position.y())},    {"level", spot->level}};
    }
    json.update({{"occupied_m2", jsonOf(surface.occupied)},
                 {"overtaken_m2", jsonOf(surface.overtaken)},
                 {"uncovered_m2", jsonOf(surface.uncovered)},
                 {"outlasted_m2", jsonOf(surface.outlasted)}});
    return json;
}

Json jsonOf(const std::optional<Margins>& margins) {
    if (!margins) return {{"margin_s", nullptr}, {"max_fed", nullptr}};
    const Dose dose = margins->worstDose.value_or(Dose{NAN, NAN});
    Json json = jsonOf(margins->all);
    json.update({{"max_fed", jsonOf(dose.gases)},
                 {"max_heat_dose", jsonOf(dose.heat)},
                 {"most_over_dose", margins->mostOverDose},
                 {"runs_overtaken", margins->runsOvertaken()},
                 {"data_end_s", jsonOf(margins->end)}});
    for (const Margins::Surface& surface : margins->surfaces) json["levels"][surface.name] = jsonOf(surface);
    for (const detail::SmokeSourceSummary& source : margins->sources) {
        json["sources"].push_back({{"file", source.file.string()},
                                   {"level", source.level},
                                   {"found", source.found},
                                   {"lacking", source.lacking},
                                   {"covered_share", jsonOf(source.coveredShare)}});
        if (!source.file.empty())
            json["sources"].back().update({{"height_m", jsonOf(source.height)},
                                           {"meshes", source.meshes},
                                           {"frames", source.frames},
                                           {"last_time_s", jsonOf(source.lastTime)}});
    }
    return json;
}

Json runsOf(const Evidence& evidence) {
    Json list;
    for (const study::RunResult& run : evidence.ensemble().runs) {
        Json json{{"seed", run.seed},
                  {"rset_s", jsonOf(run.time)},
                  {"parts_s", jsonOf(partsOf(evidence.scenario(), run))}};
        if (const auto& last = run.lastOut)
            json["last_out"] = {{"id", last->person}, {"crowd", last->crowd}, {"exit", last->exit}};
        if (evidence.margins) json["margin_s"] = jsonOf(evidence.margins->byRun[list.size()]);
        if (run.worstDose) json["max_fed"] = jsonOf(run.worstDose->gases);
        list.push_back(std::move(json));
    }
    return list;
}

}  // namespace

void writeEvidenceJson(std::ostream& out, const Evidence& evidence) {
    const Scenario& scenario = evidence.scenario();
    Json json{{"name", scenario.name},
              {"version", evidence.study->design.version},
              {"scenario_sha256", evidence.scenarioHash},
              {"runs_sha256", evidence.runsHash},
              {"headline", evidence.headline},
              {"runs", evidence.ensemble().runs.size()},
              {"complete_runs", evidence.ensemble().complete},
              {"rset_s", jsonOf(evidence.ensemble().times)},
              {"parts_s", jsonOf(meanPartsOf(evidence))},
              {"aset", jsonOf(evidence.margins)},
              {"warnings", detail::linesOf(evidence.warnings)},
              {"governing", Json::array()},
              {"convergence", Json::array()}};
    for (const study::Governor& governor : governorsOf(scenario, evidence.ensemble()))
        json["governing"].push_back({{"name", governor.name}, {"runs", governor.runs}});
    for (const auto& [runs, times] : convergenceOf(evidence.ensemble(), kConvergenceRows))
        json["convergence"].push_back({{"runs", runs}, {"rset_s", jsonOf(std::optional(times))}});
    for (std::size_t i = 0; i < scenario.crowds.size(); ++i)
        json["people"][scenario.crowds[i].name] = evidence.headCounts[i];
    json["hydraulic"] = jsonOf(evidence.hydraulic);
    json["hydraulic"]["comparison"] = evidence.comparison;
    json["by_run"] = runsOf(evidence);
    out << json.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
}

}  // namespace throng::evidence
