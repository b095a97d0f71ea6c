#include "analysis/commute/episode.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/scenario/limits.hpp"
#include "core/scenario/random.hpp"

namespace throng::commute {
namespace {

/// Those of a smaller share are also among those of a larger one.
std::vector<Commuter> commutersOf(const RunRecord& record, const Rules& rules) {
    std::vector<std::pair<double, std::uint32_t>> lots;
    const detail::Random random = detail::Random(record.scenario.seed).with("commuter");
    for (std::uint32_t id = 0; id < record.people.size(); ++id) {
        if (record.people[id].trapped || record.people[id].departure) continue;
        lots.emplace_back(id == rules.person ? -1 : random.with(id).uniform(), id);
    }
    std::ranges::sort(lots);
    if (lots.empty()) throw InputError("crowds", "nobody has a way out to walk, so nobody can be steered");
    if (rules.person && lots.front().second != *rules.person)
        throw InputError("person",
                         std::format("{} is not among those who have a way out to walk", *rules.person));
    lots.resize(std::max<std::size_t>(1, std::lround(rules.share * static_cast<double>(lots.size()))));
    std::vector<Commuter> commuters;
    commuters.reserve(lots.size());
    for (const auto& [lot, id] : lots) commuters.push_back({.id = id});
    return commuters;
}

}  // namespace

void Rules::check() const {
    constexpr double kLongestInterval = 10;
    if (interval == 0 || !detail::Range{0, kLongestInterval}.contains(interval))
        throw InputError("interval", std::format("must be above 0 and at most {} s", kLongestInterval));
    if (!detail::Range{0, 1}.contains(share)) throw InputError("share", "must be from 0 to 1");
    if (until && !(*until >= 0)) throw InputError("until", "must be a time of 0 s or more");
}

Episode::Episode(const World& world, std::uint64_t seed, const Rules& rules)
    : simulation_(world, seed), rules_(rules) {
    rules_.check();
    commuters_ = commutersOf(simulation_.record(), rules_);
    goOnUntilAnyActs();
}

void Episode::step(std::span<const Point> wishes) {
    constexpr double kRounding = 1e-5;
    if (wishes.size() != commuters_.size())
        throw InputError("wish", std::format("{} are needed, and not {}", commuters_.size(), wishes.size()));
    if (over_) return;
    for (std::size_t k = 0; k < wishes.size(); ++k) {
        const Commuter& commuter = commuters_[k];
        const Point heading(commuter.observation[Heading], commuter.observation[Heading + 1]);
        const bool follows = !commuter.acts || (wishes[k] - heading).norm() < kRounding;
        const double speed = simulation_.record().people[commuter.id].speed;
        simulation_.steer(commuter.id, follows ? std::nullopt : std::optional<Point>(speed * wishes[k]));
    }
    advance();
    goOnUntilAnyActs();
}

void Episode::finish(const std::stop_token& stop) {
    for (const Commuter& commuter : commuters_) simulation_.steer(commuter.id, {});
    while (!ending() && !stop.stop_requested()) simulation_.step();
    simulation_.conclude(ending().value_or(Status::Interrupted));
    over_ = true;
}

std::optional<Status> Episode::ending() const {
    if (const auto status = simulation_.ending()) return status;
    if (rules_.until && simulation_.time() >= *rules_.until - 1e-9) return Status::TimeLimit;
    return {};
}

void Episode::advance() {
    const long steps = std::max(1L, std::lround(rules_.interval / simulation_.timeStep()));
    for (long step = 0; step < steps && !ending(); ++step) simulation_.step();
}

void Episode::goOnUntilAnyActs() {
    while (true) {
        bool anyInside = false;
        for (Commuter& commuter : commuters_) {
            const bool inside = !simulation_.record().people[commuter.id].departure;
            const auto seen = inside ? simulation_.surroundingsOf(commuter.id) : std::nullopt;
            anyInside = anyInside || inside;
            commuter.acts = seen && !seen->heading.isZero();
            if (seen && commuter.acts) {
                commuter.observation = observationOf(*seen);
                commuter.position = seen->position;
                commuter.surface = seen->surface;
            } else {
                simulation_.steer(commuter.id, {});
            }
        }
        over_ = !anyInside || ending().has_value();
        if (over_ || std::ranges::any_of(commuters_, &Commuter::acts)) return;
        advance();
    }
}

}  // namespace throng::commute
