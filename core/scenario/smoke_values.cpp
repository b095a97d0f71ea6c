#include "core/scenario/smoke_values.hpp"

namespace throng::detail {
namespace {

SmokeSource readSmokeSource(const JsonNode& node, Sources& sources) {
    SmokeSource source;
    std::vector<std::string> ofSlices{"height", "offset"};
    std::vector<std::string> ofAreas{"area", "from_s"};
    for (const auto& air : kAirKeys) ofAreas.emplace_back(air.key);
    std::vector<std::string> keys{"fds", "level"};
    for (const auto* some : {&ofSlices, &ofAreas}) keys.insert(keys.end(), some->begin(), some->end());
    if (!node.isObjectOf(keys)) return source;
    const auto file = node.find("fds");
    for (const std::string& key : file ? ofAreas : ofSlices) {
        if (const auto stray = node.find(key))
            stray->report(std::format(R"(has no meaning {} "fds")", file ? "beside" : "without"));
    }
    source.level = readOptionalText(node, "level");
    if (file && file->expect(!file->text().empty(), "the path of an .smv file"))
        source.fds = absolute(sources.folder / file->text()).lexically_normal();
    source.height = node.optionalNumber("height").value_or(source.height);
    if (const auto offset = node.find("offset")) source.offset = offset->point();
    if (const auto region = node.find("area")) source.area = readRegion(*region, sources);
    for (const auto& air : kAirKeys) source.*air.member = node.optionalNumber(air.key);
    source.from = node.optionalNumber("from_s").value_or(0);
    return source;
}

}  // namespace

void readSmoke(const JsonNode& root, Sources& sources, Scenario& scenario) {
    for (const JsonNode& source : readList(root, "smoke"))
        scenario.smoke.push_back(readSmokeSource(source, sources));
    const auto limits = root.find("tenability");
    std::vector<std::string> keys{"avoided"};
    for (const auto& limit : kTenabilityKeys) keys.emplace_back(limit.key);
    if (!limits || !limits->isObjectOf(keys)) return;
    for (const auto& [key, member, range] : kTenabilityKeys)
        scenario.tenability.*member = limits->optionalNumber(key).value_or(scenario.tenability.*member);
    if (const auto avoided = limits->find("avoided")) scenario.tenability.avoided = readFlag(*avoided);
}

void checkSmoke(const Scenario& scenario, ValueChecks& checks) {
    std::vector<std::string> surfaces = namesOf(scenario.levels);
    for (const Flight& flight : scenario.stairs) surfaces.push_back(flight.name);
    for (std::size_t i = 0; i < scenario.smoke.size(); ++i) {
        const SmokeSource& source = scenario.smoke[i];
        const std::string place = std::format("smoke[{}]", i);
        if (!source.level.empty() && std::ranges::count(surfaces, source.level) == 0)
            checks.report(place + ".level",
                          std::format("there is no level or stair named \"{}\"; {}", source.level,
                                      surfaces.empty() ? R"(this scenario has no "levels")"
                                                       : suggestion(source.level, surfaces)));
        checks.check(place + ".height", source.height, kSliceHeightRange);
        checks.checkPoint(place + ".offset", source.offset);
        checks.check(place + ".from_s", source.from, kDelayRange);
        if (!source.area.empty()) checks.checkRegion(place + ".area", source.area);
        bool hasAir = false;
        for (const auto& [key, member, range] : kAirKeys) {
            if (const std::optional<double>& value = source.*member) {
                hasAir = true;
                checks.check(place + "." + key, *value, range);
            }
        }
        if (hasAir != source.fds.empty())
            checks.report(place, R"(needs either "fds", or values such as "extinction" and "co_ppm")");
    }
    for (const auto& [key, member, range] : kTenabilityKeys)
        checks.check(std::string("tenability.") + key, scenario.tenability.*member, range);
}

}  // namespace throng::detail
