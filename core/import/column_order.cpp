#include "core/import/column_order.hpp"

#include <cmath>
#include <set>

#include "core/import/track_rows.hpp"
#include "core/phrase.hpp"
#include "core/scenario/names.hpp"

namespace throng::imports {
namespace {

constexpr std::size_t kFewestTellingSteps = 6;

TrackRows firstRowsOf(const Tracks& tracks) {
    constexpr std::ptrdiff_t kMostTried = 200'000;
    return {tracks.rows.begin(), tracks.rows.begin() + std::min(kMostTried, std::ssize(tracks.rows))};
}

TrackRows byPersonAndTime(TrackRows rows) {
    std::ranges::sort(rows, {}, [](const TrackRow& row) { return std::pair(row.person, row.when); });
    return rows;
}

std::vector<double> stepsOf(TrackRows rows) {
    std::vector<double> steps;
    forEachStep(byPersonAndTime(std::move(rows)),
                [&](const TrackRow& a, const TrackRow& b) { steps.push_back(planDistance(a, b)); });
    return steps;
}

/// Whether no two people begin at values of this axis that differ, but by too little for storeys.
template <typename Axis>
bool beginAsOnStoreys(const TrackRows& rows, Axis axis) {
    std::set<double> starts;
    forEachTrack(rows, [&](const auto& track) { starts.insert(track.front().*axis); });
    return std::ranges::adjacent_find(starts, [](double a, double b) { return b - a > 0.05 && b - a < 2; }) ==
           starts.end();
}

}  // namespace

void checkThatIdComesFirst(const Tracks& tracks) {
    std::vector<double> ids(tracks.people.size());
    for (const auto& [id, person] : tracks.people) {
        const auto number = detail::numberIn(id);
        if (!number || !std::isfinite(*number)) return;
        ids[person] = *number;
    }
    TrackRows swapped = firstRowsOf(tracks);
    std::map<double, std::uint32_t> people;
    for (TrackRow& row : swapped) {
        const double frame = ids[row.person];
        row.person = people.try_emplace(row.when, people.size()).first->second;
        row.when = frame;
    }
    const std::vector<double> steps = stepsOf(firstRowsOf(tracks));
    const std::vector<double> others = stepsOf(std::move(swapped));
    // Where the steps are alike, the order that makes fewer and longer tracks is the likelier.
    const double lead = others.size() > steps.size() ? 1.5 : 0.7;
    if (others.size() >= kFewestTellingSteps &&
        valueAtShare(others, 0.5).value_or(0) < lead * valueAtShare(steps, 0.5).value_or(HUGE_VAL))
        throw detail::errorAt(
            Setting::TrackColumns,
            "the table has no header, and seems to begin with the frame and not the id; name "
            "its columns, as in frame,id,x,y or id,frame,x,y, here or in a first line");
}

void checkThatYVaries(const Tracks& tracks, const Eigen::AlignedBox1d& afterY, bool isOrderAssumed) {
    if (afterY.isEmpty() || afterY.sizes()[0] == 0 ||
        std::ranges::any_of(tracks.rows, [](const TrackRow& row) { return row.y != 0; }))
        return;
    throw detail::errorAt(
        Setting::TrackColumns,
        std::string(isOrderAssumed ? "the table has no header, and its fourth column" : "y") +
            " is 0 in every row, while the next varies. ETH's obsmat files are "
            "frame,id,x,z,y; name every column if y is truly 0");
}

void checkThatZIsUp(const Tracks& tracks) {
    if (tracks.heights.isEmpty() || tracks.heights.sizes()[0] == 0) return;
    const TrackRows rows = byPersonAndTime(firstRowsOf(tracks));
    std::size_t moves = 0;
    std::size_t alongZ = 0;    // and not along y
    std::size_t tooSteep = 0;  // for a stair, and not in a lift
    forEachStep(rows, [&](const TrackRow& a, const TrackRow& b) {
        const Eigen::Array3d step = Eigen::Array3d(b.x - a.x, b.y - a.y, b.z - a.z).abs();
        moves += step.sum() > 0 ? 1 : 0;
        if (!(step.y() < step.z() / 100)) return;
        ++alongZ;
        tooSteep += step.z() > 1.2 * step.x() && step.z() < 10 * step.x() ? 1 : 0;
    });
    const bool areTooSteep = 20 * tooSteep > 3 * moves && !beginAsOnStoreys(rows, &TrackRow::z);
    const bool onlyClimb = 5 * alongZ > 4 * moves && beginAsOnStoreys(rows, &TrackRow::y);
    if (moves >= kFewestTellingSteps && (areTooSteep || onlyClimb))
        throw detail::errorAt(Setting::TrackColumns,
                              "people move along z and not along y, so y seems to point upwards. Name the "
                              "columns with y and z exchanged, or if z is upwards, call it elevation");
}

}  // namespace throng::imports
