#include "analysis/hydraulic/loads.hpp"

#include <array>
#include <utility>

#include "core/scenario/bodies.hpp"
#include "core/scenario/distribution.hpp"
#include "core/scenario/levels.hpp"

namespace throng::detail {
namespace {

/// Lifts are only for those who set out to use them.
Means meansByHand(const CrowdSpec& crowd, bool hasLifts) {
    const bool rides = hasLifts && usesLifts(crowd);
    if (crowd.mobility == Mobility::Wheelchair) return rides ? Means::Lifts : Means::Ramps;
    return rides && crowd.exit != "quickest" ? Means::LiftsFirst : Means::Stairs;
}

class NetworkLoader {
public:
    NetworkLoader(const Scenario& scenario, const Building& building, const HydraulicNetwork& network,
                  const Closures& closures)
        : scenario_(scenario),
          building_(building),
          network_(network),
          exits_(exitsOf(scenario)),
          tracer_(scenario, building, network),
          loads_{std::vector<ElementLoad>(network.elements.size())} {
        barred_.fill(closures.closed);
        for (const int attempt : {kOpenOnly, kWaiting})
            barred_[attempt].insert(closures.closing.begin(), closures.closing.end());
        barred_[kOpenOnly].insert(closures.unopened.begin(), closures.unopened.end());
    }

    /// The exit of each of one crowd's people. Those choose first who would lose most without their nearest.
    std::vector<std::string> exitsByShares(std::span<const Person> people) {
        const ExitShares& shares = scenario_.crowds[people.front().crowd].exitShares;
        std::map<std::string, double> places;
        for (const auto& [exit, share] : shares) {
            if (share > 0) places[exit] = share * static_cast<double>(people.size());
        }
        std::vector<std::vector<std::pair<double, std::string>>> offers(people.size());
        std::vector<std::pair<double, std::size_t>> turns;
        for (std::size_t i = 0; i < people.size(); ++i) {
            for (const auto& entry : places) {
                if (const Routing way = routeOf(people[i], entry.first); way.route && way.keepsExit)
                    offers[i].emplace_back(way.route->whole.time(), entry.first);
            }
            std::ranges::sort(offers[i]);
            turns.emplace_back(offers[i].size() > 1 ? offers[i][0].first - offers[i][1].first : -HUGE_VAL, i);
        }
        std::ranges::sort(turns);
        std::vector<std::string> exits(people.size(), places.begin()->first);
        for (const auto& [regret, i] : turns) {
            if (offers[i].empty()) continue;
            const auto shortage = [&](const auto& offer) {
                return std::max(0.0, 0.5 - places[offer.second]);
            };
            exits[i] = std::ranges::min_element(offers[i], {}, shortage)->second;
            places[exits[i]] -= 1;
        }
        return exits;
    }

    void add(const Person& person, const std::string& own, const PreTravel& preTravel) {
        if (std::ranges::count(scenario_.refuges, own, &Refuge::name) > 0) {
            ++loads_.sentToRefuges;
        } else if (const auto [route, keepsVias, keepsExit, cutOff] = routeOf(person, own); !route) {
            ++loads_.withoutRoute;
        } else if (route->takesLift) {
            ++loads_.liftUsers;
        } else {
            loads_.speeds.push_back(person.speed);
            if (cutOff) ++loads_.cutOff;
            if (!cutOff && !(keepsVias && keepsExit)) ++loads_.diverted;
            count(*route, preTravel);
        }
    }

    HydraulicLoads take() { return std::move(loads_); }

private:
    // What bars the way, in the order in which it is tried.
    static constexpr int kOpenOnly = 0;
    static constexpr int kWaiting = 1;
    static constexpr int kDespiteClosing = 2;

    struct Routing {
        std::optional<TracedRoute> route;
        bool keepsVias = true;
        bool keepsExit = true;
        bool cutOff = false;
    };

    struct Place {
        std::size_t surface;
        Point point;
    };

    [[nodiscard]] std::vector<int> exitsFor(const CrowdSpec& crowd, const std::string& own,
                                            bool anyExit) const {
        const bool assigned = std::ranges::count(exits_, own, &Exit::name) > 0;
        std::vector<int> exits;
        for (int i = 0; std::cmp_less(i, exits_.size()); ++i) {
            const bool wanted = assigned
                                    ? exits_[i].name == own
                                    : !crowd.knows || std::ranges::count(*crowd.knows, exits_[i].name) > 0;
            if (mayTake(crowd, exits_[i]) && (anyExit || wanted)) exits.push_back(i);
        }
        return exits;
    }

