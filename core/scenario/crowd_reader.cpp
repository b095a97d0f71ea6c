#include "core/scenario/crowd_reader.hpp"

#include <tuple>

#include "core/scenario/limits.hpp"
#include "core/scenario/populations.hpp"
#include "core/scenario/profiles.hpp"

namespace throng::detail {
namespace {

Distribution readDistribution(const JsonNode& node) {
    if (node.value().is_number()) return node.number();
    const bool single = node.value().is_object() && node.value().size() == 1;
    if (!node.expect(single, R"(a number or one distribution, such as {"uniform": {"min": 1, "max": 2}})") ||
        !node.isObjectOf({"uniform", "normal", "lognormal"})) {
        return {};
    }
    if (const auto uniform = node.find("uniform"); uniform && uniform->isObjectOf({"min", "max"})) {
        return Uniform{uniform->requiredNumber("min"), uniform->requiredNumber("max")};
    }
    if (const auto normal = node.find("normal"); normal && normal->isObjectOf({"mean", "sd", "min", "max"})) {
        return Normal{normal->requiredNumber("mean"), normal->requiredNumber("sd"),
                      normal->optionalNumber("min"), normal->optionalNumber("max")};
    }
    if (const auto log = node.find("lognormal"); log && log->isObjectOf({"mu", "sigma", "min", "max"})) {
        return LogNormal{log->requiredNumber("mu"), log->requiredNumber("sigma"), log->optionalNumber("min"),
                         log->optionalNumber("max")};
    }
    return {};
}

Via readVia(const JsonNode& node) {
    if (!node.value().is_object()) return {node.point()};
    const auto point = node.find("point");
    if (!node.isObjectOf({"point", "radius", "level"}) || !point) {
        node.report(R"(needs "point")");
        return {};
    }
    return {point->point(), node.optionalNumber("radius").value_or(Via().radius),
            readOptionalText(node, "level")};
}

/// With those that a crowd and a profile both have.
std::vector<std::string> withTraits(std::vector<std::string> keys) {
    keys.insert(keys.end(), {"name", "mobility", "population", "speed", "speed_up", "speed_down", "radius",
                             "delay", "urgency", "uses_lifts", "exit", "exit_shares", "knows", "group_size"});
    return keys;
}

std::string noSuchProfile(const std::string& name, const std::vector<Profile>& own) {
    std::vector<std::string> names = namesOf(own);
    for (const Preset& preset : presets()) names.push_back(preset.profile.name);
    return std::format("there is no profile or preset named \"{}\"; {}", name, suggestion(name, names));
}

std::optional<Distribution> readDelay(const JsonNode& node) {
    if (!node.value().is_string() || numberIn(node.text())) return readDistribution(node);
    if (const Profile* preset = findProfile({}, node.text())) return preset->delay;
    node.report("expected a number, a distribution or a preset, but " + noSuchProfile(node.text(), {}));
    return {};
}

/// Only the speeds are kept, so a saved scenario does not depend on our table.
void readSpeeds(const JsonNode& node, bool hasStairs, Profile& traits) {
    if (const auto population = node.find("population")) {
        std::size_t index = 0;
        readChoice(*population, namesOf(standardPopulations()), "standard population", index);
        const StandardPopulation& standard = standardPopulations()[index];
        traits.speed = standard.speed;
        if (hasStairs) std::tie(traits.speedDown, traits.speedUp) = std::tie(standard.down, standard.up);
        if (node.find("speed")) population->report(R"(sets the speed; give it or "speed")");
    } else if (const auto speed = node.find("speed")) {
        traits.speed = readDistribution(*speed);
    }
    if (const auto up = node.find("speed_up")) traits.speedUp = readDistribution(*up);
    if (const auto down = node.find("speed_down")) traits.speedDown = readDistribution(*down);
}

void readExitChoice(const JsonNode& node, Profile& traits) {
    if (const auto exit = node.find("exit"))
        traits.exit = isExitChoice(exit->text()) ? lowerCase(exit->text()) : exit->text();
    if (const auto shares = node.find("exit_shares");
        shares && shares->expect(shares->value().is_object() && !shares->value().empty(),
                                 R"(exits with their shares, such as {"main": 0.7, "side": 0.3})")) {
        for (const auto& entry : shares->value().items())
            traits.exitShares[entry.key()] = shares->requiredNumber(entry.key());
    }
    if (const auto knows = node.find("knows"))
        std::ranges::transform(knows->items(), std::back_inserter(traits.knows.emplace()), &JsonNode::text);
}

Profile readTraits(const JsonNode& node, bool hasStairs) {
    Profile traits;
    if (const auto given = node.find("mobility"))
        readChoice(*given, mobilityNames(), "mobility", traits.mobility.emplace());
    if (const auto lifts = node.find("uses_lifts")) traits.usesLifts = readFlag(*lifts);
    traits.urgency = node.optionalNumber("urgency");
    readSpeeds(node, hasStairs, traits);
    if (const auto radius = node.find("radius")) traits.radius = readDistribution(*radius);
    if (const auto delay = node.find("delay")) traits.delay = readDelay(*delay);
    if (const auto size = node.find("group_size")) traits.groupSize = readDistribution(*size);
    readExitChoice(node, traits);
    return traits;
}

/// A list, or an object that has them by their names.
void readProfiles(const JsonNode& node, Scenario& scenario) {
    const auto add = [&](const JsonNode& entry, const std::string& name) {
        if (!entry.isObjectOf(withTraits({"source"}))) return;
        Profile& profile = scenario.profiles.emplace_back(readTraits(entry, !scenario.stairs.empty()));
        profile.name = readName(entry, name);
        profile.source = readOptionalText(entry, "source");
    };
    if (node.value().size() > kMostProfiles) {
        node.report(
            std::format("{} profiles are more than the limit of {}", node.value().size(), kMostProfiles));
    } else if (node.value().is_object()) {
        for (const auto& entry : node.value().items()) {
            if (const auto value = node.find(entry.key())) add(*value, entry.key());
        }
    } else {
        for (const JsonNode& entry : node.items())
            add(entry, std::format("profile{}", scenario.profiles.size() + 1));
    }
}

CrowdSpec readCrowd(const JsonNode& node, const Scenario& scenario, Sources& sources) {
    CrowdSpec crowd;
    static const auto keys = withTraits({"count", "density", "positions", "area", "rate", "shape", "aspect",
                                         "via", "room", "area_per_person", "level", "profile"});
    if (!node.isObjectOf(keys)) return crowd;
    Profile own = readTraits(node, !scenario.stairs.empty());
    if (own.mobility) applyProfile({.mobility = own.mobility}, crowd);
    if (const auto named = node.find("profile")) {
        if (const Profile* profile = findProfile(scenario.profiles, named->text())) {
            crowd.profile = profile->name;
            applyProfile(*profile, crowd);
        } else {
            named->report(noSuchProfile(named->text(), scenario.profiles));
        }
    }
    if (own.mobility == crowd.mobility)
        own.mobility.reset();  // which would undo the profile's size and speed
    applyProfile(own, crowd);
    crowd.level = readOptionalText(node, "level");
    crowd.rate = node.optionalNumber("rate");
    crowd.name = readName(node, std::format("crowd{}", scenario.crowds.size() + 1));
    if (const auto count = node.find("count"))
        crowd.count = std::min<std::uint64_t>(count->wholeNumber(), INT64_MAX);
    crowd.density = node.optionalNumber("density");
    crowd.areaPerPerson = node.optionalNumber("area_per_person");
    if (const auto room = node.find("room")) crowd.room = room->text();
    if (const auto positions = node.find("positions")) {
        for (const JsonNode& position : positions->items()) crowd.positions.push_back(position.point());
    }
    if (const auto region = node.find("area")) crowd.area = readRegion(*region, sources);
    if (const auto via = node.find("via"))
        std::ranges::transform(via->items(), std::back_inserter(crowd.via), readVia);
    if (const auto shape = node.find("shape")) readChoice(*shape, shapeNames(), "shape", crowd.shape);
    if (const auto aspect = node.find("aspect")) {
        crowd.aspect = aspect->number();
        if (crowd.shape != BodyShape::Oval) aspect->report(R"(has no meaning without "shape": "oval")");
    }
    return crowd;
}

}  // namespace

void readPeople(const JsonNode& root, Sources& sources, Scenario& scenario) {
    if (const auto profiles = root.find("profiles")) readProfiles(*profiles, scenario);
    for (const JsonNode& crowd : readList(root, "crowds"))
        scenario.crowds.push_back(readCrowd(crowd, scenario, sources));
}

}  // namespace throng::detail
