#include <format>
#include <numeric>

#include "analysis/evidence/scenario_words.hpp"
#include "analysis/evidence/sections.hpp"
#include "core/geometry/planar.hpp"
#include "core/scenario/bodies.hpp"
#include "core/scenario/catalogue.hpp"
#include "core/scenario/flight_shape.hpp"
#include "core/scenario/levels.hpp"
#include "core/scenario/names.hpp"
#include "core/scenario/populations.hpp"
#include "core/scenario/profiles.hpp"

namespace throng::evidence {
namespace {

constexpr const char* kGiven = "Given in the scenario";

/// `usual` is the source of a default.
template <typename Value>
std::string sourceOf(const Value& value, const Value& fallback, const std::string& usual) {
    return value == fallback ? "Default: " + usual : kGiven;
}

/// The rows that describe the people of a crowd, each with its source.
class Traits {
public:
    Traits(const Scenario& scenario, const CrowdSpec& crowd)
        : crowd_(crowd),
          profile_(detail::findProfile(scenario.profiles, crowd.profile)),
          usual_(crowd.mobility == Mobility::Wheelchair ? detail::wheelchairUsers() : CrowdSpec()),
          ofProfile_(usual_) {
        if (profile_ != nullptr) detail::applyProfile(*profile_, ofProfile_);
        const bool wheels = crowd.mobility == Mobility::Wheelchair;
        if (wheels) rows.push_back({"Mobility", "wheelchair", source(&CrowdSpec::mobility, "")});
        addSpeed(wheels);
        if (!scenario.stairs.empty() && !wheels) addStairSpeeds();
        rows.push_back({"Body radius", inWords(crowd.radius, "m"),
                        source(&CrowdSpec::radius, wheels ? "a chair 0.70 m wide, after ISO 7193"
                                                          : "the bodies with which the model was fitted")});
        if (crowd.shape == BodyShape::Oval)
            rows.push_back({"Body shape", std::format("oval, of aspect {}", crowd.aspect), kGiven});
        const detail::Preset* preset = detail::presetOf(crowd);
        rows.push_back({"Pre-travel time", inWords(crowd.delay, "s"),
                        preset != nullptr ? preset->profile.source
                                          : source(&CrowdSpec::delay,
                                                   "everyone sets off at once, which real people do not")});
        addExitChoice();
        if (crowd.groupSize)
            rows.push_back(
                {"Group size", inWords(*crowd.groupSize, "people"), source(&CrowdSpec::groupSize, "")});
        if (detail::heedsUrgency(scenario.model))
            rows.push_back(
                {"Urgency",
                 std::format("{} on a scale from 0 to 1", crowd.urgency.value_or(detail::kUsualUrgency)),
                 source(&CrowdSpec::urgency, "that of the Jülich corridor experiments")});
        if (!scenario.lifts.empty())
            rows.push_back({"Lifts", detail::usesLifts(crowd) ? "used" : "not used",
                            source(&CrowdSpec::usesLifts, "only wheelchair users take them")});
    }

    std::vector<Block::Row> rows;

private:
    /// Without `usual`, there is no default.
    template <typename Value>
    [[nodiscard]] std::string source(Value CrowdSpec::* member, const std::string& usual) const {
        if (!usual.empty() && crowd_.*member == usual_.*member) return "Default: " + usual;
        if (profile_ == nullptr || crowd_.*member != ofProfile_.*member) return kGiven;
        return std::format("Profile “{}”{}", profile_->name,
                           profile_->source.empty() ? "" : ": " + profile_->source);
    }

    void addSpeed(bool wheels) {
        std::string from =
            source(&CrowdSpec::speed,
                   wheels ? "manual chairs, after Boyce, Shields and Silcock 1999" : "Weidmann 1993");
        for (const detail::StandardPopulation& standard : detail::standardPopulations()) {
            if (standard.down && standard.speed == crowd_.speed)
                from = std::format("IMO MSC.1/Circ.1533: {}", standard.name);
        }
        rows.push_back({"Walking speed", inWords(crowd_.speed, "m/s"), from});
    }