    /// The first way that is found, by the attempts from `first` to `last`.
    std::optional<TracedRoute> find(const Person& person, const Place& from, const Destination& wanted,
                                    int first, int last) {
        const double largest = supportOf(scenario_.crowds[person.crowd].radius, kRadiusRange).max;
        // People share maps by size, in steps of 5 cm, but nobody is left out for that.
        const double shared = std::min(largest, std::ceil(person.radius / 0.05 - 1e-9) * 0.05);
        for (int attempt = first; attempt <= last; ++attempt) {
            Destination destination = wanted;
            Goal& goal = destination.goal;
            std::erase_if(goal.exits, [&](int exit) { return barred_[attempt].contains(exit); });
            if (goal.exits.empty() && !goal.spot) continue;
            for (const int element : barred_[attempt]) {
                if (element >= network_.firstDoor) goal.shutDoors.push_back(element - network_.firstDoor);
            }
            for (const double radius : {shared, person.radius}) {
                if (auto route =
                        tracer_.trace(building_.itinerary(radius, destination), from.surface, from.point))
                    return route;
            }
        }
        return {};
    }

    Routing routeOf(const Person& person, const std::string& own) {
        const CrowdSpec& crowd = scenario_.crowds[person.crowd];
        const Means means = meansByHand(crowd, !scenario_.lifts.empty());
        Place at{levelIndex(scenario_, crowd), person.start};
        TracedRoute route;
        Routing routing;
        for (const Via& via : crowd.via) {
            const std::size_t level = levelIndex(scenario_, via.level);
            const Place to{level, via.point - building_.originOf(level)};
            const auto part =
                find(person, at, {{.spot = to.point}, static_cast<int>(level), means}, kOpenOnly, kWaiting);
            routing.keepsVias = routing.keepsVias && part;
            if (!part) continue;
            route.append(*part);
            at = to;
        }
        const Destination theirs{.goal = {exitsFor(crowd, own, false)}, .means = means};
        const Destination any{.goal = {exitsFor(crowd, own, true)}, .means = means};
        auto last = find(person, at, theirs, kOpenOnly, kWaiting);
        routing.keepsExit = last.has_value();
        if (!last) last = find(person, at, any, kOpenOnly, kWaiting);
        routing.cutOff = !last;
        if (!last) last = find(person, at, theirs, kDespiteClosing, kDespiteClosing);
        if (!last) last = find(person, at, any, kDespiteClosing, kDespiteClosing);
        if (last) {
            route.append(*last);
            routing.route = std::move(route);
        }
        return routing;
    }

    void count(const TracedRoute& route, const PreTravel& preTravel) {
        const std::uint64_t mark = Random(loads_.speeds.size()).below(std::size_t{1} << 53U);
        for (const auto& [element, before] : route.passes) {
            ElementLoad& load = loads_.elements[element];
            ElementLoad::Wave& wave = load.waves[preTravel.first];
            if (wave.persons++ == 0 || before.time() < wave.approach.time()) wave.approach = before;
            if (const Way onward = route.whole - before; onward.time() > load.onward.time())
                load.onward = onward;
            load.latest = std::max(load.latest, preTravel.last + before.time());
            load.fingerprint += mark;
        }
        if (route.whole.time() > loads_.longestWalk.time()) loads_.longestWalk = route.whole;
        if (loads_.speeds.size() == 1 ||
            preTravel.last + route.whole.time() > loads_.lastStart + loads_.lastWalk.time()) {
            loads_.lastStart = preTravel.last;
            loads_.lastWalk = route.whole;
        }
    }

    const Scenario& scenario_;
    const Building& building_;
    const HydraulicNetwork& network_;
    std::vector<Exit> exits_;
    RouteTracer tracer_;
    std::array<std::set<int>, 3> barred_;  ///< by attempt
    HydraulicLoads loads_;
};

}  // namespace

HydraulicLoads loadNetwork(const Scenario& scenario, const Building& building,
                           const HydraulicNetwork& network, const std::vector<Person>& people,
                           const std::vector<PreTravel>& preTravel, const Closures& closures) {
    NetworkLoader loader(scenario, building, network, closures);
    for (std::uint32_t crowd = 0; crowd < scenario.crowds.size(); ++crowd) {
        const CrowdSpec& spec = scenario.crowds[crowd];
        const std::span<const Person> members(std::ranges::equal_range(people, crowd, {}, &Person::crowd));
        const bool shared = !spec.exitShares.empty() && !members.empty();
        const std::vector<std::string> exits =
            shared ? loader.exitsByShares(members) : std::vector<std::string>();
        for (std::size_t i = 0; i < members.size(); ++i)
            loader.add(members[i], shared ? exits[i] : spec.exit, preTravel[crowd]);
    }
    return loader.take();
}

}  // namespace throng::detail
