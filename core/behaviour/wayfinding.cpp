#include "core/behaviour/wayfinding.hpp"

#include <algorithm>
#include <format>

#include "core/geometry/point_hash.hpp"
#include "core/scenario/bodies.hpp"
#include "core/scenario/names.hpp"

namespace throng::detail {

/// Those who are on their way to an exit, before anyone changes their mind.
class Wayfinding::Others {
public:
    struct Walker {
        Point position;
        int surface = 0;
        int head = 0;    ///< of their party
        int portal = 0;  ///< at the end of their leg
        int exit = 0;
    };

    Others(const Wayfinding& owner, const Crowd& crowd, double time)
        : owner_(owner), hash_(kRange, crowd.size) {
        for (int i = 0; i < crowd.size; ++i) {
            const int exit =
                owner.isUnderWay(crowd, i, time) ? owner.journeys_->exitAhead(crowd, i) : kNoExit;
            if (exit == kNoExit) continue;
            const int portal = crowd.course(i).exit;
            walkers_.push_back({widened(crowd.motion.position(i)), crowd.surface(i),
                                owner.journeys_->parties().headOf(crowd.id[i]), portal >= 0 ? portal : exit,
                                exit});
            hash_.add(walkers_.back().position);
        }
    }

    /// Those of the nearest few who are in sight, without one's own group.
    [[nodiscard]] std::vector<Walker> seenBy(const Crowd& crowd, int i) const {
        constexpr std::size_t kHeeded = 8;
        const Point from = widened(crowd.motion.position(i));
        const int head = owner_.journeys_->parties().headOf(crowd.id[i]);
        std::vector<std::pair<double, std::size_t>> near;
        hash_.forEachNear(from, [&](std::size_t k) {
            const double apart = (walkers_[k].position - from).norm();
            if (apart <= kRange && walkers_[k].surface == crowd.surface(i) && walkers_[k].head != head)
                near.emplace_back(apart, k);
        });
        const auto last = near.begin() + static_cast<std::ptrdiff_t>(std::min(kHeeded, near.size()));
        std::partial_sort(near.begin(), last, near.end());
        near.erase(last, near.end());
        std::vector<Walker> seen;
        for (const auto& [apart, k] : near) {
            if (owner_.eyes_->isClear(crowd.surface(i), {from, walkers_[k].position}))
                seen.push_back(walkers_[k]);
        }
        return seen;
    }

private:
    static constexpr double kRange = 8;  // metres

