#include "core/import/track_storeys.hpp"

#include <cmath>
#include <set>

namespace throng::imports {
namespace {

constexpr double kHeadSpread = 0.4;  // of people's heights about their middle
constexpr double kEvenness = 0.15;   // of z on a level walk, over which a head bobs

/// Where people are at one height: on a level walk, or where a track begins or ends.
struct Plateau {
    std::set<PlanSquare> squares;
    bool isLevel = false;  ///< and not only the end of a climb

    [[nodiscard]] double size() const { return static_cast<double>(squares.size()); }
};

/// By z in centimetres. Their weight is their area, so that a long queue on a stair counts for little.
using Plateaus = std::map<int, Plateau>;

template <typename Track>
void addPlateaus(const Track& track, Plateaus& plateaus) {
    constexpr double kLevelWalk = 2.5;  // longer than a half landing, and than a ramp stays even
    for (auto first = track.begin(); first != track.end();) {
        const auto end = std::find_if(
            first, track.end(), [&](const TrackRow& row) { return std::abs(row.z - first->z) > kEvenness; });
        const bool begins = first == track.begin();
        const bool ends = end == track.end();
        const bool walks = std::any_of(
            first, end, [&](const TrackRow& row) { return planDistance(*first, row) >= kLevelWalk; });
        if (begins || ends || walks) {
            std::vector<double> heights;
            std::transform(first, end, std::back_inserter(heights),
                           [](const TrackRow& row) { return row.z; });
            const bool restsFirst = begins && heights.size() > 1 && heights[0] == heights[1];
            const bool restsLast = ends && heights.size() > 1 && heights.back() == heights.end()[-2];
            double z = valueAtShare(heights, 0.5).value_or(0);
            if (!walks && begins != ends) z = begins ? heights.front() : heights.back();
            Plateau& plateau = plateaus[static_cast<int>(std::lround(100 * z))];
            plateau.isLevel = plateau.isLevel || walks || (begins && ends) || restsFirst || restsLast;
            for (auto row = first; row != end; ++row) plateau.squares.insert(squareOf(*row, 0.5));
        }
        first = end;
    }
}

auto plateausNear(const Plateaus& plateaus, double z, double reach) {
    return std::ranges::subrange(plateaus.lower_bound(static_cast<int>(std::lround(100 * (z - reach)))),
                                 plateaus.upper_bound(static_cast<int>(std::lround(100 * (z + reach)))));
}

double areaNear(const Plateaus& plateaus, double z, double reach) {
    double sum = 0;
    for (const auto& [height, plateau] : plateausNear(plateaus, z, reach)) sum += plateau.size();
    return sum;
}

/// At the median of the plateaus round a height, and wide enough for four fifths of them.
TrackedStorey storeyNear(const Plateaus& plateaus, double z) {
    constexpr double kLeastTolerance = 0.01;
    double rest = areaNear(plateaus, z, kHeadSpread) / 2;
    TrackedStorey storey{z, kLeastTolerance};
    for (const auto& [height, plateau] : plateausNear(plateaus, z, kHeadSpread)) {
        storey.z = height / 100.0;
        rest -= plateau.size();
        if (rest <= 0) break;
    }
    const double all = areaNear(plateaus, storey.z, kHeadSpread);
    while (storey.tolerance < kHeadSpread && areaNear(plateaus, storey.z, storey.tolerance / 2) < 0.8 * all)
        storey.tolerance += kLeastTolerance;
    return storey;
}

/// The largest first, and each rules out all within a storey's height, such as half landings.
std::vector<TrackedStorey> storeysAmong(Plateaus plateaus) {
    std::vector<std::pair<double, int>> ranks;
    for (const auto& [height, plateau] : plateaus)
        ranks.emplace_back(-areaNear(plateaus, height / 100.0, kHeadSpread), height);
    std::ranges::sort(ranks);
    std::vector<TrackedStorey> storeys;
    for (const auto& [size, height] : ranks) {
        if (!plateaus.contains(height)) continue;
        storeys.push_back(storeyNear(plateaus, height / 100.0));
        const auto near = plateausNear(plateaus, storeys.back().z, kLowestStorey - 0.005);
        plateaus.erase(near.begin(), near.end());
    }
    std::ranges::sort(storeys, {}, &TrackedStorey::z);
    return storeys;
}

/// Unlike a hillside or a stand, a building has most of its level floor at a few heights.
bool standOut(const std::vector<TrackedStorey>& storeys, const Plateaus& plateaus) {
    double own = 0;
    int level = 0;
    for (const TrackedStorey& storey : storeys) {
        own += areaNear(plateaus, storey.z, storey.tolerance);
        const auto isLevel = [](const auto& entry) { return entry.second.isLevel; };
        level += std::ranges::any_of(plateausNear(plateaus, storey.z, kHeadSpread), isLevel) ? 1 : 0;
    }
    return level > 1 && 2 * own > areaNear(plateaus, 0, 1e6);
}

std::uint32_t storeyAround(const TrackRow& row, const std::vector<TrackedStorey>& storeys) {
    const auto found = std::ranges::lower_bound(storeys, row.z - kLowestStorey / 2, {}, &TrackedStorey::z);
    if (found == storeys.end() || found->z >= row.z + kLowestStorey / 2) return kBetweenStoreys;
    return found - storeys.begin();
}

/// Where z differs from one person to the next, it is that of heads. This takes off what someone is taller
/// than the rest, and gives how much their head sways.
std::optional<double> evenOutStature(const TrackSpan& track, const std::vector<TrackedStorey>& storeys) {
    constexpr double kLeastSway = 0.03;
    const auto isUneven = [](const TrackedStorey& storey) { return storey.tolerance > 2 * kLeastSway; };
    if (2 * std::ranges::count_if(storeys, isUneven) <= std::ssize(storeys)) return {};
    std::vector<double> offsets;
    for (const TrackRow& row : track) {
        const std::uint32_t storey = storeyAround(row, storeys);
        if (storey != kBetweenStoreys && std::abs(row.z - storeys[storey].z) <= kHeadSpread)
            offsets.push_back(row.z - storeys[storey].z);
    }
    const double taller = valueAtShare(offsets, 0.5).value_or(0);
    for (TrackRow& row : track) row.z -= static_cast<float>(taller);
    for (double& offset : offsets) offset = std::abs(offset - taller);
    return std::max(kLeastSway, 2 * valueAtShare(std::move(offsets), 0.5).value_or(0));
}

/// The first row at which someone who comes by a stair has reached the floor, or a raised part of it.
template <typename Iterator, typename IsOnFloor>
Iterator firstOnFloor(Iterator first, const Iterator& end, const IsOnFloor& isOnFloor) {
    constexpr double kLongerThanALanding = 4;
    for (Iterator row = first; row != end; ++row) {
        if (isOnFloor(*row)) return row;
        if (std::abs(row->z - first->z) > kEvenness) first = row;
        if (planDistance(*first, *row) >= kLongerThanALanding) return first;
    }
    return end;
}

/// From below to above or the other way, on one spot.
bool passesInALift(const TrackSpan& track, const TrackSpan& visit, double z) {
    constexpr double kWithinACar = 1;
    if (visit.begin() == track.begin() || visit.end() == track.end()) return false;
    const TrackRow& before = visit.begin()[-1];
    return (before.z < z) != (visit.end()->z < z) &&
           std::all_of(visit.begin(), visit.end() + 1,
                       [&](const TrackRow& row) { return planDistance(before, row) < kWithinACar; });
}

/// The z of someone's first few steps on the level, which may be a little off that of the storey.
std::optional<double> heightOfLevelWalk(const TrackSpan& visit, double tolerance) {
    constexpr double kFewSteps = 2;  // metres
    auto first = visit.begin();
    for (auto row = first; row != visit.end(); ++row) {
        if (std::abs(row->z - first->z) > tolerance) first = row;
        if (planDistance(*first, *row) >= kFewSteps) return first[(row - first) / 2].z;
    }
    return {};
}

/// Of the rows that are within half a storey's height of one, those between coming and going.
TrackSpan stayWithin(const TrackSpan& track, const TrackSpan& visit, const TrackedStorey& storey) {
    if (visit.size() == track.size()) return visit;
    if (passesInALift(track, visit, storey.z)) return {visit.end(), visit.end()};
    std::vector<double> heights{storey.z};
    if (const auto own = heightOfLevelWalk(visit, storey.tolerance)) heights.push_back(*own);
    if (visit.begin() == track.begin()) heights.push_back(track.front().z);
    if (visit.end() == track.end()) heights.push_back(track.back().z);
    const auto isOnFloor = [&](const TrackRow& row) {
        return std::ranges::any_of(heights, [&](double z) {
            return std::abs(z - storey.z) <= kHeadSpread && std::abs(row.z - z) <= storey.tolerance;
        });
    };
    const auto first = firstOnFloor(visit.begin(), visit.end(), isOnFloor);
    return {first,
            firstOnFloor(std::reverse_iterator(visit.end()), std::reverse_iterator(first), isOnFloor).base()};
}

}  // namespace

void OverlapWatch::add(const TrackRow& row) {
    if (found_) return;
    auto& [low, high] = spans_.try_emplace(squareOf(row, side_), row.z, row.z).first->second;
    low = std::min(low, row.z);
    high = std::max(high, row.z);
    found_ = high - low >= kLowestStorey;
}

std::vector<TrackedStorey> storeysIn(const TrackRows& rows) {
    Plateaus plateaus;
    forEachTrack(rows, [&](const auto& track) { addPlateaus(track, plateaus); });
    std::vector<TrackedStorey> storeys = storeysAmong(plateaus);
    if (standOut(storeys, plateaus)) return storeys;
    OverlapWatch overlap(1);
    for (const TrackRow& row : rows) overlap.add(row);
    if (!overlap.found()) storeys.clear();
    return storeys;
}

std::vector<std::uint32_t> storeysAlong(const TrackSpan& track, const std::vector<TrackedStorey>& storeys) {
    std::vector<std::uint32_t> found(track.size(), kBetweenStoreys);
    const std::optional<double> sway = evenOutStature(track, storeys);
    for (auto first = track.begin(); first != track.end();) {
        const std::uint32_t storey = storeyAround(*first, storeys);
        const auto end = std::find_if(
            first, track.end(), [&](const TrackRow& row) { return storeyAround(row, storeys) != storey; });
        if (storey != kBetweenStoreys) {
            const TrackSpan stay = stayWithin(track, {first, end},
                                              {storeys[storey].z, sway.value_or(storeys[storey].tolerance)});
            std::fill_n(found.begin() + (stay.begin() - track.begin()), stay.size(), storey);
        }
        first = end;
    }
    return found;
}

}  // namespace throng::imports
