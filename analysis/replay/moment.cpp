#include "analysis/replay/moment.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace throng::detail {
namespace {

/// The values that a frame has for `ids`. Those who are not in it keep theirs from `otherwise`.
template <typename Value>
std::vector<Value> valuesIn(const Frame& frame, const std::vector<Value>& values,
                            const std::vector<std::uint32_t>& ids, std::vector<Value> otherwise) {
    std::size_t at = 0;
    for (std::size_t i = 0; i < otherwise.size(); ++i) {
        while (at < frame.ids.size() && frame.ids[at] < ids[i]) ++at;
        if (at < frame.ids.size() && frame.ids[at] == ids[i]) otherwise[i] = values[at];
    }
    return otherwise;
}

std::vector<Point> placesIn(const Frame& frame, const std::vector<std::uint32_t>& ids,
                            std::vector<Point> otherwise) {
    return valuesIn(frame, frame.positions, ids, std::move(otherwise));
}

void turnTowards(const Frame& next, double share, Moment& moment) {
    const std::vector<double> ahead = valuesIn(next, next.facings, moment.ids, moment.facings);
    for (std::size_t i = 0; i < ahead.size(); ++i)
        moment.facings[i] += share * std::remainder(ahead[i] - moment.facings[i], 2 * std::numbers::pi);
}

void riseTowards(const Frame& next, double share, Moment& moment) {
    const std::vector<double> ahead = valuesIn(next, next.elevations, moment.ids, moment.elevations);
    for (std::size_t i = 0; i < ahead.size(); ++i)
        moment.elevations[i] += share * (ahead[i] - moment.elevations[i]);
}

void addPerson(const Frame& frame, std::size_t i, Moment& moment) {
    moment.ids.push_back(frame.ids[i]);
    moment.positions.push_back(frame.positions[i]);
    if (!frame.facings.empty()) moment.facings.push_back(frame.facings[i]);
    if (!frame.surfaces.empty()) moment.surfaces.push_back(frame.surfaces[i]);
    if (!frame.elevations.empty()) moment.elevations.push_back(frame.elevations[i]);
}

void lengthenTrails(const Frame& frame, Moment& moment) {
    const bool first = moment.earlier.empty();
    moment.earlier.push_back(placesIn(frame, moment.ids, first ? moment.positions : moment.earlier.back()));
    if (moment.surfaces.empty()) return;
    moment.earlierSurfaces.push_back(
        valuesIn(frame, frame.surfaces, moment.ids, first ? moment.surfaces : moment.earlierSurfaces.back()));
}

bool isAmong(std::uint32_t surface, const std::vector<std::uint32_t>& surfaces) {
    return std::ranges::find(surfaces, surface) != surfaces.end();
}

std::vector<std::size_t> peopleOn(const Moment& moment, const Scenario& scenario, const Storey& storey) {
    constexpr double kNearStop = 1.5;  // half a low storey
    std::vector<std::uint32_t> lifts;
    for (std::size_t i = 0; i < scenario.lifts.size(); ++i) {
        const auto isHere = [&](const LevelLine& stop) {
            return findLevel(scenario, stop.level) == storey.level;
        };
        if (!scenario.levels.empty() && std::ranges::any_of(scenario.lifts[i].stops, isHere))
            lifts.push_back(static_cast<std::uint32_t>(surfaceOfLift(scenario, i)));
    }
    std::vector<std::size_t> people;
    for (std::size_t i = 0; i < moment.ids.size(); ++i) {
        if (isAmong(moment.surfaces[i], storey.surfaces) ||
            (isAmong(moment.surfaces[i], lifts) &&
             std::abs(moment.elevations[i] - scenario.levels[storey.level].elevation) <= kNearStop))
            people.push_back(i);
    }
    return people;
}

template <typename Value>
std::vector<Value> valuesAt(const std::vector<Value>& values, const std::vector<std::size_t>& indices) {
    std::vector<Value> some(values.empty() ? 0 : indices.size());
    for (std::size_t i = 0; i < some.size(); ++i) some[i] = values[indices[i]];
    return some;
}

}  // namespace

std::size_t framesOfPast(const RunRecord& record, bool trails) {
    return trails ? static_cast<std::size_t>(std::ceil(kTrailSeconds / record.frameInterval)) : 1;
}

Moment momentAt(double time, const std::deque<Frame>& frames, const RunRecord& record, bool trails) {
    const auto next = std::ranges::upper_bound(frames, time + 1e-6, {}, &Frame::time);
    const auto last = std::prev(next);
    Moment moment{.time = time};
    for (std::size_t i = 0; i < last->ids.size(); ++i) {
        const auto& departure = record.people.at(last->ids[i]).departure;
        if (departure && departure->time <= time && !record.source) continue;
        addPerson(*last, i, moment);
    }

    // Whoever is in no later frame goes on as they came.
    std::vector<Point> ahead = moment.positions;
    double interval = record.frameInterval;
    if (last != frames.begin()) {
        interval = last->time - std::prev(last)->time;
        ahead = placesIn(*std::prev(last), moment.ids, std::move(ahead));
        for (std::size_t i = 0; i < ahead.size(); ++i) ahead[i] = 2 * moment.positions[i] - ahead[i];
    }
    if (next != frames.end()) {
        interval = next->time - last->time;
        ahead = placesIn(*next, moment.ids, std::move(ahead));
    }
    const double share = std::clamp((time - last->time) / interval, 0.0, 1.0);
    if (next != frames.end()) {
        turnTowards(*next, share, moment);
        riseTowards(*next, share, moment);
    }
    for (std::size_t i = 0; i < ahead.size(); ++i) {
        const Point step = ahead[i] - moment.positions[i];
        moment.speeds.push_back(step.norm() / interval);
        moment.positions[i] += share * step;
    }

    const long long stride = std::max(1LL, std::llround(0.6 / record.frameInterval));
    // Every so many frames by their number, so that a trail's corners stay put during a replay.
    for (auto frame = std::make_reverse_iterator(next); trails && frame != frames.rend(); ++frame) {
        if (frame->time < time - kTrailSeconds) break;
        if (std::llround(frame->time / record.frameInterval) % stride != 0) continue;
        lengthenTrails(*frame, moment);
    }
    return moment;
}

Moment momentOn(const Moment& moment, const Scenario& scenario, const Storey& storey) {
    if (moment.surfaces.empty()) return moment;
    const std::vector<std::size_t> people = peopleOn(moment, scenario, storey);
    Moment part{.time = moment.time,
                .ids = valuesAt(moment.ids, people),
                .positions = valuesAt(moment.positions, people),
                .speeds = valuesAt(moment.speeds, people),
                .facings = valuesAt(moment.facings, people),
                .surfaces = valuesAt(moment.surfaces, people),
                .elevations = valuesAt(moment.elevations, people)};
    std::vector<bool> ended(people.size());
    for (std::size_t back = 0; back < moment.earlierSurfaces.size(); ++back) {
        std::vector<Point> places = back == 0 ? part.positions : part.earlier.back();
        part.earlierSurfaces.push_back(valuesAt(moment.earlierSurfaces[back], people));
        for (std::size_t i = 0; i < people.size(); ++i) {
            ended[i] = ended[i] || !isAmong(part.earlierSurfaces.back()[i], storey.surfaces);
            if (!ended[i]) places[i] = moment.earlier[back][people[i]];
        }
        part.earlier.push_back(std::move(places));
    }
    return part;
}

}  // namespace throng::detail
