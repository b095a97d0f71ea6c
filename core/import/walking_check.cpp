#include "core/import/walking_check.hpp"

#include <cmath>
#include <format>

#include "core/phrase.hpp"

namespace throng::imports {
namespace {

/// Of those who move, each over a second or more where the track allows, so that jitter adds little.
std::vector<double> speedsIn(const TrackRows& rows, double interval) {
    std::vector<double> speeds;
    forEachTrack(rows, [&](const auto& track) {
        auto from = track.begin();
        for (auto to = from + 1; to != track.end(); ++to) {
            const double seconds = (to->when - from->when) * interval;
            if (seconds < 1 && (from != track.begin() || to + 1 != track.end())) continue;
            if (const double way = planDistance(*from, *to); way > 0) speeds.push_back(way / seconds);
            from = to;
        }
    });
    return speeds;
}

/// The median distance to the nearest other person on the level, in a few frames. It is infinite where most
/// are alone.
double usualSpacing(const TrackRows& rows) {
    constexpr std::size_t kFrames = 20;
    constexpr std::size_t kPeople = 20;
    std::map<std::pair<double, std::uint32_t>, std::vector<Point>> crowds;
    for (std::size_t i = 0; i < rows.size(); i += 1 + rows.size() / kFrames)
        crowds[{rows[i].when, rows[i].level}];
    for (const TrackRow& row : rows) {
        if (const auto crowd = crowds.find({row.when, row.level}); crowd != crowds.end())
            crowd->second.push_back(positionOf(row));
    }
    std::vector<double> spacings;
    for (const auto& [when, crowd] : crowds) {
        for (std::size_t i = 0; i < crowd.size(); i += 1 + crowd.size() / kPeople) {
            double nearest = HUGE_VAL;
            for (const Point& other : crowd) {
                if (&other != &crowd[i]) nearest = std::min(nearest, (other - crowd[i]).norm());
            }
            spacings.push_back(nearest);
        }
    }
    return valueAtShare(std::move(spacings), 0.5).value_or(HUGE_VAL);
}

}  // namespace

std::vector<Problem> checkWalking(const TrackRows& rows, double frameInterval) {
    constexpr double kSprint = 10;  // m/s
    constexpr double kFastestWalk = 2.5;
    constexpr double kStroll = 0.4;
    constexpr double kCreep = 0.05;
    constexpr double kBodyDepth = 0.12;  // m, between centres
    constexpr double kRoomToWalk = 0.7;
    const std::vector<double> speeds = speedsIn(rows, frameInterval);
    const double usual = valueAtShare(speeds, 0.5).value_or(1);
    const double fast = valueAtShare(speeds, 0.9).value_or(1);
    const double spacing = usualSpacing(rows);
    const detail::Phrase both = detail::Phrase(Setting::Unit) + ", " + Setting::FrameRate;
    if (usual > kSprint)
        throw detail::errorAt(both, std::format("the median speed would be {:.3g} m/s, which nobody runs; is "
                                                "the unit, the rate or the order of the columns wrong?",
                                                usual));
    if (spacing < kBodyDepth && fast < kCreep)
        throw detail::errorAt(
            Setting::Unit, std::format("people would be {:.2g} m apart and move at under {:.2g} m/s; is the "
                                       "unit too small, or are the positions degrees?",
                                       spacing, fast));
    const detail::Phrase advice =
        "; check " + detail::mention(Setting::Unit) + " and " + detail::mention(Setting::FrameRate);
    std::vector<Problem> doubts;
    const auto doubt = [&](const std::string& text) {
        doubts.push_back(detail::warningAt("", text + advice));
    };
    if (usual > kFastestWalk)
        doubt(std::format("the median speed is {:.3g} m/s, which is faster than walking", usual));
    if (fast < (spacing > kRoomToWalk ? kStroll : kCreep))
        doubt(std::format("nine speeds in ten are under {:.2g} m/s, which is slower than walking", fast));
    if (spacing < kBodyDepth)
        doubt(std::format("most people are within {:.2g} m of another, which bodies do not allow", spacing));
    return doubts;
}

}  // namespace throng::imports
