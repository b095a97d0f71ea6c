#include "analysis/study/study_tables.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/export/csv_row.hpp"
#include "analysis/study/building_results.hpp"
#include "analysis/study/findings.hpp"
#include "analysis/study/places.hpp"
#include "core/geometry/planar.hpp"
#include "core/phrase.hpp"

namespace throng::study {

using detail::CsvRow;

void writeRunsCsv(std::ostream& out, const Study& study, bool fresh) {
    const Design& design = study.design;
    const std::vector<Ensemble>& ensembles = fresh ? study.fresh : study.ensembles;
    const bool anyCounts = std::ranges::any_of(design.layouts, countsThoseInside, &Layout::scenario);
    out << "layout,seed,people,evacuated,evacuation_time_s,status"
        << (design.settings.histories ? ",history" : "") << (anyCounts ? ",sheltered,trapped\n" : "\n");
    CsvRow row;
    for (std::size_t i = 0; i < ensembles.size(); ++i) {
        const Layout& layout = design.layouts[fresh ? design.finalists[i] : i];
        for (const RunResult& run : ensembles[i].runs) {
            row.text(layout.name).whole(run.seed).whole(run.people).whole(run.evacuated).measure(run.time);
            row.text(nameOf(run.status));
            if (design.settings.histories) row.text(PieceStore::historyName(layout, run.seed));
            if (countsThoseInside(layout.scenario) || (anyCounts && run.time)) {
                row.whole(run.sheltered).whole(trappedIn(run));
            } else if (anyCounts) {
                row.whole(run.sheltered).text("");
            }
            row.writeTo(out);
        }
    }
}

void writeLayoutsCsv(std::ostream& out, const Study& study) {
    const Design& design = study.design;
    out << "layout,rank,runs,complete_runs,mean_s,sd_s,p95_s,difference_s,difference_low_s,difference_high_s,"
        << (design.exitName.empty() ? "" : "exit_x,exit_y,exit_width,")
        << (design.stairName.empty() ? "" : "stair_width,")
        << "min_s,max_s,runs_needed,same_starts,standing,folder\n";
    CsvRow row;
    for (std::size_t i = 0; i < design.layouts.size(); ++i) {
        const Layout& layout = design.layouts[i];
        const Ensemble& ensemble = study.ensembles[i];
        const TimeSummary times = ensemble.times.value_or(TimeSummary());
        const auto ifComplete = [&](std::optional<double> value) {
            return ensemble.times ? value : std::nullopt;
        };
        row.text(layout.name).whole(study.rankOf(i)).whole(ensemble.runs.size()).whole(ensemble.complete);
        row.measure(ifComplete(times.mean.mean))
            .measure(times.deviation)
            .measure(ifComplete(times.percentile95));
        if (const auto gap = differenceOf(ensemble, study.ensembles[0])) {
            row.measure(gap->mean).measure(gap->low()).measure(gap->high());
        } else {
            row.text("").text("").text("");
        }
        if (layout.exit) {
            const Point middle = detail::pointAt(layout.exit->line, 0.5);
            row.measure(middle.x())
                .measure(middle.y())
                .measure(std::round(1000 * detail::length(layout.exit->line)) / 1000);
        }
        if (!design.stairName.empty()) row.measure(layout.value);
        row.measure(ifComplete(times.least))
            .measure(ifComplete(times.greatest))
            .measure(ifComplete(times.runsNeeded));
        row.measure(layout.sameStarts).text(standingOf(study, i)).text(folderOf(design, i)).writeTo(out);
    }
}

void writeLevelsCsv(std::ostream& out, const Study& study) {
    out << "layout,level,elevation_m,cleared_runs,mean_cleared_s,min_cleared_s,max_cleared_s\n";
    CsvRow row;
    for (std::size_t i = 0; i < study.ensembles.size(); ++i) {
        const Layout& layout = study.design.layouts[i];
        for (const Clearing& clearing : clearingsOf(layout.scenario, study.ensembles[i])) {
            row.text(layout.name).text(clearing.level).measure(clearing.elevation).whole(clearing.runs);
            if (const auto& times = clearing.times) {
                row.measure(times->mean.mean).measure(times->least).measure(times->greatest);
            } else {
                row.text("").text("").text("");
            }
            row.writeTo(out);
        }
    }
}

void writePlacesCsv(std::ostream& out, const Study& study) {
    out << "layout,kind,name,measure,mean,sd,p95,difference,difference_low,difference_high,runs\n";
    const std::vector<Layout>& layouts = study.design.layouts;
    CsvRow row;
    for (std::size_t i = 0; i < layouts.size(); ++i) {
        for (const PlaceResult& result : placeResultsOf(layouts[i].scenario, study.ensembles[i],
                                                        layouts[0].scenario, study.ensembles[0])) {
            for (const PlaceFigure& figure : result.figures) {
                row.text(layouts[i].name)
                    .text(nameOf(result.place.kind))
                    .text(result.place.name)
                    .text(figure.measure);
                row.measure(figure.mean).measure(figure.deviation).measure(figure.percentile95);
                if (const auto& gap = figure.difference) {
                    row.measure(gap->mean).measure(gap->low()).measure(gap->high());
                } else {
                    row.text("").text("").text("");
                }
                row.whole(figure.runs).writeTo(out);
            }
        }
    }
}

void writeDifferenceCsv(std::ostream& out, const Grid& grid, const std::vector<Difference>& differences) {
    constexpr int kDigits = 6;
    out << "x,y,field,difference,low,high,significant" << (grid.surfaces.empty() ? "\n" : ",level\n");
    CsvRow row;
    for (const auto& [mean, margin, significant] : differences) {
        for (Eigen::Index i = 0; i < std::ssize(grid.cells); ++i) {
            const Estimate estimate{mean.values[i],
                                    margin.hasData[i] ? std::optional(margin.values[i]) : std::nullopt};
            row.measure(grid.centre(i).x()).measure(grid.centre(i).y()).text(mean.name);
            row.number(mean.hasData[i] ? std::optional(estimate.mean) : std::nullopt, kDigits);
            row.number(estimate.low(), kDigits)
                .number(estimate.high(), kDigits)
                .whole(significant[i] ? 1 : 0);
            if (!grid.surfaces.empty()) row.text(grid.surfaceNames[grid.surfaces[i]]);
            row.writeTo(out);
        }
    }
}

void writeVerdictJson(std::ostream& out, const Study& study) {
    const std::vector<Layout>& layouts = study.design.layouts;
    const Findings findings = findingsOf(study);
    nlohmann::json root{{"verdict", findings.headline},
                        {"details", findings.details},
                        {"cautions", detail::linesOf(findings.cautions)},
                        {"best", nullptr},
                        {"ties", nlohmann::json::array()},
                        {"window_s", detail::rounded(study.maps.end)}};
    if (study.verdict.best) root["best"] = layouts[*study.verdict.best].name;
    if (study.design.confirms) root["confirmed"] = study.verdict.confirmed;
    for (const std::size_t tie : study.verdict.ties) root["ties"].push_back(layouts[tie].name);
    out << root.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) << '\n';
}

}  // namespace throng::study