    const Wayfinding& owner_;
    PointHash hash_;
    std::vector<Walker> walkers_;
};

Wayfinding::Wayfinding(const RunRecord& record, const Doors& doors, const Eyesight& eyes, Journeys& journeys)
    : record_(&record),
      doors_(&doors),
      eyes_(&eyes),
      journeys_(&journeys),
      undecided_(record.people.size()) {}

bool Wayfinding::isUsable(int id, int exit) const {
    return doors_->state(exit) != Doors::State::Closed && mayTake(crowdOf(id), doors_->exits()[exit]);
}

/// Or will be before the next look round.
bool Wayfinding::isUnderWay(const Crowd& crowd, int i, double time) const {
    const Course& course = crowd.course(i);
    return course.stage == Course::Stage::Walking ||
           (course.waits() && course.target > 0 && record_->people[crowd.id[i]].delay < time + kInterval);
}

void Wayfinding::lookRound(const Crowd& crowd) {
    constexpr float kSameView = 0.1F;  // metres
    if (lookedFrom_.empty() || shutThen_ != doors_->shut())
        lookedFrom_.assign(undecided_.size(), Body().position);
    shutThen_ = doors_->shut();
    notes_.fit(crowd);
    forEachSlice(crowd, [&](Slice slice) {
        Notes& notes = notes_[slice];
        notes.sightings.clear();
        for (int i = slice.begin; i < slice.end; ++i) {
            const int id = crowd.id[i];
            const Outlook& outlook = journeys_->outlookOf(id);
            const Vec position = crowd.motion.position(i);
            if (!outlook.known || crowd.outflow[i] != kInside ||
                (position - lookedFrom_[id]).norm() < kSameView)
                continue;
            lookedFrom_[id] = position;
            for (const int exit : eyes_->exitsOn(crowd.surface(i))) {
                if (!outlook.knows(exit) && isUsable(id, exit) && eyes_->seesExit(widened(position), exit))
                    notes.sightings.emplace_back(id, exit);
            }
        }
    });
    for (const Notes& notes : notes_) {
        for (const auto& [id, exit] : notes.sightings) {
            if (journeys_->learn(id, exit)) undecided_[id] = 1;
        }
    }
}

void Wayfinding::followOthers(const Crowd& crowd, int i, const Others& others) {
    const int id = crowd.id[i];
    searchers_.insert(id);
    for (const Others::Walker& walker : others.seenBy(crowd, i)) {
        if (isUsable(id, walker.exit) && journeys_->learn(id, walker.exit)) return;
    }
}

/// The way by the portal `kept` stays if it still leads out.
void Wayfinding::weighWays(Crowd& crowd, int i, const Others& others, int kept) {
    constexpr double kUnfamiliar = 1.05;  // on the way to an exit that was not known at the start
    constexpr double kLean = 0.1;         // off the way that all in sight take
    const int id = crowd.id[i];
    if (!journeys_->choosesExit(id) || !journeys_->mayLead(crowd, i)) return;
    const Itinerary& itinerary = *journeys_->itineraryOf(id);
    const std::vector<Others::Walker> seen = others.seenBy(crowd, i);
    const std::vector<std::string> familiar = crowdOf(id).knows.value_or(std::vector<std::string>());
    std::optional<Outset> best;
    for (const Leg& leg : itinerary.legs[crowd.surface(i)]) {
        auto outset = setOut({&leg, 1}, widened(crowd.motion.position(i)));
        if (!outset) continue;
        int exit = leg.portal;
        while (exit >= std::ssize(doors_->exits())) exit = itinerary.next[exit];
        if (std::ranges::count(familiar, doors_->exits()[exit].name) == 0) outset->effort *= kUnfamiliar;
        const auto takers =
            static_cast<double>(std::ranges::count(seen, leg.portal, &Others::Walker::portal));
        if (takers > 0) outset->effort *= 1 - kLean * takers / static_cast<double>(seen.size());
        if (leg.portal == kept) outset->effort = 0;
        if (!best || outset->effort < best->effort) best = outset;
    }
    if (best && best->leg->portal != crowd.course(i).exit) journeys_->lead(crowd, i, *best);
}

void Wayfinding::decide(Crowd& crowd, double time) {
    std::vector<std::pair<int, int>> choosers;  // each with the portal that they keep to
    for (int i = 0; i < crowd.size; ++i) {
        const int id = crowd.id[i];
        if (undecided_[id] == 0 || !isUnderWay(crowd, i, time)) continue;
        undecided_[id] = 0;
        // RouteChoice weighs the queues for those who take the quickest.
        const bool keeps = journeys_->takesQuickest(id) && journeys_->choosesExit(id) &&
                           crowd.course(i).stage == Course::Stage::Walking;
        choosers.emplace_back(i, keeps ? crowd.course(i).exit : kNoExit);
    }
    journeys_->updateRoutes(crowd);
    if (choosers.empty() && !journeys_->anySearch()) return;
    const Others others(*this, crowd, time);
    for (const auto& [i, kept] : choosers) {
        if (!crowd.course(i).stays()) weighWays(crowd, i, others, kept);
    }
    for (int i = 0; journeys_->anySearch() && i < crowd.size; ++i) {
        if (journeys_->searches(crowd.id[i]) && isUnderWay(crowd, i, time)) followOthers(crowd, i, others);
    }
    journeys_->updateRoutes(crowd);
}

std::optional<std::string> Wayfinding::warning() const {
    if (searchers_.empty()) return {};
    return std::format(
        "{} knew no exit that they could use, so they followed others or searched until they saw one; "
        "no signs guide them, and their times are uncertain",
        countOfPeople(searchers_.size()));
}

}  // namespace throng::detail
