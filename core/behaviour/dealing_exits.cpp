// The part of Journeys that concerns exit shares.

#include <algorithm>
#include <cmath>
#include <format>

#include "core/behaviour/journeys.hpp"
#include "core/scenario/levels.hpp"
#include "core/scenario/random.hpp"

namespace throng::detail {
namespace {

/// A party that is to be given one of its crowd's exits.
struct Applicant {
    int head = 0;
    int size = 1;
    Eigen::ArrayXd efforts;  ///< to each of them

    /// What they lose if they do not get their best.
    [[nodiscard]] double regret() const {
        Eigen::ArrayXd sorted = efforts;
        std::ranges::sort(sorted);
        return sorted.size() > 1 && sorted[1] < kUnreachable ? sorted[1] - sorted[0] : kUnreachable;
    }

    /// The nearest with places for half of them, or else the one with the most; -1 if they reach none.
    [[nodiscard]] int pick(const Eigen::ArrayXd& places) const {
        const auto rank = [&](int k) { return std::pair(std::max(0.0, size / 2.0 - places[k]), efforts[k]); };
        int best = -1;
        for (int k = 0; k < efforts.size(); ++k) {
            if (efforts[k] < kUnreachable && (best < 0 || rank(k) < rank(best))) best = k;
        }
        return best;
    }
};

}  // namespace

/// From where someone starts, or from their last via point.
double Journeys::effortToExit(int id, int exit, const SetUpOptions& options) const {
    const Person& person = record_->people[id];
    const CrowdSpec& spec = crowdOf(id);
    const std::size_t level = spec.via.empty() ? levelIndex(record_->scenario, spec)
                                               : levelIndex(record_->scenario, spec.via.back().level);
    const Point from = (spec.via.empty() ? person.start : spec.via.back().point) - building_->originOf(level);
    const Destination destination{.goal = {.exits = {exit}, .shutDoors = doors_->closedForGood()},
                                  .means = habits_[person.crowd].means};
    for (const bool ownSize : {false, true}) {
        const Itinerary& itinerary = building_->itinerary(routingRadius(id, ownSize), destination, options);
        if (const auto outset = setOut(itinerary.legs[level], from)) return outset->effort;
    }
    return kUnreachable;
}

/// Those choose first who would walk the farthest if they did not get their nearest.
void Journeys::dealExits(const std::vector<int>& heads, const SetUpOptions& options) {
    constexpr double kLargestMiss = 0.04;
    const CrowdSpec& spec = crowdOf(heads.front());
    std::vector<int> exits;
    std::vector<double> shares;
    for (int exit = 0; exit < std::ssize(doors_->exits()); ++exit) {
        const auto share = spec.exitShares.find(doors_->exits()[exit].name);
        if (share == spec.exitShares.end() || share->second <= 0) continue;
        exits.push_back(exit);
        shares.push_back(share->second);
    }
    const Random random = Random(record_->scenario.seed).with(spec.name).with("exits");
    std::vector<Applicant> applicants;
    std::vector<std::tuple<double, double, std::size_t>> turns;
    double people = 0;
    for (const int head : heads) {
        Applicant applicant{head, parties_.sizeOf(head), Eigen::ArrayXd(exits.size())};
        for (int k = 0; k < std::ssize(exits); ++k)
            applicant.efforts[k] = effortToExit(head, exits[k], options);
        turns.emplace_back(-applicant.regret(), random.with(applicants.size()).uniform(), applicants.size());
        people += applicant.size;
        applicants.push_back(std::move(applicant));
    }
    std::ranges::sort(turns);
    Eigen::ArrayXd places = Eigen::ArrayXd::Map(shares.data(), std::ssize(shares));
    places *= people / places.sum();
    dealt_.resize(record_->people.size(), kNoExit);
    for (const auto& [regret, luck, index] : turns) {
        const Applicant& applicant = applicants[index];
        const int k = applicant.pick(places);
        if (k < 0) continue;
        places[k] -= applicant.size;
        parties_.forEachMember(applicant.head,
                               [&](int id) { dealt_[id] = static_cast<std::int16_t>(exits[k]); });
    }
    if (const double miss = places.abs().maxCoeff(); miss > std::max(1.0, kLargestMiss * people))
        record_->outcome.warnings.push_back(
            std::format("the exit shares of \"{}\" are missed by {:.0f} points, because its groups are too "
                        "large to share out "
                        "or some of its people cannot reach an exit",
                        spec.name, 100 * miss / people));
}

void Journeys::dealExits(const SetUpOptions& options) {
    if (std::ranges::all_of(record_->scenario.crowds,
                            [](const CrowdSpec& spec) { return spec.exitShares.empty(); }))
        return;
    std::map<std::uint32_t, std::vector<int>> heads;
    for (int id = 0; id < std::ssize(record_->people); ++id) {
        if (!crowdOf(id).exitShares.empty() && parties_.headOf(id) == id)
            heads[record_->people[id].crowd].push_back(id);
    }
    for (const auto& [crowd, ids] : heads) dealExits(ids, options);
}

}  // namespace throng::detail
