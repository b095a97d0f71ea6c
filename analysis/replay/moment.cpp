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
        moment.ids.push_back(last->ids[i]);
        moment.positions.push_back(last->positions[i]);
        if (!last->facings.empty()) moment.facings.push_back(last->facings[i]);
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
    if (next != frames.end()) turnTowards(*next, share, moment);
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
        moment.earlier.push_back(
            placesIn(*frame, moment.ids, moment.earlier.empty() ? moment.positions : moment.earlier.back()));
    }
    return moment;
}

}  // namespace throng::detail
