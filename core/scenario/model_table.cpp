#include "core/scenario/model_table.hpp"

#include <algorithm>

#include "core/scenario/foresight_sets.hpp"
#include "core/scenario/headway_sets.hpp"
#include "core/scenario/names.hpp"

// docs/models.md and resources/scenario.schema.json state these too.

namespace throng::detail {
namespace {

template <typename Parameters>
struct Row {
    ParameterInfo info;
    double Parameters::* member;
};

template <typename Parameters>
ModelEntry makeEntry(const char* name, const std::vector<Row<Parameters>>& rows,
                     Parameters (*startFrom)(const ModelChoice&) = nullptr) {
    ModelEntry entry{.name = name, .movesOvals = std::is_base_of_v<SteeringParameters, Parameters>};
    for (const Row<Parameters>& row : rows) entry.parameters.push_back(row.info);
    entry.defaults = [=](const ModelChoice& choice) {
        const Parameters start =
            choice.options.contains("set") && startFrom != nullptr ? startFrom(choice) : Parameters();
        std::map<std::string, double> values;
        for (const Row<Parameters>& row : rows) values[row.info.name] = start.*row.member;
        return values;
    };
    entry.read = [=](const ModelChoice& choice) {
        Parameters parameters = startFrom != nullptr ? startFrom(choice) : Parameters();
        for (const Row<Parameters>& row : rows) parameters.*row.member = choice.parameters.at(row.info.name);
        return parameters;
    };
    return entry;
}

// Two people may close their gap in no less than 0.1 s, so a longer step could make them overlap.
constexpr ParameterInfo kTimeStep{"time_step", "The time that one step simulates", {0.01, 0.1, "s"}};
constexpr ParameterInfo kOverlapLimit{
    "overlap_limit", "How deep a body can be pressed into another, or into a wall", {0.001, 0.015, "m"}};

/// The default one for an unknown name, which validation reports.
template <auto ListSets>
auto chosenSet(const ModelChoice& choice) {
    const auto sets = ListSets();
    const auto found =
        std::ranges::find(sets, choice.options.at("set"), [](const auto& set) { return set.first; });
    return (found != sets.end() ? *found : sets.front()).second;
}

OptionInfo setOption(const char* meaning, const auto& sets) {
    OptionInfo option{"set", meaning};
    for (const auto& set : sets) option.words.push_back(set.first);
    return option;
}

ModelEntry foresightEntry() {
    using P = ForesightParameters;
    ModelEntry entry = makeEntry<P>(
        "foresight",
        {{kTimeStep, &P::timeStep},
         {{"relaxation_time", "The time that people take to change their velocity", {0.01, 2, "s"}},
          &P::relaxationTime},
         {{"jam_density", "The density ahead at which people only creep on", {1, 20, "persons/m²"}},
          &P::jamDensity},
         {{"crowd_flow",
           "The speed that a crowd allows for each square metre that a person has to spare",
           {0.1, 100, "persons/(m·s)"}},
          &P::crowdFlow},
         {{"creep_speed", "The speed at which people close up in a jam", {0.02, 1, "m/s"}}, &P::creepSpeed},
         {{"side_awareness",
           "How far the density that people feel reaches round them; at 0 only those ahead count",
           {0, 1}},
          &P::sideAwareness},
         {{"wall_crowding", "How much a wall at one's shoulder raises the density that one feels", {0, 10}},
          &P::wallCrowding},
         {{"counterflow_crowding",
           "How much a crossing or oncoming person adds to it, beside one who goes the same way",
           {0, 3}},
          &P::counterflowCrowding},
         {{"following_time", "The time that people keep behind the one straight ahead", {0.05, 5, "s"}},
          &P::followingTime},
         {{"queue_gap",
           "The space that people leave to the one straight ahead when they stand",
           {0, 0.3, "m"}},
          &P::queueGap},
         {{"staggering", "How much more of a gap people walk into beside someone than behind them", {0, 10}},
          &P::staggering},

         {{"leader_trust", "The share of the speed of the one ahead that people count on", {0, 1}},
          &P::leaderTrust},
         {{"packing_density",
           "The density ahead from which people give up their distance",
           {1, 50, "persons/m²"}},
          &P::packingDensity},
         {{"packing_pace",
           "The share of their free speed under which they keep their distance again",
           {0.01, 1}},
          &P::packingPace},
         {{"personal_space", "The distance over which people veer away from each other", {0, 1, "m"}},
          &P::personalSpace},
         {{"rear_awareness", "How much those behind count in that", {0, 1}}, &P::rearAwareness},
         {{"courtesy", "How fast people step out of the way of someone who is ahead of them", {0, 20, "m/s"}},
          &P::courtesy},
         {{"elbow_room", "The gap within which they do so", {0.01, 0.5, "m"}}, &P::elbowRoom},
         {{"overtaking", "How sharply people pull out to pass someone slower", {0, 10}}, &P::overtaking},

         {{"passing_distance",
           "The distance between centres at which people want to pass the oncoming",
           {0.1, 1.5, "m"}},
          &P::passingDistance},
         {{"dodging", "How sharply they step aside for that", {0, 5}}, &P::dodging},

         {{"right_drift", "How sharply people bear right in counterflow", {0, 2}}, &P::rightDrift},

         {{"passing_behind",
           "How sharply those who are held up go round the back of a crossing stream",
           {0, 10}},
          &P::passingBehind},
         {{"wall_distance", "The gap within which people shy from a wall", {0.05, 1, "m"}}, &P::wallDistance},
         {{"wall_shyness", "How sharply they do so", {0, 5}}, &P::wallShyness},
         {{"lane_density", "The density at which that shyness is halved", {0.1, 20, "persons/m²"}},
          &P::laneDensity},
         {{"corner_margin", "The gap that people keep from the corner of a bend", {0, 1, "m"}},
          &P::cornerMargin},
         {{"lane_share", "The share of their distance from the inner wall that they keep through it", {0, 1}},
          &P::laneShare},

         {{"berth", "The share of a passage's half width by which those held up keep off its corner", {0, 1}},
          &P::berth},
         {{"bend_slowing",
           "The share of their free speed that people give up before a right-angled bend",
           {0, 0.4}},
          &P::bendSlowing},
         {{"bend_cut", "How far before the corner people begin to turn", {0, 3, "m"}}, &P::bendCut},
         {{"urged_density", "The density that urged people tolerate, over the usual one", {1, 3}},
          &P::urgedDensity},
         {{"urged_following", "Their following time and queue gap, over the usual ones", {0.1, 1}},
          &P::urgedFollowing},

         {{"stair_spacing",
           "How closely people follow on the usual stair, as a share of the level's",
           {0.1, 5}},
          &P::stairSpacing}},
        chosenSet<foresightSets>);
    entry.options = {
        setOption("The calibration: measured agrees with experiments, and design with the handbook's flow "
                  "through doors",
                  foresightSets())};
    return entry;
}

ModelEntry headwayEntry() {
    using P = HeadwayParameters;
    ModelEntry entry = makeEntry<P>(
        "headway",
        {{kTimeStep, &P::timeStep},
         {{"time_gap", "The time that people keep behind the one ahead; less gives more flow", {0.2, 3, "s"}},
          &P::timeGap},
         {{"standstill_gap", "The space that people leave to the one ahead when they stand", {0, 0.5, "m"}},
          &P::standstillGap},
         {{"repulsion_length", "The distance over which people veer away from each other", {0, 1, "m"}},
          &P::repulsionLength},
         {{"smoothing_time", "The time that people take to change their velocity", {0.01, 2, "s"}},
          &P::smoothingTime}},
        chosenSet<headwaySets>);
    entry.options = {setOption(
        "The calibration: measured agrees with experiments, and design keeps doors under 1.33 persons/(m·s)",
        headwaySets())};
    return entry;
}

ModelEntry naiveEntry() {
    using P = NaiveParameters;
    return makeEntry<P>(
        "naive",
        {{kTimeStep, &P::timeStep},
         {{"look_ahead", "The stretch in front of the body that must be free", {0, 3, "m"}}, &P::lookAhead},
         {kOverlapLimit, &P::overlapLimit}});
}

ReynoldsParameters readReynoldsOptions(const ModelChoice& choice) {
    ReynoldsParameters parameters;
    const std::string& method = choice.options.at("separation");
    if (method != "neighbours") parameters.separation = method == "rays" ? Separation::Rays : Separation::Rvo;
    parameters.inverseCohesion = choice.options.at("cohesion") == "inverse";
    std::ranges::transform(
        splitList(choice.options.at("priority")), parameters.priority.begin(),
        [](const std::string& name) { return std::ranges::find(kWishNames, name) - kWishNames.begin(); });
    return parameters;
}

ModelEntry reynoldsEntry() {
    using P = ReynoldsParameters;
    ModelEntry entry = makeEntry<P>(
        "reynolds",
        {{kTimeStep, &P::timeStep},
         {{"reaction_time", "The time that people take to follow their wish", {0, 2, "s"}}, &P::reactionTime},
         {{"neighbour_radius", "How far people see each other, centre to centre", {0.3, 3, "m"}},
          &P::neighbourRadius},
         {{"separation_distance", "The gap at which a neighbour or a ray repels with length 1", {0, 1, "m"}},
          &P::separationDistance},
         {{"separation_exponent", "How steeply separation grows as a gap closes", {0.25, 4}},
          &P::separationExponent},
         {{"directions", "The number of rays, or of the directions that rvo tries", {4, 128}, true},
          &P::directions},
         {{"rvo_gain", "The length of separation by rvo for a change of velocity of 1 m/s", {0, 100}},
          &P::rvoGain},
         {{"alignment_gain", "The length of alignment for neighbours who walk at 1 m/s", {0, 10}},
          &P::alignmentGain},
         {{"cohesion_gain", "The length of cohesion for neighbours who are 1 m away", {0, 10}},
          &P::cohesionGain},
         {{"destination_min",
           "The destination is stretched to this, so that it counts near the exit",
           {0.1, 100, "m"}},
          &P::shortestDestination},
         {{"destination_max",
           "The destination is cut to this, so that far people push no harder than near ones",
           {0.1, 10'000, "m"}},
          &P::longestDestination},
         {{"wish_max",
           "The summed length of wishes that is granted, and that asks for the free speed",
           {0.1, 100}},
          &P::mostLength},

         {kOverlapLimit, &P::overlapLimit}},
        readReynoldsOptions);
    entry.options = {
        {"separation", "How people avoid each other", {"neighbours", "rays", "rvo"}},
        {"cohesion",
         "Whether neighbours count by their squared distance, or by its inverse",
         {"direct", "inverse"}},
        {"priority", "The order in which wishes are granted", {kWishNames.begin(), kWishNames.end()}, true}};
    return entry;
}

}  // namespace

const std::vector<ModelEntry>& modelTable() {
    static const std::vector<ModelEntry> table{foresightEntry(), headwayEntry(), reynoldsEntry(),
                                               naiveEntry()};
    return table;
}

}  // namespace throng::detail
