#include "core/scenario/json_node.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <set>
#include <utility>

#include "core/scenario/limits.hpp"
#include "core/scenario/names.hpp"

namespace throng::detail {

using nlohmann::json;

namespace {

/// Stops a document that no scenario could be, before it costs much time or memory.
class SizeGuard {
public:
    void note(int depth, json::parse_event_t event) {
        using enum json::parse_event_t;
        if (depth > kDeepestNesting)
            throw InputError("", std::format("brackets nest more than {} deep", kDeepestNesting));
        if (event == object_end || event == array_end) return;
        if (event != value && event != key) lists_[depth + 1] = {};
        List& list = lists_[depth];
        list.named = list.named || event == key || event == object_start;
        // The parser looks through a whole list for each object in it.
        const std::int64_t most = list.named ? kLongestListOfObjects : kMostPeople;
        if (++list.entries > most || ++total_ > 4 * kMostPeople)
            throw InputError(
                "", std::format("a list has more than the limit of {} entries, or all together {}", most,
                                4 * kMostPeople));
    }

private:
    struct List {
        std::int64_t entries = 0;
        bool named = false;  ///< it has keys, or objects
    };

    std::array<List, kDeepestNesting + 2> lists_;  ///< the one that is open at each depth
    std::int64_t total_ = 0;
};

}  // namespace

json parseJson(const std::string& text) {
    std::vector<std::set<std::string>> openObjects;
    SizeGuard guard;
    const auto watch = [&](int depth, json::parse_event_t event, const json& parsed) {
        guard.note(depth, event);
        if (event == json::parse_event_t::object_start) openObjects.emplace_back();
        if (event == json::parse_event_t::object_end) openObjects.pop_back();
        if (event == json::parse_event_t::key &&
            !openObjects.back().insert(parsed.get<std::string>()).second) {
            throw InputError(parsed.get<std::string>(), "this key is given twice in one object");
        }
        return true;
    };
    try {
        return json::parse(text, watch, /*allow_exceptions=*/true, /*ignore_comments=*/true);
    } catch (const json::exception& error) {
        const std::string reason = error.what();
        throw InputError("", "not valid JSON in UTF-8:" + reason.substr(reason.find(']') + 1, 300));
    }
}

JsonNode::JsonNode(const json& value, std::string place, std::vector<Problem>& problems)
    : value_(&value), place_(std::move(place)), problems_(&problems) {}

void JsonNode::report(std::string message) const {
    constexpr std::size_t kMostProblems = 1000;
    if (problems_->size() < kMostProblems) problems_->push_back({place_, std::move(message)});
}

bool JsonNode::expect(bool met, const std::string& expected) const {
    constexpr std::size_t kShown = 40;
    if (!met) {
        const std::string found = value_->dump(-1, ' ', true, json::error_handler_t::replace);
        report(std::format("expected {}, but found {}{}", expected, found.substr(0, kShown),
                           found.size() > kShown ? "..." : ""));
    }
    return met;
}

std::string JsonNode::placeOf(const std::string& key) const {
    return place_.empty() ? key : place_ + '.' + key;
}

bool JsonNode::isObjectOf(const std::vector<std::string>& known) const {
    if (!expect(value_->is_object(), "an object in { }")) return false;
    for (const auto& entry : value_->items()) {
        if (std::ranges::find(known, entry.key()) == known.end()) {
            problems_->push_back({placeOf(entry.key()), "unknown key; " + suggestion(entry.key(), known)});
        }
    }
    return true;
}

std::optional<JsonNode> JsonNode::find(const std::string& key) const {
    const auto found = value_->find(key);
    if (found == value_->end()) return {};
    return JsonNode(*found, placeOf(key), *problems_);
}

double JsonNode::requiredNumber(const std::string& key) const {
    const auto value = optionalNumber(key);
    if (!value) problems_->push_back({placeOf(key), "missing"});
    return value.value_or(0);
}

std::optional<double> JsonNode::optionalNumber(const std::string& key) const {
    const auto node = find(key);
    return node ? std::optional(node->number()) : std::nullopt;
}

std::vector<JsonNode> JsonNode::items() const {
    std::vector<JsonNode> nodes;
    if (!expect(value_->is_array(), "a list in [ ]")) return nodes;
    for (const json& item : *value_) {
        nodes.emplace_back(item, std::format("{}[{}]", place_, nodes.size()), *problems_);
    }
    return nodes;
}

double JsonNode::number() const {
    return expect(value_->is_number(), "a number") ? value_->get<double>() : 0;
}

std::uint64_t JsonNode::wholeNumber() const {
    if (value_->is_number_unsigned()) return value_->get<std::uint64_t>();
    const double real = value_->is_number() ? value_->get<double>() : -1;
    const bool whole = real >= 0 && real < 0x1p53 && real == std::floor(real);
    return expect(whole, "a whole number, 0 or more") ? static_cast<std::uint64_t>(real) : 0;
}

std::string JsonNode::text() const {
    return expect(value_->is_string(), "text in quotes") ? value_->get<std::string>() : "";
}

Point JsonNode::point() const {
    const json& pair = *value_;
    const bool fits = pair.is_array() && pair.size() == 2 && pair[0].is_number() && pair[1].is_number();
    return expect(fits, "a point as [x, y]") ? Point(pair[0].get<double>(), pair[1].get<double>())
                                             : Point(0, 0);
}

}  // namespace throng::detail