    void addStairSpeeds() {
        const auto add = [&](const char* name, std::optional<Distribution> CrowdSpec::* member,
                             double share) {
            const std::optional<Distribution>& given = crowd_.*member;
            rows.push_back(
                {name,
                 given ? inWords(*given, "m/s") + ", along the slope"
                       : std::format("{} of the walking speed in plan, on steps of 178 by 279 mm", share),
                 source(member, "Weidmann 1993, scaled to other steps as in the SFPE Handbook")});
        };
        add("Speed down stairs", &CrowdSpec::speedDown, Stair().downFactor);
        add("Speed up stairs", &CrowdSpec::speedUp, Stair().upFactor);
    }

    void addExitChoice() {
        std::string from = source(&CrowdSpec::exit, "the shortest walk, with all exits known");
        if (crowd_.knows) from = source(&CrowdSpec::knows, "");
        if (!crowd_.exitShares.empty()) from = source(&CrowdSpec::exitShares, "");
        rows.push_back({"Exit", exitChoiceOf(crowd_), from});
    }

    const CrowdSpec& crowd_;
    const Profile* profile_;
    CrowdSpec usual_;
    CrowdSpec ofProfile_;
};

void addSmokeAssumptions(const Tenability& limits, std::vector<Block::Row>& rows) {
    const Tenability usual;
    rows.insert(
        rows.end(),
        {{"Least visibility", std::format("{} m", limits.visibility),
          sourceOf(limits.visibility, usual.visibility, "PD 7974-6, for large rooms")},
         {"Visibility from extinction K", std::format("{} / K", limits.visibilityFactor),
          sourceOf(limits.visibilityFactor, usual.visibilityFactor, "signs that reflect, as in FDS")},
         {"Greatest temperature", std::format("{} °C", limits.temperature),
          sourceOf(limits.temperature, usual.temperature,
                   "a usual design limit; check it against the code that applies")},
         {"Greatest dose", std::format("{}", limits.dose),
          sourceOf(limits.dose, usual.dose, "the usual design value, which stops about 11 % of people")},
         {"A way that is seen to be lost",
          limits.avoided ? "is avoided if there is another" : "is still taken",
          sourceOf(limits.avoided, usual.avoided, "a rule of the model, not validated")},
         {"Speed in smoke", "the free speed × max(0.1, 1 − 0.057 K / 0.706)",
          "Frantzich and Nilsson 2003, as in FDS+Evac"},
         {"Dose",
          "from carbon monoxide, carbon dioxide and lack of oxygen; apart from that, from convected heat",
          "Purser, as in FDS+Evac"}});
}

std::vector<Block::Row> parameterRows(const ModelChoice& choice) {
    const ModelChoice model = detail::withDefaults(choice);
    const auto changed = detail::changesToSet(model);
    std::vector<Block::Row> rows;
    for (const detail::OptionInfo& option : detail::optionsOf(model.name)) {
        if (model.options.contains(option.name))
            rows.push_back(
                {option.name, option.meaning, model.options.at(option.name),
                 model.options.at(option.name) == detail::withDefaults({model.name}).options.at(option.name)
                     ? "as usual"
                     : "chosen"});
    }
    for (const detail::ParameterInfo& parameter : detail::parametersOf(model.name)) {
        if (!model.parameters.contains(parameter.name)) continue;
        rows.push_back({parameter.name, parameter.meaning,
                        std::format("{} {}", model.parameters.at(parameter.name), parameter.allowed.unit),
                        changed.contains(parameter.name) ? "changed" : "as usual"});
    }
    return rows;
}

std::vector<Block::Row> flightRows(const Scenario& scenario) {
    std::vector<Block::Row> rows;
    for (const detail::Stairwell& stairwell : detail::stairwellsOf(scenario)) {
        for (const std::size_t index : stairwell.flights) {
            const Flight& flight = scenario.stairs[index];
            const detail::FlightShape shape(scenario, flight);
            const auto end = [](const Segment& line, const std::string& level) {
                return detail::describe((detail::pointAt(line, 0.5) * 100).array().round() / 100) +
                       onLevel(level);
            };
            rows.push_back(
                {flight.name + (flight.closesAt ? std::format(", closed from {} s", *flight.closesAt) : ""),
                 stairwell.name, end(shape.bottom, flight.bottom.level), end(shape.top, flight.top.level),
                 cellOf(shape.width(), 2)});
        }
    }
    return rows;
}

}  // namespace

bool hasDesignSet(const ModelChoice& choice) {
    const ModelChoice model = detail::withDefaults(choice);
    return model.options.contains("set") && model.options.at("set").starts_with("design");
}

Section buildingSection(const Evidence& evidence) {
    const Scenario& scenario = evidence.scenario();
    Section section{"The building"};
    section.addPictures(Plate::Plan);
    Block::Row parts = floorInWords(scenario);
    const auto placed = [&](auto part) {
        if (part.level.empty() && !scenario.levels.empty()) part.level = scenario.levels.front().name;
        return part;
    };
    for (const Exit& exit : exitsOf(scenario)) parts.push_back(inWords(placed(exit)));
    std::vector<Block::Row> doors;
    for (const Door& given : scenario.doors) {
        const Door door = placed(given);
        if (door.flowLimit || door.oneWay || door.opensAt || door.closesAt) parts.push_back(inWords(door));
        doors.push_back({door.name, detail::describe(detail::pointAt(door.line, 0.5)) + onLevel(door.level),
                         cellOf(detail::length(door.line), 2)});
    }
    for (const Zone& zone : scenario.zones) parts.push_back(inWords(placed(zone)));
    section.addList(parts);
    section.addTable({"Flight", "Stairwell", "Its foot", "Its head", "Width (m)"}, flightRows(scenario), "");
    section.addTable({"Door", "Its middle", "Width (m)"}, doors,
                     "Doors stand open, unless the list above says otherwise.");
    section.add(std::format("From {}.", fileOf(evidence, "scenario.json")), Block::Kind::Note);
    return section;
}

Section occupantsSection(const Evidence& evidence) {
    const Scenario& scenario = evidence.scenario();
    std::vector<std::vector<Block::Row>> kinds;
    std::vector<Block::Row> crowds;
    for (const CrowdSpec& crowd : scenario.crowds) {
        const Traits traits(scenario, crowd);
        const auto kind = static_cast<std::size_t>(std::ranges::find(kinds, traits.rows) - kinds.begin());
        if (kind == kinds.size()) kinds.push_back(traits.rows);
        crowds.push_back({crowd.name, whereaboutsOf(crowd), headCountOf(crowd),
                          std::to_string(evidence.headCounts[crowds.size()]), std::to_string(kind + 1)});
    }
    crowds.push_back({"All", "", "",
                      std::to_string(std::reduce(evidence.headCounts.begin(), evidence.headCounts.end())),
                      ""});
    Section section{"Occupants"};
    section.addTable({"Crowd", "Where", "Given as", "People", "Kind"}, crowds,
                     "From people in evidence.json. Each run places the people and draws their values anew.");
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        section.add(std::format("People of kind {}", kind + 1), Block::Kind::Heading);
        section.addTable({"Property", "Value", "Source"}, kinds[kind], "");
    }
    return section;
}

