#include "analysis/measures/curves.hpp"

#include <algorithm>
#include <cmath>

namespace throng::detail {

double roundStep(double rough) {
    const double power = std::pow(10.0, std::floor(std::log10(rough)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (factor * power >= rough * (1 - 1e-9)) return factor * power;
    }
    return 10 * power;
}

double endOf(const RunRecord& record) {
    double last =
        record.source ? record.outcome.endTime : 0;  // a crossing is dated to a frame, which may be later
    for (const Person& person : record.people) {
        if (!person.departure && !record.source) return record.outcome.endTime;
        if (person.departure) last = std::max(last, person.departure->time);
    }
    return last;
}

Curves curvesOf(const RunRecord& record) {
    std::vector<std::vector<double>> departures(exitNamesOf(record).size());
    for (const Person& person : record.people) {
        if (person.departure) departures.at(person.departure->exit).push_back(person.departure->time);
    }
    const double end = endOf(record);
    const double step = roundStep(std::max(0.2, end / 500));
    Curves curves{.window = std::max(5.0, 10 * step)};
    for (int i = 0; i * step < end - 1e-6; ++i) curves.times.push_back(i * step);
    curves.times.push_back(end);
    std::vector<double> arrivals;  // of those who come into view, or come at a rate
    arrivals.reserve(record.people.size());
    for (const Person& person : record.people)
        arrivals.push_back(record.source || record.scenario.crowds.at(person.crowd).rate ? person.delay : 0);
    std::ranges::sort(arrivals);
    for (const double time : curves.times)
        curves.remaining.push_back(
            static_cast<double>(std::ranges::upper_bound(arrivals, time) - arrivals.begin()));

    for (std::vector<double>& times : departures) {
        std::ranges::sort(times);
        const auto outBy = [&](double time) {
            return static_cast<double>(std::ranges::upper_bound(times, time) - times.begin());
        };
        std::vector<double>& flow = curves.flows.emplace_back();
        for (std::size_t i = 0; i < curves.times.size(); ++i) {
            curves.remaining[i] -= outBy(curves.times[i]);
            const double from = std::max(0.0, curves.times[i] - curves.window / 2);
            const double to = std::min(end, curves.times[i] + curves.window / 2);
            flow.push_back(to > from ? (outBy(to) - outBy(from)) / (to - from) : 0);
        }
    }
    return curves;
}

}  // namespace throng::detail
