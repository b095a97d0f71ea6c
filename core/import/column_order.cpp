#include "core/import/column_order.hpp"

#include <algorithm>
#include <cmath>

#include "core/import/units.hpp"
#include "core/scenario/names.hpp"

namespace throng::imports {
namespace {

struct Sighting {
    std::pair<double, double> whoAndWhen;
    Point at;
};

/// Nothing for too few steps to tell.
std::optional<double> medianStepOf(std::vector<Sighting> sightings) {
    constexpr std::size_t kFewest = 10;
    std::ranges::sort(sightings, {}, &Sighting::whoAndWhen);
    std::vector<double> steps;
    for (std::size_t i = 1; i < sightings.size(); ++i) {
        if (sightings[i].whoAndWhen.first == sightings[i - 1].whoAndWhen.first)
            steps.push_back((sightings[i].at - sightings[i - 1].at).norm());
    }
    if (steps.size() < kFewest) return {};
    const auto middle = steps.begin() + std::ssize(steps) / 2;
    std::ranges::nth_element(steps, middle);
    return *middle;
}

}  // namespace

bool seemsToBeginWithFrames(const Tracks& tracks) {
    constexpr std::size_t kMostTried = 200'000;
    std::vector<double> ids(tracks.people.size());
    for (const auto& [id, person] : tracks.people) {
        const auto number = detail::numberIn(id);
        if (!number || !std::isfinite(*number)) return false;
        ids[person] = *number;
    }
    std::vector<Sighting> asRead;
    std::vector<Sighting> swapped;
    for (std::size_t i = 0; i < std::min(kMostTried, tracks.rows.size()); ++i) {
        const Tracks::Row& row = tracks.rows[i];
        asRead.push_back({{ids[row.person], row.when}, {row.x, row.y}});
        swapped.push_back({{row.when, ids[row.person]}, {row.x, row.y}});
    }
    const auto step = medianStepOf(std::move(asRead));
    const auto other = medianStepOf(std::move(swapped));
    return step && other && *other < 0.7 * *step;
}

}  // namespace throng::imports