Section assumptionsSection(const Evidence& evidence) {
    const Scenario& scenario = evidence.scenario();
    const study::Settings& settings = evidence.study->design.settings;
    std::vector<Block::Row> rows{
        {"Detection", std::format("{} s after ignition", scenario.detectionTime),
         sourceOf(scenario.detectionTime, 0.0, "none is allowed for")},
        {"Alarm", std::format("{} s after detection", scenario.alarmTime),
         sourceOf(scenario.alarmTime, 0.0, "none is allowed for")},
        {"Beyond an exit",
         std::format("people take up room for another {} m, and count as out", scenario.walkOn),
         sourceOf(scenario.walkOn, Scenario().walkOn, "as the model was fitted")},
        {"End of a run",
         settings.until ? std::format("after {} s at the latest", *settings.until)
                        : "when all are safe, or after two minutes without progress",
         settings.until ? "Chosen for this report" : "Default"},
        {"Maps", std::format("cells of {} m", settings.fields.cell),
         settings.fields.cell == FieldOptions().cell ? "Default" : "Chosen for this report"}};
    if (!scenario.stairs.empty() &&
        (scenario.model.name == ModelChoice().name || hasDesignSet(scenario.model)))
        rows.push_back({"Flow on stairs",
                        "about 1.01 persons/s for each metre of the width less 0.3 m, going down",
                        "Fitted to the SFPE Handbook"});
    if (!scenario.lifts.empty())
        rows.push_back({"Lifts", "as listed with the building; they work throughout",
                        "The scenario, or else typical values that follow no standard"});
    if (!scenario.smoke.empty()) addSmokeAssumptions(scenario.tenability, rows);
    Section section{"Other assumptions"};
    section.addTable({"Item", "Value", "Source"}, rows,
                     "Throng quotes standards and papers at second hand. Check them in the original before "
                     "claiming conformity.");
    section.add("The movement model", Block::Kind::Heading);
    std::string origin = "It is not fitted to any real crowd, and its times are no evidence.";
    if (detail::isCalibrated(scenario.model))
        origin = hasDesignSet(scenario.model) ? "Its values are fitted to the SFPE Handbook's flow of 1.316 "
                                                "persons/s for each metre of a door's width less 0.3 m."
                                              : "Its values are fitted to laboratory experiments of "
                                                "Forschungszentrum Jülich (doi:10.34735/ped.da).";
    section.add(std::format("The model is {}. {}", detail::describeModel(scenario.model), origin));
    section.addTable({"Parameter", "Meaning", "Value", "In the scenario"}, parameterRows(scenario.model), "");
    return section;
}

