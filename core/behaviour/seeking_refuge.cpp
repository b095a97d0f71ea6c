// The part of Journeys that concerns refuges.

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "core/behaviour/journeys.hpp"

namespace throng::detail {

Destination Journeys::towards(int refuge, std::uint32_t crowd, std::vector<int> shutDoors) const {
    const Shelter& shelter = refuges_->shelters()[refuge];
    return {{.spot = shelter.places.front(), .shutDoors = std::move(shutDoors)},
            shelter.surface,
            habits_[crowd].means};
}

std::vector<Journeys::Offer> Journeys::offersOfRefuge(const Crowd& crowd, std::span<const int> who,
                                                      bool ownOnly, const SetUpOptions& options) const {
    std::map<std::pair<std::uint32_t, double>, std::vector<int>> alike;
    for (const int i : who) {
        const Person& person = record_->people[crowd.id[i]];
        const bool sent = habits_[person.crowd].refuge != Refuges::kNone && !hasVia(crowd.id[i]);
        if ((sent || !ownOnly) && refuges_->reservedFor(crowd.id[i]) == Refuges::kNone)
            alike[{person.crowd, clearanceFor(person.radius)}].push_back(i);
    }
    std::vector<Offer> offers;
    for (const auto& [kind, people] : alike) {
        const double radius = record_->people[crowd.id[people.front()]].radius;
        for (int refuge = 0; std::cmp_less(refuge, refuges_->shelters().size()); ++refuge) {
            if (ownOnly && refuge != habits_[kind.first].refuge) continue;
            const Itinerary& itinerary =
                building_->itinerary(radius, towards(refuge, kind.first, doors_->closedForGood()), options);
            for (const int i : people) {
                if (const auto outset =
                        setOut(itinerary.legs[crowd.surface(i)], widened(crowd.motion.position(i))))
                    offers.emplace_back(outset->effort, crowd.id[i], refuge, i);
            }
        }
    }
    return offers;
}

/// Places go to those who are nearest. Returns who has got one.
std::vector<int> Journeys::reserveRefuges(const Crowd& crowd, std::span<const int> who, bool ownOnly,
                                          const SetUpOptions& options) {
    std::vector<Offer> offers = offersOfRefuge(crowd, who, ownOnly, options);
    std::ranges::sort(offers);
    std::vector<int> placed;
    for (const auto& [effort, id, refuge, i] : offers) {
        if (refuges_->reservedFor(id) == Refuges::kNone && refuges_->reserve(id, refuge)) placed.push_back(i);
    }
    for (const auto& [effort, id, refuge, i] : offers) {
        if (refuges_->reservedFor(id) == Refuges::kNone) turnedAway_.insert(id);
    }
    return placed;
}

/// Returns those who reach none.
std::vector<int> Journeys::seekRefuges(Crowd& crowd, std::vector<int> cutOff, const SetUpOptions& options) {
    std::vector<int> placed = reserveRefuges(crowd, cutOff, false, options);
    for (const int i : placed)
        viasPassed_[crowd.id[i]] = static_cast<std::uint8_t>(crowdOf(crowd.id[i]).via.size());
    for (const int i : tryAllRoutes(crowd, std::move(placed), false, options)) refuges_->release(crowd.id[i]);
    std::erase_if(cutOff, [&](int i) { return refuges_->reservedFor(crowd.id[i]) != Refuges::kNone; });
    return cutOff;
}

void Journeys::enterRefuge(Crowd& crowd, int i, double time) {
    const auto id = static_cast<std::uint32_t>(crowd.id[i]);
    Course& course = crowd.course(i);
    course.stage = Course::Stage::Settling;
    course.since = static_cast<float>(time);
    course.anchor = refuges_->takePlace(id, widened(crowd.motion.position(i))).cast<float>();
    record_->outcome.sheltered.push_back({id, static_cast<std::uint32_t>(refuges_->reservedFor(id)), time});
}

}  // namespace throng::detail
