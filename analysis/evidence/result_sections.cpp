#include <format>

#include "analysis/evidence/scenario_words.hpp"
#include "analysis/evidence/sections.hpp"
#include "analysis/study/building_results.hpp"
#include "analysis/study/places.hpp"
#include "core/geometry/planar.hpp"
#include "core/scenario/names.hpp"

namespace throng::evidence {
namespace {

Block::Row rowOfParts(const std::string& title, const RsetParts& parts) {
    return {title,
            cellOf(parts.detection),
            cellOf(parts.alarm),
            cellOf(parts.preTravel),
            cellOf(parts.queuing),
            cellOf(parts.moving),
            cellOf(parts.total())};
}

struct PlaceColumn {
    const char* heading;
    const char* measure;
    int decimals = 1;
    std::optional<double> study::PlaceFigure::* statistic = &study::PlaceFigure::mean;
};

template <typename Belongs>
void addPlaces(Section& section, const Evidence& evidence, const std::vector<study::PlaceResult>& results,
               const char* title, const Belongs& belongs, const std::vector<PlaceColumn>& columns) {
    const bool hasLevels = !evidence.scenario().levels.empty();
    Block::Row headings{"Name"};
    if (hasLevels) headings.emplace_back("Level");
    for (const PlaceColumn& column : columns) headings.emplace_back(column.heading);
    std::vector<Block::Row> rows;
    bool anyPartial = false;
    for (const study::PlaceResult& result : results) {
        if (!belongs(result.place.kind)) continue;
        Block::Row& row = rows.emplace_back(Block::Row{result.place.name});
        if (hasLevels) row.push_back(result.place.level);
        for (const PlaceColumn& column : columns) {
            const study::PlaceFigure& figure = result[column.measure];
            const bool partial = figure.mean && figure.runs < evidence.ensemble().runs.size();
            row.push_back(cellOf(figure.*column.statistic, column.decimals) + (partial ? "*" : ""));
            anyPartial = anyPartial || partial;
        }
    }
    if (rows.empty()) return;
    section.add(title, Block::Kind::Heading);
    section.addTable(
        headings, rows,
        std::string("From places.csv.") + (anyPartial ? " * Over only the runs that have a value." : ""));
}

std::string adviceOn(const study::TimeSummary& times, int runs) {
    std::string advice =
        runs >= times.runsNeeded
            ? "That is enough to know the mean within 2 %."
            : std::format("To know the mean within 2 % takes about {} runs.", times.runsNeeded);
    if (runs < study::kRunsForPercentile)
        advice += std::format(" A 95th percentile needs {} runs or more, so this one is rough.",
                              study::kRunsForPercentile);
    return advice;
}

Block::Row rowOfMargins(const std::string& name, const Margins::Surface& surface) {
    const auto& spot = surface.least;
    return {name,
            spot ? detail::describe(spot->position) : "",
            spot ? cellOf(spot->aset) : "–",
            spot ? cellOf(spot->rset) : "–",
            spot ? cellOf(spot->margin()) : "–",
            cellOf(surface.occupied),
            cellOf(surface.overtaken),
            cellOf(surface.uncovered + surface.outlasted)};
}

}  // namespace

Section rsetSection(const Evidence& evidence) {
    const study::Ensemble& ensemble = evidence.ensemble();
    Section section{"RSET and its parts"};
    if (const auto mean = meanPartsOf(evidence); mean && ensemble.times) {
        std::vector<Block::Row> rows{rowOfParts("Mean of the runs", *mean)};
        for (const auto& [title, time] : {std::pair("95th percentile", ensemble.times->percentile95),
                                          std::pair("Longest run", ensemble.times->greatest)}) {
            const auto run = std::ranges::find(ensemble.runs, std::optional(time), &study::RunResult::time);
            if (const auto parts =
                    run != ensemble.runs.end() ? partsOf(evidence.scenario(), *run) : std::nullopt)
                rows.push_back(rowOfParts(std::format("{}, seed {}", title, run->seed), *parts));
        }
        section.add(
            "A run's RSET is split as the last person to be safe spent it. Their travel time is queuing and "
            "moving together.");
        section.addTable({"Seconds", "Detection", "Alarm", "Pre-travel", "Queuing", "Moving", "RSET"}, rows,
                         "From parts_s and by_run in evidence.json. Each figure is rounded by itself.");
    } else {
        section.add(
            "Some runs left people inside. The others would flatter the building, so no RSET is given; "
            "runs.csv has each run.",
            Block::Kind::Caution);
    }
    section.addPictures(Plate::Curves);
    std::vector<Block::Row> storeys;
    for (const study::Clearing& storey : clearingsOf(evidence.scenario(), ensemble)) {
        const auto& times = storey.times;
        storeys.push_back({storey.level, cellOf(storey.elevation, 2), times ? cellOf(times->mean.mean) : "–",
                           times ? cellOf(times->greatest) : "–"});
    }
    section.addTable(
        {"Level", "Elevation (m)", "Cleared, mean (s)", "Cleared, longest (s)"}, storeys,
        "From levels.csv. A level is cleared when those who start on it have left it, or are in its refuge.");
    return section;
}

Section convergenceSection(const Evidence& evidence) {
    Section section{"Runs and their convergence"};
    const auto& all = evidence.ensemble().times;
    const int runs = evidence.study->design.settings.runs;
    section.add(std::format("There {}, of which {} got everyone to safety. {}",
                            runs == 1 ? "was 1 run" : std::format("were {} runs", runs),
                            evidence.ensemble().complete, all ? adviceOn(*all, runs) : ""));
    std::vector<Block::Row> rows;
    for (const auto& [count, times] : convergenceOf(evidence.ensemble(), kConvergenceRows))
        rows.push_back({std::to_string(count), cellOf(times.mean.mean), cellOf(times.mean.margin),
                        cellOf(times.deviation), cellOf(times.least), cellOf(times.percentile95),
                        cellOf(times.greatest)});
    section.addTable({"First runs", "Mean (s)", "± at 95 % (s)", "Deviation (s)", "Shortest (s)",
                      "95th percentile (s)", "Longest (s)"},
                     rows,
                     "From convergence in evidence.json, and the times in runs.csv. The interval is "
                     "Student's. The 95th percentile is "
                     "the least time that is above 95 % of the runs, as in IMO MSC.1/Circ.1533.");
    if (all && runs > 1) section.addPictures(Plate::Convergence);
    return section;
}

Section placesSection(const Evidence& evidence) {
    using Kind = study::Place::Kind;
    Section section{"Results by place"};
    section.add(describeWaits(evidence.scenario(), evidence.ensemble()) +
                " The figures are means over the runs, unless they say otherwise.");
    const std::vector<study::PlaceResult> results = placeResultsOf(evidence.scenario(), evidence.ensemble());
    const auto only = [](Kind wanted) { return [=](Kind kind) { return kind == wanted; }; };
    const std::vector<PlaceColumn> ofPassages{{"Width (m)", "width_m", 2},     {"Passes", "count"},
                                              {"First (s)", "first_s"},        {"Last (s)", "last_s"},
                                              {"Flow (1/s)", "flow_per_s", 2}, {"Longest queue", "max_queue"},
                                              {"Mean wait (s)", "mean_wait_s"}};
    addPlaces(section, evidence, results, "Exits", only(Kind::Exit), ofPassages);
    addPlaces(
        section, evidence, results, "Stairs and lifts",
        [](Kind kind) { return kind == Kind::Stair || kind == Kind::Lift; }, ofPassages);
    addPlaces(section, evidence, results, "Doors", only(Kind::Door), ofPassages);
    addPlaces(section, evidence, results, "Rooms", only(Kind::Room),
              {{"Area (m²)", "area_m2"},
               {"People at the start", "people_at_start"},
               {"Cleared (s)", "cleared_s"},
               {"Cleared, 95th percentile (s)", "cleared_s", 1, &study::PlaceFigure::percentile95}});
    addPlaces(section, evidence, results, "Counting lines", only(Kind::Line),
              {{"Length (m)", "length_m", 2}, {"Crossings", "crossings"}, {"Flow (1/s)", "flow_per_s", 2}});
    addPlaces(section, evidence, results, "Measurement areas", only(Kind::Area),
              {{"Area (m²)", "area_m2"}, {"Density (1/m²)", "density", 2}, {"Speed (m/s)", "speed", 2}});
    return section;
}

Section mapsSection(const Evidence& evidence) {
    Section section{"Maps"};
    section.add(
        std::format("The density is the mean over all runs, from 0 to {:.1f} s, so a short jam looks thinner "
                    "than it is. The map of "
                    "RSET gives the last time at which anyone was in each cell in any run. They are the "
                    "columns density and "
                    "last_occupied of {}.",
                    evidence.study->maps.end, fileOf(evidence, "fields.csv")));
    section.addPictures(Plate::Maps);
    return section;
}

Section hydraulicSection(const Evidence& evidence) {
    constexpr std::size_t kMostElements = 15;
    const detail::Hydraulic& hand = evidence.hydraulic;
    Section section{"Hand calculation"};
    section.add(
        "This is the hydraulic method of the SFPE Handbook, made from the same doors and stairs, with the "
        "people of the first seed.");
    if (!evidence.comparison.empty()) section.add(detail::joined(evidence.comparison, " "));
    section.addList(hand.notes);
    std::vector<Block::Row> rows;
    for (const detail::HydraulicElement& element :
         std::span(hand.elements).first(std::min(kMostElements, hand.elements.size())))
        rows.push_back(
            {element.name, nameOf(element.kind), element.clearWidth ? cellOf(element.effectiveWidth, 3) : "–",
             cellOf(element.capacity, 3), std::to_string(element.persons), cellOf(element.approach.time),
             cellOf(element.passingTime), cellOf(element.onward.time), cellOf(element.time)});
    section.addTable(
        {"Element", "Kind", "Effective width (m)", "Capacity (1/s)", "Persons", "Walk to it (s)",
         "Passing (s)", "Walk on (s)", "Time (s)"},
        rows,
        std::format(
            "The slowest {} of {}, from hydraulic.elements in evidence.json, which has the working of each.",
            rows.size(), hand.elements.size()));
    for (const detail::HydraulicStep& step : hand.working) {
        section.add(step.title, Block::Kind::Heading);
        section.addList(step.lines);
    }
    return section;
}

Section smokeSection(const Evidence& evidence) {
    Section section{"Smoke and margins"};
    if (!evidence.margins) return section;
    const Margins& margins = *evidence.margins;
    Block::Row sources;
    for (const detail::SmokeSourceSummary& source : margins.sources) {
        std::string line = inWords(evidence.scenario().smoke[sources.size()]);
        if (!source.file.empty())
            line += std::format(
                " They lie at {:.2f} m, in {} meshes, with {} frames up to {:.1f} s, and give {}.",
                source.height, source.meshes, source.frames, source.lastTime,
                detail::joined(source.found, ", "));
        line += std::format(" That covers {:.0f} % of the floor.", 100 * source.coveredShare);
        sources.push_back(line + (source.lacking.empty()
                                      ? ""
                                      : " Not given: " + detail::joined(source.lacking, ", ") + "."));
    }
    section.addList(sources);
    section.add(
        "A cell's ASET is the first time at which it passes a limit. Its margin is that less the last time "
        "at which anyone was in it, in any "
        "run. A negative margin means that someone was there after it had failed.");
    std::vector<Block::Row> rows;
    for (const Margins::Surface& surface : margins.surfaces) {
        if (!surface.name.empty() && surface.occupied > surface.uncovered)
            rows.push_back(rowOfMargins(surface.name, surface));
    }
    rows.push_back(rowOfMargins("Everywhere", margins.all));
    section.addTable({"Level or stair", "Least margin at", "ASET (s)", "RSET (s)", "Margin (s)", "Used (m²)",
                      "Negative (m²)", "Unknown (m²)"},
                     rows,
                     std::format("From aset in evidence.json, and the columns aset and margin of {}. Floor "
                                 "is unknown where the smoke data do not "
                                 "cover it, or end while it is in use. Levels without any data have no row.",
                                 fileOf(evidence, "fields.csv")));
    const Dose dose = margins.worstDose.value_or(Dose{NAN, NAN});
    const double limit = evidence.scenario().tenability.dose;
    for (const auto& [cause, greatest] : {std::pair("gases", dose.gases), std::pair("heat", dose.heat)}) {
        section.add(
            std::isfinite(greatest)
                ? std::format(
                      "The greatest dose from {} of anyone in any run is {:.3f}, against a limit of {}.",
                      cause, greatest, limit)
                : std::format("The dose from {} is not known, since the smoke data do not give it.", cause));
    }
    if (margins.mostOverDose > 0)
        section.add(std::format("In the worst run, {} the limit.",
                                detail::countOf(margins.mostOverDose, "person passes", "people pass")),
                    Block::Kind::Caution);
    section.addPictures(Plate::SmokeMaps);
    return section;
}

}  // namespace throng::evidence