Section limitsSection(const Evidence& evidence) {
    const Scenario& scenario = evidence.scenario();
    Block::Row limits;
    if (!detail::isCalibrated(scenario.model)) {
        limits.emplace_back("This model is there to study steering, and is not fitted to any real crowd.");
    } else if (hasDesignSet(scenario.model)) {
        limits.emplace_back(
            "The design set passes 8 to 22 % more than the handbook through a door at the end of a corridor "
            "or in a corner, which is the unsafe side. Its maps are not validated.");
    } else {
        limits.emplace_back(
            "The parameter set follows fit adults in a laboratory, who pass a door of 1 m at about twice the "
            "flow of a code calculation. For a time that is held against a code, use the design set.");
    }
    limits.emplace_back(
        "In nine experiments that no fit saw, the default model was off by 8 % in density and 12 % in speed. "
        "The experiments had mostly young adults without luggage, and no passage wider than 5 m.");
    limits.emplace_back(
        "Bodies are rigid, and nobody pushes, falls or is crushed. Densities above about 5 persons/m² are "
        "underestimated.");
    limits.emplace_back("Two-way traffic near its capacity is unreliable, and can be too fast or too slow.");
    limits.emplace_back(
        "Nobody goes back for others, fights the fire or refuses to leave, and no fire service comes in.");
    limits.emplace_back(
        "The runs differ only by chance. Their spread says nothing of errors in the inputs or the model.");
    if (!scenario.stairs.empty())
        limits.emplace_back(
            "People do not tire on stairs, and merge evenly on landings. Stairs have been held against one "
            "drill, in an office of six storeys.");
    if (!scenario.refuges.empty())
        limits.emplace_back("People in a refuge count as safe. Their rescue is not modelled.");
    if (!scenario.smoke.empty())
        limits.emplace_back(
            "The smoke is an input, taken at one height, and people do not change it by opening doors. "
            "Irritants, hydrogen cyanide and radiant heat are left out of the dose.");
    if (std::ranges::any_of(scenario.crowds,
                            [](const CrowdSpec& crowd) { return crowd.knows || crowd.groupSize; }))
        limits.emplace_back(
            "The rules for groups and for unknown exits do what they say, but have not been held against "
            "real evacuations.");
    Section section{"Limits of the model"};
    section.addList(limits);
    return section;
}

}  // namespace throng::evidence
