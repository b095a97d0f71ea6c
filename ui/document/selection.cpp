#include "ui/document/selection.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <set>

#include "ui/document/staircases.hpp"

namespace throng::gui {
namespace {

/// For one and for several.
std::pair<const char*, const char*> nounsOf(Kind kind) {
    static const std::map<Kind, std::pair<const char*, const char*>> nouns{
        {Kind::Level, {"landing", "landings"}},
        {Kind::Floor, {"floor", "floors"}},
        {Kind::Exit, {"exit", "exits"}},
        {Kind::Door, {"door", "doors"}},
        {Kind::Room, {"room", "rooms"}},
        {Kind::Crowd, {"crowd", "crowds"}},
        {Kind::Obstacle, {"obstacle", "obstacles"}},
        {Kind::Stair, {"flight", "flights"}},
        {Kind::Lift, {"lift door", "lift doors"}},
        {Kind::Refuge, {"refuge", "refuges"}},
        {Kind::Smoke, {"source of smoke", "sources of smoke"}},
        {Kind::Line, {"line", "lines"}},
        {Kind::Area, {"area", "areas"}},
        {Kind::Zone, {"zone", "zones"}},
        {Kind::Via, {"set of via points", "sets of via points"}}};
    return nouns.at(kind);
}

/// Once for each level that `places` name.
void addOnEachLevel(const Scenario& scenario, Item item, const auto& places, std::vector<Item>& parts) {
    std::set<std::size_t> levels;
    for (const auto& place : places) levels.insert(detail::levelIndex(scenario, place.level));
    for (const std::size_t level : levels) parts.push_back({item.kind, item.index, level});
}

}  // namespace

Selection::Selection(std::vector<Item> items, Item primary) : primary_(primary), items_(std::move(items)) {
    std::erase_if(items_, [](Item item) { return !isPart(item.kind); });
    std::ranges::sort(items_);
    items_.erase(std::ranges::unique(items_).begin(), items_.end());
    if (items_.empty()) items_.emplace_back();
    if (!contains(primary_)) primary_ = items_.front();
}

bool Selection::contains(Item item) const {
    return std::ranges::binary_search(items_, item);
}

bool Selection::allAre(Kind kind) const {
    return items_.front().kind == kind && items_.back().kind == kind;
}

Selection Selection::narrowed(const std::function<bool(Item)>& keeps) const {
    std::vector<Item> kept;
    std::ranges::copy_if(items_, std::back_inserter(kept), keeps);
    return kept == items_ ? *this : Selection(std::move(kept), primary_);
}

std::vector<Item> allPartsOf(const Scenario& scenario) {
    std::vector<Item> parts;
    const auto add = [&](Kind kind, std::size_t level) {
        for (std::size_t i = 0; i < countOf(scenario, kind, level); ++i) parts.push_back({kind, i, level});
    };
    for (const Kind kind : {Kind::Exit, Kind::Door, Kind::Room, Kind::Crowd, Kind::Stair, Kind::Refuge,
                            Kind::Line, Kind::Area, Kind::Zone, Kind::Smoke})
        add(kind, 0);
    for (std::size_t level = 0; level < std::max<std::size_t>(1, scenario.levels.size()); ++level) {
        add(Kind::Floor, level);
        add(Kind::Obstacle, level);
    }
    for (std::size_t i = 0; i < scenario.lifts.size(); ++i)
        addOnEachLevel(scenario, {Kind::Lift, i}, scenario.lifts[i].stops, parts);
    for (std::size_t i = 0; i < scenario.crowds.size(); ++i)
        addOnEachLevel(scenario, {Kind::Via, i}, scenario.crowds[i].via, parts);
    return parts;
}

std::vector<Item> stairwellsAround(const Scenario& scenario, const std::vector<Item>& items) {
    std::vector<Item> flights;
    for (const detail::Stairwell& stairwell : stairwellsWith(scenario, items)) {
        for (const std::size_t flight : stairwell.flights) flights.push_back({Kind::Stair, flight});
    }
    return flights;
}

std::string pluralOf(Kind kind) {
    return kind == Kind::Via ? "via points" : nounsOf(kind).second;
}

std::vector<std::pair<Kind, std::string>> tallyOf(const std::vector<Item>& items) {
    std::map<Kind, std::size_t> counts;
    for (const Item item : items) ++counts[item.kind];
    std::vector<std::pair<Kind, std::string>> tally;
    tally.reserve(counts.size());
    for (const auto& [kind, count] : counts)
        tally.emplace_back(
            kind, std::format("{} {}", count, count == 1 ? nounsOf(kind).first : nounsOf(kind).second));
    return tally;
}

}  // namespace throng::gui
