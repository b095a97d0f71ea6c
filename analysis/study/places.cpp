#include "analysis/study/places.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <map>
#include <stdexcept>

#include "core/geometry/planar.hpp"
#include "core/scenario/levels.hpp"
#include "core/scenario/names.hpp"

namespace throng::study {
namespace {

/// The values that a figure lacks are then greater than all that it has.
bool needsEveryRun(std::string_view measure) {
    return measure == "cleared_s";
}

PlaceFigure figureOver(const Ensemble& ensemble, std::size_t index, std::string_view measure) {
    std::vector<double> values;
    Moments moments;
    for (const RunResult& run : ensemble.runs) {
        if (std::isnan(run.figures[index])) continue;
        values.push_back(run.figures[index]);
        moments.add(values.back());
    }
    PlaceFigure figure{measure, values.size()};
    if (values.empty() || (needsEveryRun(measure) && values.size() < ensemble.runs.size())) return figure;
    figure.mean = moments.mean();
    if (values.size() > 1) figure.deviation = moments.deviation();
    std::ranges::sort(values);
    figure.percentile95 = percentile95Of(values);
    return figure;
}

std::optional<Estimate> pairedDifference(const Ensemble& own, std::size_t index, const Ensemble& reference,
                                         std::size_t referenceIndex, std::string_view measure) {
    Moments gaps;
    for (std::size_t run = 0; run < own.runs.size(); ++run) {
        const double gap = own.runs[run].figures[index] - reference.runs.at(run).figures[referenceIndex];
        if (!std::isnan(gap)) gaps.add(gap);
    }
    if (gaps.count() == 0 || (needsEveryRun(measure) && gaps.count() < own.runs.size())) return {};
    return estimateOf(gaps);
}

std::string placeInWords(const Place& place) {
    return std::format("the {} “{}”", nameOf(place.kind), place.name);
}

/// By place. A flight has the name of its stairwell, unless that has no other.
std::vector<std::string> queueNamesOf(const Scenario& scenario) {
    const std::vector<Place> places = placesOf(scenario);
    std::vector<std::string> names(places.size());
    std::ranges::transform(places, names.begin(), placeInWords);
    if (scenario.stairs.empty()) return names;
    const auto first = static_cast<std::size_t>(std::ranges::find(places, Place::Kind::Stair, &Place::kind) -
                                                places.begin());
    for (const auto& [name, flights] : detail::stairwellsOf(scenario)) {
        if (flights.size() == 1) continue;
        for (const std::size_t flight : flights) names[first + flight] = "the stairwell “" + name + "”";
    }
    return names;
}

std::string causeInWords(const LastOut& last, const std::vector<std::string>& queueNames) {
    switch (last.cause) {
    case Cause::Queue:
        return "the queue at " + queueNames.at(last.place);
    case Cause::UnnamedQueue:
        return std::format("a queue at no named door near {}{}",
                           detail::describe(Point((last.spot * 10).array().round() / 10)),
                           last.spotLevel.empty() ? "" : " on “" + last.spotLevel + "”");
    case Cause::PreTravel:
        return "the pre-travel time";
    case Cause::Arrival:
        return "the time of the last arrivals";
    case Cause::Walk:
        break;
    }
    return "the walk of the last person";
}

std::string inSeries(std::vector<std::string> parts) {
    const std::string last = parts.back();
    parts.pop_back();
    return parts.empty() ? last : detail::joined(parts, ", ") + " and " + last;
}

}  // namespace

const PlaceFigure& PlaceResult::operator[](std::string_view measure) const {
    return figures.at(std::ranges::find(figures, measure, &PlaceFigure::measure) - figures.begin());
}

bool hasPlaces(const Ensemble& ensemble) {
    return std::ranges::none_of(ensemble.runs, [](const RunResult& run) { return run.figures.empty(); });
}

std::vector<PlaceResult> placeResultsOf(const Scenario& scenario, const Ensemble& ensemble) {
    std::vector<PlaceResult> results;
    if (!hasPlaces(ensemble)) return results;
    std::size_t index = 0;
    for (const Place& place : placesOf(scenario)) {
        PlaceResult& result = results.emplace_back(place);
        for (const std::string_view measure : measuresOf(place.kind))
            result.figures.push_back(figureOver(ensemble, index++, measure));
    }
    return results;
}

std::vector<PlaceResult> placeResultsOf(const Scenario& scenario, const Ensemble& ensemble,
                                        const Scenario& referenceScenario, const Ensemble& reference) {
    std::vector<PlaceResult> results = placeResultsOf(scenario, ensemble);
    if (results.empty() || !hasPlaces(reference)) return results;
    struct Entry {
        std::size_t result;
        std::size_t firstFigure;
    };
    std::map<std::pair<Place::Kind, std::string>, Entry> own;
    for (std::size_t i = 0, index = 0; i < results.size(); index += results[i++].figures.size())
        own.try_emplace({results[i].place.kind, results[i].place.name}, i, index);

    std::size_t theirs = 0;
    for (const Place& place : placesOf(referenceScenario)) {
        const std::span<const std::string_view> measures = measuresOf(place.kind);
        if (const auto match = own.find({place.kind, place.name}); match != own.end()) {
            const auto [result, first] = match->second;
            for (std::size_t i = 0; i < measures.size(); ++i)
                results[result].figures[i].difference =
                    pairedDifference(ensemble, first + i, reference, theirs + i, measures[i]);
        } else {
            results.push_back({.place = place, .absent = true});
            for (const std::string_view measure : measures) results.back().figures.push_back({measure});
        }
        theirs += measures.size();
    }
    return results;
}

std::vector<Governor> governorsOf(const Scenario& scenario, const Ensemble& ensemble) {
    constexpr double kSameSpot = 5;  // metres
    const std::vector<std::string> queueNames = queueNamesOf(scenario);
    std::vector<Governor> governors;
    std::vector<const LastOut*> firsts;  // by governor
    for (const RunResult& run : ensemble.runs) {
        if (!run.lastOut) continue;
        const LastOut& last = *run.lastOut;
        const auto isAlike = [&](const LastOut* other) {
            return other->cause == last.cause && queueNames.at(other->place) == queueNames.at(last.place) &&
                   other->spotLevel == last.spotLevel && (other->spot - last.spot).norm() < kSameSpot;
        };
        const auto index = static_cast<std::size_t>(std::ranges::find_if(firsts, isAlike) - firsts.begin());
        if (index == firsts.size()) {
            firsts.push_back(&last);
            governors.push_back({last.cause, causeInWords(last, queueNames)});
        }
        Governor& governor = governors[index];
        const auto runs = static_cast<double>(++governor.runs);
        governor.delay += (last.delay - governor.delay) / runs;
        governor.queuing += (last.queuing - governor.queuing) / runs;
        governor.moving += (last.moving - governor.moving) / runs;
        governor.stood += (last.stood - governor.stood) / runs;
    }
    std::ranges::stable_sort(governors, std::greater(), &Governor::runs);
    return governors;
}

std::string describeGoverning(const Scenario& scenario, const Ensemble& ensemble) {
    constexpr std::size_t kMostGovernors = 3;
    const std::vector<Governor> governors = governorsOf(scenario, ensemble);
    if (governors.empty()) return "";
    const Governor& main = governors.front();
    const std::size_t runs = ensemble.runs.size();
    std::vector<std::string> parts{std::format(
        "by {} in {}", main.name, runs == 1 ? "the one run" : std::format("{} of {} runs", main.runs, runs))};
    std::size_t counted = main.runs;
    std::size_t rest = 0;
    for (const Governor& other : std::span(governors).subspan(1)) {
        counted += other.runs;
        if (parts.size() < kMostGovernors) {
            parts.push_back(std::format("by {} in {}", other.name, other.runs));
        } else {
            rest += other.runs;
        }
    }
    if (rest > 0) parts.push_back(std::format("by something else in {}", rest));
    std::string opening = main.runs == 1 ? "In that run" : "On average";
    if (governors.size() > 1)
        opening = main.runs == 1 ? "In the first case" : "In the first case, on average";
    const double alarm = scenario.detectionTime + scenario.alarmTime;
    return std::format(
        "The time is governed {}{}. {}, the last person {} after {:.0f} s{}, queued for {:.0f} s and was on "
        "the move for {:.0f} s{}.",
        inSeries(parts), counted < runs ? std::format("; {} left people inside", runs - counted) : "",
        opening, main.cause == Cause::Arrival ? "arrived" : "set off", main.delay,
        alarm > 0 ? std::format(" (with {:.0f} s for detection and alarm)", alarm) : "", main.queuing,
        main.moving,
        main.cause == Cause::Queue
            ? std::format("; the queue had stood for {:.0f} s when they passed", main.stood)
            : "");
}

std::string describeWaits(const Scenario& scenario, const Ensemble& ensemble) {
    constexpr std::size_t kMostWaits = 3;
    constexpr double kLeastWait = 1;  // seconds
    if (!hasPlaces(ensemble)) return "";
    std::vector<PlaceResult> results = placeResultsOf(scenario, ensemble);
    const auto waitAt = [](const PlaceResult& result) { return result["mean_wait_s"].mean.value_or(0); };
    std::erase_if(results,
                  [&](const PlaceResult& one) { return !one.place.isPassage() || waitAt(one) < kLeastWait; });
    if (results.empty()) return "At no exit, door, stair or lift do people wait 1 s or more on average.";
    std::ranges::stable_sort(results, std::greater(), waitAt);
    std::vector<std::string> parts;
    for (const PlaceResult& result : std::span(results).first(std::min(kMostWaits, results.size()))) {
        const std::size_t used = result["mean_wait_s"].runs;
        const std::size_t runs = ensemble.runs.size();
        // A run in which nobody passed has a queue of 0, and no wait.
        const double queue =
            result["max_queue"].mean.value_or(0) * static_cast<double>(runs) / static_cast<double>(used);
        parts.push_back(std::format("at {} ({:.0f} s a person, with {:.0f} queuing at the peak{})",
                                    placeInWords(result.place), waitAt(result), queue,
                                    used < runs ? std::format("; used in {} of {} runs", used, runs) : ""));
    }
    return std::format("The longest waits are {}.", inSeries(parts));
}

}  // namespace throng::study
