#include "core/simulation/gridlock.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <span>

#include "core/simulation/stuck_places.hpp"

// docs/commands.md gives the rule.

namespace throng::detail {
namespace {

constexpr double kGridlockSampling = 2;  // seconds
constexpr double kGridlockTime = 60;

bool isFreeToGo(const Course& course) {
    return course.stage == Course::Stage::Walking || course.stage == Course::Stage::Lost;
}

StuckPlace largestJamIn(const RunState& run) {
    std::map<int, std::vector<Point>> bySurface;
    for (int i = 0; i < run.crowd.size; ++i) {
        if (isFreeToGo(run.crowd.course(i))) bySurface[run.crowd.surface(i)].push_back(run.positionOf(i));
    }
    const std::vector<std::string> names = surfaceNamesOf(run.record.scenario);
    StuckPlace largest;
    for (const auto& [surface, positions] : bySurface) {
        for (const StuckPlace& group : groupByPlace(positions, false)) {
            if (group.people <= largest.people) continue;
            largest = group;
            if (!names.empty()) largest.level = names[surface];
        }
    }
    return largest;
}

}  // namespace

/// Nothing while someone waits for their delay, since others may be waiting for them.
std::optional<GridlockWatch::Sample> GridlockWatch::sampleOf(const RunState& run) {
    constexpr double kStride = 0.5;         // metres; twice what counts as gaining ground
    constexpr double kUsualSpeed = 1;       // m/s
    constexpr float kMadeToStand = 0.002F;  // m/s; the free speed of those who wait their turn at a stair
    Sample sample{.time = run.clock.time(), .unsafe = run.remaining - run.record.outcome.sheltered.size()};
    double speeds = 0;
    double walkers = 0;
    for (int i = 0; i < run.crowd.size; ++i) {
        const Course& course = run.crowd.course(i);
        if (course.waits()) return {};
        if (!isFreeToGo(course)) continue;
        ++sample.free;
        if (run.crowd.freeSpeed[i] < kMadeToStand) continue;
        ++walkers;
        speeds += run.crowd.freeSpeed[i];
        if ((sample.time - course.since - kGridlockSampling) * run.crowd.freeSpeed[i] < kStride)
            ++sample.gaining;
    }
    if (sample.free < 2) return {};
    sample.seconds = kGridlockSampling * (walkers > 0 ? std::min(1.0, speeds / walkers / kUsualSpeed) : 1);
    return sample;
}

bool GridlockWatch::crawls() const {
    constexpr std::size_t kMostLeaving = 5;
    constexpr std::size_t kMostGaining = 10;
    constexpr std::size_t kFreeForEachGaining = 10;
    if (seconds_ < kGridlockTime || window_.front().unsafe > window_.back().unsafe + kMostLeaving)
        return false;
    std::size_t free = 0;
    std::size_t gaining = 0;
    for (const Sample& sample : window_) {
        free += sample.free;
        gaining += sample.gaining;
    }
    return gaining * kFreeForEachGaining <= free && gaining <= kMostGaining * window_.size();
}

void GridlockWatch::observe(const RunState& run, bool excused) {
    if (!excused && !run.clock.isEvery(kGridlockSampling)) return;
    const std::optional<Sample> sample = excused ? std::nullopt : sampleOf(run);
    if (!sample) {
        window_.clear();
        seconds_ = 0;
        return;
    }
    window_.push_back(*sample);
    for (seconds_ += sample->seconds; seconds_ - window_.front().seconds >= kGridlockTime;
         window_.pop_front())
        seconds_ -= window_.front().seconds;
    if (!crawls()) return;
    const double from = window_.front().time - kGridlockSampling;
    if (spells_.empty() || spells_.back().until < from)
        spells_.push_back({from, 0, sample->free, largestJamIn(run)});
    spells_.back().until = sample->time;
}

std::optional<std::string> GridlockWatch::warning(const RunState& run, Status status) const {
    std::span<const Spell> spells = spells_;
    if (status == Status::Stalled && !spells.empty() &&
        spells.back().until + 2 * kGridlockSampling > run.clock.time())
        spells = spells.first(spells.size() - 1);
    if (spells.empty()) return {};
    double seconds = 0;
    for (const Spell& spell : spells) seconds += spell.until - spell.from;
    const Spell& first = spells.front();
    return std::format(
        "the run crawled in gridlock for about {:.0f} s in all, first at {:.0f} s near {}{}: {} people were "
        "free to go, "
        "yet hardly anyone gained ground or left, so the time says more about the model than about the "
        "layout",
        seconds, first.from, describe(Point((first.place.position * 10).array().round() / 10)),
        first.place.level.empty() ? "" : " on “" + first.place.level + "”", first.people);
}

}  // namespace throng::detail
