#include "ui/export/report.hpp"

#include <format>
#include <ranges>

#include "analysis/evidence/scenario_words.hpp"
#include "analysis/study/findings.hpp"
#include "analysis/study/places.hpp"
#include "core/geometry/planar.hpp"
#include "core/phrase.hpp"
#include "core/scenario/names.hpp"
#include "report_templates.hpp"
#include "ui/export/html.hpp"

namespace throng::exports {
namespace {

using evidence::assumptionsOf;
using evidence::onLevel;
using nlohmann::json;

/// What all layouts share, and then what each has of its own.
void addAssumptions(const study::Design& design, json& data) {
    constexpr std::size_t kMostUnfolded = 8;  // a tower has hundreds of doors
    std::vector<std::vector<std::string>> own;
    own.reserve(design.layouts.size());
    for (const study::Layout& layout : design.layouts) own.push_back(assumptionsOf(layout.scenario));
    std::vector<std::string> shared = own.front();
    for (const auto& lines : own)
        std::erase_if(shared, [&](const std::string& line) { return std::ranges::count(lines, line) == 0; });
    data["shared"] = shared;
    data["folded"] = design.hasLevels() && shared.size() > 3 * kMostUnfolded;
    for (std::size_t i = 0; i < own.size(); ++i) {
        std::erase_if(own[i], [&](const std::string& line) { return std::ranges::count(shared, line) > 0; });
        data["layouts"].push_back(
            {{"name", design.layouts[i].name},
             {"folder", folderOf(design, i)},
             {"same_starts", std::format("{:.0f} %", std::floor(100 * design.layouts[i].sameStarts))},
             {"own", detail::joined(own[i], " ")},
             {"folded", design.hasLevels() && own[i].size() > kMostUnfolded},
             {"count", own[i].size()}});
    }
}

json finalsOf(const study::Study& study) {
    json rows = json::array();
    for (std::size_t i = 0; i < study.fresh.size(); ++i) {
        const study::Ensemble& ensemble = study.fresh[i];
        const auto gap = i > 0 ? differenceOf(ensemble, study.fresh[0]) : std::nullopt;
        rows.push_back({{"name", study.design.layouts[study.design.finalists[i]].name},
                        {"complete", std::format("{} of {}", ensemble.complete, ensemble.runs.size())},
                        {"mean", ensemble.times ? std::format("{:.1f}", ensemble.times->mean.mean) : "–"},
                        {"gap", study::gapText(gap)},
                        {"interval", study::intervalText(gap)}});
    }
    return rows;
}

/// The mean, with the runs that it is over if those are not all, and the difference where it is real.
std::string placeCell(const study::PlaceFigure& figure, int decimals, std::size_t runs) {
    if (figure.runs == 0) return "–";
    if (!figure.mean) return std::format("only in {} of {} runs", figure.runs, runs);
    std::string cell = std::format("{:.{}f}", *figure.mean, decimals);
    if (const auto& gap = figure.difference;
        gap && gap->margin && std::abs(gap->mean) > std::max(*gap->margin, std::pow(10, -decimals) / 2))
        cell += std::format(" ({:+.{}f})", gap->mean, decimals);
    return figure.runs < runs ? std::format("{} in {} of {} runs", cell, figure.runs, runs) : cell;
}

/// One for the passages, with the longest waits first, and one for each other kind of place.
json placeTablesOf(std::vector<study::PlaceResult> results, std::size_t runs) {
    using Kind = study::Place::Kind;
    constexpr std::size_t kMostRowsUnfolded = 15;
    struct Column {
        Kind kind;
        const char* measure;
        const char* heading;
        int decimals;
    };
    constexpr auto kColumns =
        std::to_array<Column>({{Kind::Door, "width_m", "Width (m)", 2},
                               {Kind::Door, "count", "Passes", 1},
                               {Kind::Door, "last_s", "Last pass (s)", 1},
                               {Kind::Door, "flow_per_s", "Flow (1/s)", 2},
                               {Kind::Door, "max_queue", "Longest queue", 1},
                               {Kind::Door, "mean_wait_s", "Mean wait (s)", 1},
                               {Kind::Room, "area_m2", "Area (m²)", 1},
                               {Kind::Room, "people_at_start", "People at the start", 1},
                               {Kind::Room, "cleared_s", "Cleared (s)", 1},
                               {Kind::Line, "crossings", "Crossings", 1},
                               {Kind::Line, "flow_per_s", "Flow (1/s)", 2},
                               {Kind::Area, "density", "Density (1/m²)", 2},
                               {Kind::Area, "speed", "Speed (m/s)", 2}});
    std::ranges::stable_sort(results, std::greater(), [](const study::PlaceResult& result) {
        return result.place.isPassage() ? result["mean_wait_s"].mean.value_or(-1) : 0;
    });
    json tables = json::array();
    for (const auto& [kind, title] :
         {std::pair(Kind::Door, "Exits, doors, stairs and lifts"), std::pair(Kind::Room, "Rooms"),
          std::pair(Kind::Line, "Counting lines"), std::pair(Kind::Area, "Measurement areas")}) {
        auto columns =
            kColumns | std::views::filter([own = kind](const Column& column) { return column.kind == own; });
        json table{{"title", title}, {"rows", json::array()}};
        for (const Column& column : columns) table["headings"].push_back(column.heading);
        for (const study::PlaceResult& result : results) {
            const study::Place& place = result.place;
            if ((place.isPassage() ? Kind::Door : place.kind) != kind) continue;
            std::vector<std::string> cells;
            for (const Column& column : columns)
                cells.push_back(placeCell(result[column.measure], column.decimals, runs));
            table["rows"].push_back(
                {{"name", std::format("{} “{}”{}", detail::capitalised(nameOf(place.kind)), place.name,
                                      result.absent ? ", which this layout lacks" : onLevel(place.level))},
                 {"cells", cells}});
        }
        table["folded"] = table["rows"].size() > kMostRowsUnfolded;
        if (!table["rows"].empty()) tables.push_back(std::move(table));
    }
    return tables;
}

json placeSectionsOf(const study::Study& study) {
    constexpr std::size_t kMostSections = 6;
    const std::vector<study::Layout>& layouts = study.design.layouts;
    json sections = json::array();
    for (const std::size_t i : study.featured(kMostSections)) {
        const Scenario& scenario = layouts[i].scenario;
        const study::Ensemble& ensemble = study.ensembles[i];
        if (!hasPlaces(ensemble)) continue;
        sections.push_back({{"name", layouts[i].name},
                            {"governing", describeGoverning(scenario, ensemble)},
                            {"waits", describeWaits(scenario, ensemble)},
                            {"tables", placeTablesOf(placeResultsOf(scenario, ensemble, layouts[0].scenario,
                                                                    study.ensembles[0]),
                                                     ensemble.runs.size())}});
    }
    return sections;
}

}  // namespace

void writeReport(std::ostream& out, const study::Study& study, const std::vector<Picture>& overview,
                 const std::vector<Gallery>& galleries) {
    const study::Design& design = study.design;
    const study::Settings& settings = design.settings;
    const study::Findings findings = findingsOf(study);
    const auto seeds = [&](bool fresh) {
        return std::format("{} to {}", design.seedOf(0, fresh), design.seedOf(settings.runs - 1, fresh));
    };
    json data{{"title", design.title},
              {"headline", findings.headline},
              {"details", findings.details},
              {"cautions", detail::linesOf(findings.cautions)},
              {"headings", study::kTableHeadings},
              {"finals", finalsOf(study)},
              {"places", placeSectionsOf(study)},
              {"overview", embedded(overview)},
              {"galleries", json::array()},
              {"runs", settings.runs},
              {"first_seed", std::to_string(design.firstSeed)},
              {"seeds", seeds(false)},
              {"fresh_seeds", seeds(true)},
              {"until", settings.until ? std::format("{}", *settings.until) : ""},
              {"cell", std::format("{}", settings.fields.cell)},
              {"origin", detail::describe(settings.fields.origin)},
              {"window", std::format("{:.1f}", study.maps.end)},
              {"levels", design.hasLevels()},
              {"version", design.version}};
    for (std::size_t i = 0; i < design.layouts.size(); ++i)
        data["rows"].push_back({{"cells", tableRowOf(study, i)}, {"standing", standingOf(study, i)}});
    for (const Gallery& gallery : galleries)
        data["galleries"].push_back({{"title", gallery.title}, {"panels", embedded(gallery.panels)}});
    addAssumptions(design, data);

    writeHtml(out, kReportTemplate, data);
}

}  // namespace throng::exports
