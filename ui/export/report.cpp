#include "ui/export/report.hpp"

#include <format>
#include <map>
#include <ranges>

#include "analysis/study/findings.hpp"
#include "analysis/study/places.hpp"
#include "core/geometry/planar.hpp"
#include "core/phrase.hpp"
#include "core/scenario/bodies.hpp"
#include "core/scenario/catalogue.hpp"
#include "core/scenario/flight_shape.hpp"
#include "core/scenario/levels.hpp"
#include "core/scenario/names.hpp"
#include "report_templates.hpp"
#include "ui/export/html.hpp"
#include "ui/render/compass.hpp"

namespace throng::exports {
namespace {

using nlohmann::json;

std::string inWords(const Distribution& distribution, const char* unit) {
    const auto within = [&](const auto& shape) {
        return (shape.min ? std::format(", at least {} {}", *shape.min, unit) : "") +
               (shape.max ? std::format(", at most {} {}", *shape.max, unit) : "");
    };
    if (const auto* even = std::get_if<Uniform>(&distribution))
        return std::format("uniform from {} to {} {}", even->min, even->max, unit);
    if (const auto* normal = std::get_if<Normal>(&distribution))
        return std::format("normal, {} ± {} {}{}", normal->mean, normal->sd, unit, within(*normal));
    if (const auto* log = std::get_if<LogNormal>(&distribution))
        return std::format("log-normal, μ {} and σ {}{}", log->mu, log->sigma, within(*log));
    return std::format("{} {}", std::get<double>(distribution), unit);
}

std::string headCountOf(const CrowdSpec& crowd) {
    if (crowd.density) return std::format("{} persons/m²", *crowd.density);
    if (crowd.areaPerPerson) return std::format("one person to {} m²", *crowd.areaPerPerson);
    return std::format("{} people", crowd.count.value_or(std::ssize(crowd.positions)));
}

std::string onLevel(const std::string& level) {
    return level.empty() ? "" : std::format(" on “{}”", level);
}

/// Of an exit or a door.
template <typename Passage>
std::string controlsOf(const Passage& passage) {
    return (passage.flowLimit ? std::format(", passes at most {} persons/s", *passage.flowLimit) : "") +
           (passage.opensAt ? std::format(", opens at {} s", *passage.opensAt) : "") +
           (passage.closesAt ? std::format(", closes at {} s", *passage.closesAt) : "");
}

std::string inWords(const Segment& opening) {
    return std::format("{:.2f} m wide at {}", detail::length(opening),
                       detail::describe(detail::pointAt(opening, 0.5)));
}

std::string inWords(const Exit& exit) {
    const auto* line = std::get_if<Segment>(&exit.shape);
    return std::format(
        "Exit “{}”{}: {}{}{}.", exit.name, onLevel(exit.level),
        line != nullptr ? inWords(*line)
                        : "an area at " + detail::describe(bounds(std::get<Region>(exit.shape)).center()),
        controlsOf(exit), exit.crowds.empty() ? "" : ", only for " + detail::joined(exit.crowds, ", "));
}

std::string inWords(const Door& door) {
    return std::format("Door “{}”{}: {}{}{}.", door.name, onLevel(door.level), inWords(door.line),
                       door.oneWay ? ", one-way towards the " + render::compassPointOf(*door.oneWay) : "",
                       controlsOf(door));
}

std::string inWords(const std::vector<Space>& rooms) {
    std::vector<std::string> parts;
    parts.reserve(rooms.size());
    for (const Space& room : rooms)
        parts.push_back(std::format("“{}” {:.1f} m²", room.name, area(room.area)));
    return "Rooms: " + detail::joined(parts, ", ") + ".";
}

std::string inWords(const CrowdSpec& crowd) {
    const std::string size = headCountOf(crowd);
    std::string place = crowd.positions.empty() ? "over all the floor" : "at given positions";
    if (!crowd.room.empty()) place = std::format("in the room “{}”", crowd.room);
    if (!crowd.area.empty())
        place = std::format("between {} and {}", detail::describe(bounds(crowd.area).min()),
                            detail::describe(bounds(crowd.area).max()));
    place += onLevel(crowd.level);
    if (crowd.mobility == Mobility::Wheelchair) place += ", in wheelchairs";
    if (crowd.usesLifts) place += *crowd.usesLifts ? ", using lifts" : ", using no lifts";
    if (crowd.speedUp) place += ", up stairs at " + inWords(*crowd.speedUp, "m/s");
    if (crowd.speedDown) place += ", down stairs at " + inWords(*crowd.speedDown, "m/s");
    if (crowd.urgency) place += std::format(", with an urgency of {}", *crowd.urgency);
    if (crowd.rate) place += std::format(", arriving at {} a second", *crowd.rate);
    for (const Via& via : crowd.via) place += ", via " + detail::describe(via.point) + onLevel(via.level);
    return std::format(
        "Crowd “{}”: {} {}. Speed {}; radius {}; {}delay {}; exit {}.", crowd.name, size, place,
        inWords(crowd.speed, "m/s"), inWords(crowd.radius, "m"),
        crowd.shape == BodyShape::Oval ? std::format("ovals of aspect {}; ", crowd.aspect) : "",
        inWords(crowd.delay, "s"), crowd.exit);
}

std::string inWords(const Zone& zone) {
    const std::string factors =
        zone.stair ? std::format("{} up and {} down", zone.stair->upFactor, zone.stair->downFactor)
                   : std::format("{}", zone.speedFactor);
    return std::format("Zone “{}”{}: {:.1f} m² at {}, with speeds times {}.", zone.name, onLevel(zone.level),
                       area(zone.area), detail::describe(bounds(zone.area).center()), factors);
}

std::string inWords(const Scenario& scenario, const Flight& flight) {
    const detail::FlightShape shape(scenario, flight);
    std::string kind = flight.kind == Flight::Kind::Ramp ? "ramp" : "flight";
    if (flight.kind == Flight::Kind::Escalator)
        kind = std::format("escalator, {} at {} m/s",
                           flight.direction == Flight::Direction::Up ? "up" : "down", flight.speed);
    return std::format("{}, {:.2f} m wide, rising {:.2f} m in {:.2f} m{}", kind, shape.width(), shape.rise,
                       shape.run(),
                       flight.closesAt ? std::format(", closed from {} s", *flight.closesAt) : "");
}

/// Flights that are alike are counted.
std::string inWords(const Scenario& scenario, const detail::Stairwell& stairwell) {
    std::map<std::string, int> kinds;
    for (const std::size_t flight : stairwell.flights) ++kinds[inWords(scenario, scenario.stairs[flight])];
    std::vector<std::string> parts;
    parts.reserve(kinds.size());
    for (const auto& [kind, count] : kinds) parts.push_back(std::format("{} × {}", count, kind));
    return std::format("Stairwell “{}”: {}.", stairwell.name, detail::joined(parts, "; "));
}

std::string inWords(const Lift& lift) {
    return std::format(
        "Lift “{}”: {} stops, for {} persons, at {} m/s and {} m/s²; its doors open in {} s and close in {} "
        "s; {} s more "
        "for a trip, and {} s for a person; it serves the {} first.",
        lift.name, lift.stops.size(), lift.capacity, lift.speed, lift.acceleration, lift.openingTime,
        lift.closingTime, lift.tripDelay, lift.transferTime,
        lift.order == Lift::Order::TopDown ? "highest" : "lowest");
}

std::vector<std::string> floorInWords(const Scenario& scenario) {
    if (scenario.levels.empty())
        return {std::format("Floor: {:.1f} m² free of obstacles.", area(floorOf(scenario)))};
    const std::vector<Region> floors = floorsOf(scenario);
    std::vector<std::string> storeys;
    for (const detail::Storey& storey : detail::storeysOf(scenario)) {
        const Level& level = scenario.levels[storey.level];
        storeys.push_back(std::format("“{}” at {:.2f} m, {:.1f} m²", level.name, level.elevation,
                                      area(floors[storey.level])));
    }
    std::vector<std::string> lines{"Levels, with their free floor: " + detail::joined(storeys, "; ") + "."};
    for (const detail::Stairwell& stairwell : detail::stairwellsOf(scenario))
        lines.push_back(inWords(scenario, stairwell));
    for (const Lift& lift : scenario.lifts) lines.push_back(inWords(lift));
    for (const Refuge& refuge : scenario.refuges) {
        lines.push_back(
            std::format("Refuge “{}”{}: {:.1f} m²{}.", refuge.name, onLevel(refuge.level), area(refuge.area),
                        refuge.capacity ? std::format(", for {} persons", *refuge.capacity) : ""));
    }
    return lines;
}

std::vector<std::string> assumptionsOf(const Scenario& scenario) {
    const ModelChoice model = detail::withDefaults(scenario.model);
    std::vector<std::string> settings;
    settings.reserve(model.options.size() + model.parameters.size());
    for (const auto& [name, value] : model.options) settings.push_back(std::format("{} {}", name, value));
    for (const auto& [name, value] : model.parameters) settings.push_back(std::format("{} {}", name, value));
    std::vector<std::string> lines{std::format("Model {}: {}.", model.name, detail::joined(settings, ", "))};
    std::ranges::move(floorInWords(scenario), std::back_inserter(lines));
    for (const Exit& exit : exitsOf(scenario)) lines.push_back(inWords(exit));
    for (const Door& door : scenario.doors) lines.push_back(inWords(door));
    if (!scenario.rooms.empty()) lines.push_back(inWords(scenario.rooms));
    for (const Zone& zone : scenario.zones) lines.push_back(inWords(zone));
    if (scenario.walkOn != Scenario().walkOn)
        lines.push_back(std::format("People walk on {} m past an exit.", scenario.walkOn));
    for (const CrowdSpec& crowd : scenario.crowds) lines.push_back(inWords(crowd));
    return lines;
}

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
