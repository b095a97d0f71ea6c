#include "core/scenario/model_table.hpp"

#include <algorithm>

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

// In `headway` nobody may close more than half a gap in a step, so this is at most half the least time gap.
constexpr ParameterInfo kTimeStep{"time_step", "The time that one step simulates", {0.01, 0.1, "s"}};
constexpr ParameterInfo kOverlapLimit{
    "overlap_limit", "How deep a body can be pressed into another, or into a wall", {0.001, 0.015, "m"}};

/// The default one for an unknown name, which validation reports.
HeadwayParameters chosenSet(const ModelChoice& choice) {
    const auto sets = headwaySets();
    const auto found =
        std::ranges::find(sets, choice.options.at("set"), [](const auto& set) { return set.first; });
    return (found != sets.end() ? *found : sets.front()).second;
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
        chosenSet);
    entry.options = {{"set",
                      "The calibration: measured agrees with experiments, and design keeps doors under 1.33 "
                      "persons/(m·s)"}};
    for (const auto& set : headwaySets()) entry.options[0].words.push_back(set.first);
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
    static const std::vector<ModelEntry> table{headwayEntry(), reynoldsEntry(), naiveEntry()};
    return table;
}

}  // namespace throng::detail
