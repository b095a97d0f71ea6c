#include "analysis/study/design_file.hpp"

#include <algorithm>
#include <format>
#include <fstream>
#include <nlohmann/json.hpp>

#include "core/phrase.hpp"
#include "core/scenario/scenario_file.hpp"

namespace throng::study {
namespace {

using nlohmann::json;

json toArray(const Segment& line) {
    return {line.from.x(), line.from.y(), line.to.x(), line.to.y()};
}

Segment segmentFrom(const json& numbers) {
    const auto at = numbers.get<std::array<double, 4>>();
    return {{at[0], at[1]}, {at[2], at[3]}};
}

json layoutToJson(const Layout& layout) {
    json entry{{"name", layout.name},
               {"key", layout.key},
               {"series", layout.series},
               {"same_starts", layout.sameStarts},
               {"warnings", detail::linesOf(layout.warnings)},
               {"scenario", json::parse(toJson(layout.scenario))}};
    if (layout.value) entry["value"] = *layout.value;
    if (layout.sameAs) entry["same_as"] = *layout.sameAs;
    if (layout.exit) entry["exit"] = toArray(layout.exit->line);
    if (layout.exit && layout.exit->wall) entry["wall"] = toArray(*layout.exit->wall);
    return entry;
}

Layout layoutFrom(const json& entry) {
    Layout layout{.name = entry.at("name"),
                  .scenario = parseScenario(entry.at("scenario").dump()),
                  .series = entry.at("series"),
                  .key = entry.at("key"),
                  .sameStarts = entry.at("same_starts"),
                  .warnings = detail::asWarnings(entry.at("warnings").get<std::vector<std::string>>())};
    if (auto problems = validate(layout.scenario); !problems.empty()) throw InputError(std::move(problems));
    if (layout.key.find_first_not_of("0123456789abcdef") != std::string::npos)
        throw InputError("key", "is damaged");
    if (entry.contains("value")) layout.value = entry["value"].get<double>();
    if (entry.contains("same_as")) layout.sameAs = entry["same_as"].get<std::size_t>();
    if (entry.contains("exit")) {
        layout.exit = {segmentFrom(entry["exit"]),
                       entry.contains("wall") ? std::optional(segmentFrom(entry["wall"])) : std::nullopt};
    }
    return layout;
}

Design designFrom(const json& root) {
    if (!root.contains("study_format")) throw InputError("", "is not a Throng study");
    if (const int format = root["study_format"]; format > kStudyFormat) {
        throw InputError(
            "", std::format("study format {} is newer than this version of Throng, which reads up to {}",
                            format, kStudyFormat));
    }
    const auto origin = root.at("origin").get<std::array<double, 2>>();
    Design design{.title = root.at("title"),
                  .settings = {.runs = root.at("runs"),
                               .fields = {.cell = root.at("cell"), .origin = {origin[0], origin[1]}},
                               .histories = root.at("histories")},
                  .firstSeed = root.at("first_seed"),
                  .version = root.at("version"),
                  .confirms = root.at("confirms"),
                  .exitName = root.at("exit"),
                  .axis = root.at("axis"),
                  .notes = root.at("notes"),
                  .finalists = root.at("finalists"),
                  .stairName = root.value("stair", "")};
    if (root.contains("until")) design.settings.until = root["until"].get<double>();
    checkSize(root.at("layouts").size(), design.settings);
    for (const json& entry : root["layouts"]) design.layouts.push_back(layoutFrom(entry));
    if (std::ranges::any_of(design.finalists, [&](std::size_t i) { return i >= design.layouts.size(); }))
        throw InputError("finalists", "names a layout that is not there");
    if (std::ranges::any_of(design.layouts,
                            [&](const Layout& layout) { return layout.sameAs >= design.layouts.size(); }))
        throw InputError("same_as", "names a layout that is not there");
    checkCells(design);
    return design;
}

}  // namespace

void writeDesign(std::ostream& out, const Design& design) {
    const Settings& settings = design.settings;
    json root{{"study_format", kStudyFormat},
              {"version", design.version},
              {"title", design.title},
              {"runs", settings.runs},
              {"first_seed", design.firstSeed},
              {"cell", settings.fields.cell},
              {"origin", {settings.fields.origin.x(), settings.fields.origin.y()}},
              {"histories", settings.histories},
              {"confirms", design.confirms},
              {"exit", design.exitName},
              {"axis", design.axis},
              {"notes", design.notes},
              {"finalists", design.finalists}};
    if (settings.until) root["until"] = *settings.until;
    if (!design.stairName.empty()) root["stair"] = design.stairName;
    for (const Layout& layout : design.layouts) root["layouts"].push_back(layoutToJson(layout));
    out << root.dump(1, ' ', false, json::error_handler_t::replace) << '\n';
}

Design readDesign(const std::filesystem::path& file) {
    std::ifstream in(file, std::ios::binary);
    if (!in) throw InputError(file.string(), "cannot be read");
    try {
        return designFrom(json::parse(in));
    } catch (const json::exception& error) {
        throw InputError(file.string(), std::string("is not a readable Throng study: ") + error.what());
    } catch (const InputError& error) {
        throw error.within(file.string());
    }
}

}  // namespace throng::study
