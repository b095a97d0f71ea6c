// Puts the rows of tracks on the frames of a history.

#include <cmath>
#include <format>
#include <utility>

#include "core/import/track_history.hpp"
#include "core/import/track_rows.hpp"
#include "core/scenario/names.hpp"

namespace throng::imports {
namespace {

constexpr double kFrameRounding = 1e-9;

/// Calls `visit(earlier, later)` for each step but a track's last, which may end whenever the person leaves.
template <typename Visit>
void forEachInnerStep(const TrackRows& rows, const Visit& visit) {
    forEachTrack(rows, [&](const auto& track) {
        for (std::ptrdiff_t i = 2; i < std::ssize(track); ++i) visit(track[i - 2], track[i - 1]);
    });
}

/// The median time between rows, of at most a million steps.
double usualStep(const TrackRows& rows) {
    std::vector<double> steps;
    std::size_t seen = 0;
    const auto take = [&, stride = 1 + rows.size() / 1'000'000](const TrackRow& a, const TrackRow& b) {
        if (seen++ % stride == 0) steps.push_back(b.when - a.when);
    };
    forEachInnerStep(rows, take);
    if (steps.empty()) forEachStep(rows, take);
    return valueAtShare(std::move(steps), 0.5).value_or(1);
}

/// The step of an even grid from `first` that the rows lie on, as far as rounding lets them. With
/// `butLastRows`, the last row of each track may lie anywhere.
std::optional<double> gridStep(const TrackRows& rows, double first, double usual, double tolerance,
                               bool butLastRows) {
    double sum = 0;
    double count = 0;
    const auto add = [&](const TrackRow& a, const TrackRow& b) {
        sum += b.when - a.when;
        count += std::round((b.when - a.when) / usual);
    };
    butLastRows ? forEachInnerStep(rows, add) : forEachStep(rows, add);
    const double mean = sum / count;
    for (const double step : {std::round(mean), 1 / std::round(1 / mean), std::round(mean * 100) / 100,
                              100 / std::round(100 / mean), mean}) {
        const auto fits = [&](const TrackRow& row) {
            return std::abs(std::remainder(row.when - first, step)) <= tolerance * step;
        };
        bool all = std::abs(step / mean - 1) < 0.01;
        forEachTrack(rows, [&](const auto& track) {
            all = all && std::all_of(track.begin(), track.end() - (butLastRows ? 1 : 0), fits);
        });
        if (all) return step;
    }
    return {};
}

bool isOnFrame(const TrackRow& row) {
    return std::abs(std::remainder(row.when, 1.0)) <= 1e-6;
}

TrackRow rowBetween(const TrackRow& from, const TrackRow& to, double frame) {
    const double share = (frame - from.when) / (to.when - from.when);
    return {frame,
            std::lerp(from.x, to.x, share),
            std::lerp(from.y, to.y, share),
            from.person,
            std::lerp(from.z, to.z, static_cast<float>(share)),
            share < 0.5 ? from.level : to.level};
}

/// Adds a track at whole frames. Its last row goes to the nearest frame, but never in place of the first
/// sample or of another row.
void addResampled(const TrackSpan& track, TrackRows& rows) {
    const std::size_t before = rows.size();
    for (auto from = track.begin(); from + 1 != track.end(); ++from) {
        const auto last = static_cast<std::int64_t>(std::floor(from[1].when - kFrameRounding));
        for (auto frame = static_cast<std::int64_t>(std::ceil(from->when - kFrameRounding)); frame <= last;
             ++frame)
            rows.push_back(rowBetween(*from, from[1], static_cast<double>(frame)));
    }
    TrackRow last = track.back();
    last.when = std::round(last.when);
    if (rows.size() > before && rows.back().when >= last.when) {
        const bool isKept = rows.size() == before + 1 || std::ranges::any_of(track, [&](const TrackRow& row) {
                                return isOnFrame(row) && std::round(row.when) == last.when;
                            });
        if (isKept) {
            ++last.when;
        } else {
            rows.pop_back();
        }
    }
    rows.push_back(last);
}

}  // namespace

void ImportedRun::countFromStart() {
    constexpr double kLatestStart = 1e6;  // seconds; later times are a clock's
    const double first = std::ranges::min(tracks_.rows, {}, &TrackRow::when).when;
    if (first >= 0 && first * secondsPerUnit() <= kLatestStart) return;
    warn(std::format("the file starts at {:.15g} s, from which all times here count",
                     first * secondsPerUnit()));
    for (TrackRow& row : tracks_.rows) row.when -= first;
}

/// Turns each row's `when` into the number of a frame of the history.
void ImportedRun::putOnFrames(const TrackOptions& options) {
    constexpr double kFootstepRate = 25;
    constexpr double kMostFrames = 10'000'000;
    TrackRows& rows = tracks_.rows;
    const auto [first, last] = std::ranges::minmax(rows, {}, &TrackRow::when);
    const double usual = usualStep(rows);
    const double tolerance = tracks_.byFrame ? kFrameRounding : 0.25;
    std::optional<double> step;
    if (!tracks_.byFootstep && !tracks_.byFrame) step = gridStep(rows, first.when, usual, tolerance, true);
    if (!tracks_.byFootstep && !step) step = gridStep(rows, first.when, usual, tolerance, false);
    if (step && !tracks_.byFrame && options.frameRate && std::abs(*step * *options.frameRate - 1) > 0.01)
        warn(detail::mention(Setting::FrameRate) + " is not used: the file has times at a steady interval");

    double interval = step.value_or(usual) * secondsPerUnit();
    if (!step && !tracks_.byFrame)
        interval = 1 / options.frameRate.value_or(tracks_.byFootstep ? kFootstepRate : 1 / usual);
    if (const double frames = (last.when - first.when) * secondsPerUnit() / interval;
        !(frames < kMostFrames)) {
        throw InputError(
            source_.file,
            std::format(
                "spans {:.4g} frames of {:.4g} s, and the limit is {:.0f}; is a frame or time mistyped?",
                frames, interval, kMostFrames));
    }
    record_.frameInterval = interval;
    if (!tracks_.byFrame) source_.frameRate = 1 / interval;
    if (step) {
        source_.startTime = first.when * secondsPerUnit();
        for (TrackRow& row : rows) row.when = (row.when - first.when) / *step;
        roundToFrames();
        return;
    }
    if (!tracks_.byFootstep) countBridgedGaps(usual);
    for (TrackRow& row : rows) row.when *= secondsPerUnit() / interval;
    const auto between = std::ranges::count_if(rows, std::not_fn(isOnFrame));
    const std::size_t all = rows.size();
    resample(interval);
    const bool isChosen = options.frameRate && !tracks_.byFrame;
    if (isChosen && between == 0) return;
    warn(std::format(
             "the rows share no steady interval, so tracks are interpolated at {:.4g} frames a second, "
             "and {} of {} rows fall between frames",
             1 / interval, between, all) +
         (isChosen || tracks_.byFrame ? ""
                                      : "; " + detail::mention(Setting::FrameRate) + " sets another rate"));
}

/// For rows on a grid, but for the last of a track.
void ImportedRun::roundToFrames() {
    constexpr double kJitter = 0.05;
    std::size_t lastRowsOff = 0;
    std::size_t othersOff = 0;
    forEachTrack(tracks_.rows, [&](const TrackSpan& track) {
        double previous = -1;
        for (TrackRow& row : track) {
            const bool isLast = &row == &track.back();
            const double frame = isLast ? std::max(previous + 1, std::round(row.when)) : std::round(row.when);
            if (frame == previous)
                throw InputError(source_.file,
                                 std::format("person {} has two rows within one frame; are two tracks under "
                                             "one id?",
                                             source_.ids[row.person]));
            if (std::abs(frame - row.when) > kJitter) ++(isLast ? lastRowsOff : othersOff);
            previous = row.when = frame;
        }
    });
    if (othersOff > 0)
        warn(
            std::format("{} up to a quarter of a frame off the steady interval of {:.4g} s; each "
                        "counts in the nearest frame",
                        detail::countOf(othersOff, "row lies", "rows lie"), record_.frameInterval));
    if (lastRowsOff > 0)
        warn(
            std::format("{} between two frames; each keeps its last time, and its last position "
                        "counts in a frame of its own",
                        detail::countOf(lastRowsOff, "track ends", "tracks end")));
}

void ImportedRun::countBridgedGaps(double usual) {
    const double longest = std::max(5 * usual * secondsPerUnit(), 1.0);
    std::size_t gaps = 0;
    forEachStep(tracks_.rows, [&](const TrackRow& a, const TrackRow& b) {
        gaps += (b.when - a.when) * secondsPerUnit() > longest ? 1 : 0;
    });
    if (gaps > 0)
        warn(std::format("tracks have {} of over {:.3g} s, across which people are taken to walk straight",
                         detail::countOf(gaps, "gap", "gaps"), longest));
}

/// From frame numbers with fractions to whole ones.
void ImportedRun::resample(double interval) {
    double count = 0;
    forEachStep(tracks_.rows, [&](const TrackRow& a, const TrackRow& b) { count += b.when - a.when; });
    if (count > kMostRows)
        throw detail::errorAt(Setting::FrameRate,
                              std::format("this rate gives more than the limit of {} rows", kMostRows));
    TrackRows old = std::exchange(tracks_.rows, {});
    TrackRows& rows = tracks_.rows;
    while (!old.empty()) {
        const auto end =
            std::ranges::find_if(old, [&](const TrackRow& row) { return row.person != old.front().person; });
        addResampled({old.begin(), end}, rows);
        old.erase(old.begin(), end);
    }
    const double first = std::ranges::min(rows, {}, &TrackRow::when).when;
    for (TrackRow& row : rows) row.when -= first;
    source_.startTime = first * interval;
}

}  // namespace throng::imports
