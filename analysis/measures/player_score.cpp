#include "analysis/measures/player_score.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <limits>

#include "analysis/grid/cell_lookup.hpp"
#include "analysis/grid/surfaces.hpp"
#include "core/scenario/levels.hpp"

namespace throng {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();

std::uint32_t levelOf(const RunRecord& record, const Person& person) {
    return record.scenario.levels.empty()
               ? 0
               : detail::levelIndex(record.scenario, record.scenario.crowds.at(person.crowd));
}

/// Of those who started on the same level, in rising order.
std::vector<double> timesOfPeers(const RunRecord& record, const Person& player) {
    constexpr std::size_t kMostPeers = 10;
    std::vector<std::pair<double, double>> others;  // distance and time
    const std::vector<std::size_t> crowds = detail::crowdsOn(record.scenario, levelOf(record, player));
    for (const Person& person : record.people) {
        if (&person == &player || person.trapped ||
            (!record.scenario.levels.empty() && !std::ranges::binary_search(crowds, person.crowd)))
            continue;
        others.emplace_back((person.start - player.start).norm(),
                            person.departure ? person.departure->time : kNever);
    }
    std::ranges::sort(others);
    std::vector<double> times(std::min(others.size(), kMostPeers));
    for (std::size_t i = 0; i < times.size(); ++i) times[i] = others[i].second;
    std::ranges::sort(times);
    return times;
}

std::string verdictOf(const PlayerScore& score) {
    if (!score.time) return "The player did not get out.";
    if (score.peers == 0) return std::format("The player was out after {:.1f} s.", *score.time);
    return std::format(
        "The player {} the crowd: out after {:.1f} s, ahead of {} of the {} who started nearest.",
        *score.time < score.peersMedian.value_or(kNever) ? "beat" : "did not beat", *score.time, score.beaten,
        score.peers);
}

}  // namespace

std::optional<PlayerScore> scorePlayer(const RunRecord& record, const Fields& fields) {
    if (!record.player) return {};
    const Person& player = record.people.at(record.player->id);
    const std::vector<double> times = timesOfPeers(record, player);
    PlayerScore score{.peers = times.size()};
    if (player.departure) {
        score.time = player.departure->time;
        score.beaten = times.end() - std::ranges::upper_bound(times, player.departure->time);
    }
    if (!times.empty() && std::isfinite(times[times.size() / 2]))
        score.peersMedian = (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
    // Where some never left, the field holds only the lucky ones.
    const Fields own = detail::fieldsOn(fields, std::array{levelOf(record, player)});
    const auto cell = detail::indexOf(own.grid, detail::cellOf(player.start, own.grid));
    if (cell && own.timeToExit.hasData[*cell] && own.censoredSamples.values[*cell] == 0)
        score.fieldTime = own.timeToExit.values[*cell];
    return score;
}

std::string describeScore(const PlayerScore& score) {
    std::string text = verdictOf(score);
    if (score.peersMedian)
        text += std::format(" Those near the start took {:.1f} s at the median.", *score.peersMedian);
    return text + (score.fieldTime
                       ? std::format(" The time-to-exit field gives {:.1f} s from there.", *score.fieldTime)
                       : " The time-to-exit field has no full value at the start.");
}

}  // namespace throng
