#include "core/import/plan/rooms.hpp"

#include <algorithm>
#include <format>
#include <iterator>
#include <regex>
#include <sstream>

#include "core/import/building/layout.hpp"
#include "core/scenario/names.hpp"

namespace throng::imports {
namespace {

constexpr std::size_t kLongestName = 60;

/// Such as "24.5 m²", "13'8 x 14'" or "+3.20".
bool isMeasurement(const std::string& line) {
    static const std::regex form(
        R"(.*\d\s*(m²|m2|m\^2|qm|sq\.? ?(m|ft)\.?|sf|ft²)|.*\d['"].*|[\d.,]+\s*(x|×)\s*[\d.,]+\s*m?|[-+][\d.,]+\s*m?|[\d.,]+\s*[cm]?m|.*=.*)",
        std::regex::icase);
    return std::regex_match(line, form);
}

/// Its lines that are no measurements, as one.
std::string nameIn(const std::string& text) {
    std::istringstream lines(text);
    std::vector<std::string> words;
    for (std::string line; std::getline(lines, line);) {
        std::istringstream stream(line);
        const std::vector<std::string> more{std::istream_iterator<std::string>(stream), {}};
        if (line.size() > 2 * kLongestName) return "";
        if (!isMeasurement(detail::joined(more, " "))) words.insert(words.end(), more.begin(), more.end());
    }
    const std::string name = detail::joined(words, " ");
    const bool readable = !wordsOf(name).empty() || name.find_first_of("0123456789") != std::string::npos;
    return readable && name.size() <= kLongestName && !name.ends_with(':') ? name : "";
}

bool continues(const Label& upper, const Label& lower) {
    const Point step = (upper.at - lower.at) / upper.height;
    return std::abs(lower.height / upper.height - 1) < 0.02 && step.y() > 1 && step.y() < 2.1 &&
           std::abs(step.x()) < 4;
}

Label bestOf(std::vector<Label> labels, const Point& middle) {
    std::ranges::stable_sort(labels, std::greater(), [](const Label& label) { return label.at.y(); });
    for (auto upper = labels.begin(); upper != labels.end(); ++upper) {
        const auto lower = std::find_if(upper + 1, labels.end(),
                                        [&](const Label& label) { return continues(*upper, label); });
        if (lower == labels.end() || upper->text.size() + lower->text.size() >= kLongestName) continue;
        upper->text += " " + lower->text;
        upper->items.push_back(lower->items.front());
        labels.erase(lower);
    }
    return std::ranges::max(labels, {}, [&](const Label& label) {
        return std::tuple(label.preferred, !wordsOf(label.text).empty(), std::lround(label.height * 200),
                          -(label.at - middle).norm());
    });
}

}  // namespace

std::vector<Label> labelsOn(const Sheet& sheet, const Drawing& drawing) {
    std::vector<Label> labels;
    for (std::size_t i = 0; i < sheet.items.size(); ++i) {
        const Item& item = sheet.items[i];
        const Entity& entity = *item.entity;
        const bool other = item.role == Role::Exits || item.role == Role::Crowds ||
                           item.role == Role::Parameters ||
                           (item.role > Role::Walls && item.role != Role::Unused);
        if (!item.isLive() || other || entity.text.empty()) continue;
        const bool space = item.role == Role::Floor && !item.figure.fills.empty();
        const std::string& layer = drawing.layers[item.layer].name;
        const bool ofOpening =
            std::ranges::any_of(wordsOf(layer.substr(layer.rfind('$') + 1)),
                                [](const std::string& word) { return openingNamed(word).has_value(); });
        const std::string name = ofOpening ? "" : nameIn(entity.text);
        if (name.empty() || (!space && !item.point)) continue;
        labels.push_back(
            {space ? detail::Shape(item.figure.fills).innerPoint() : item.point.value_or(Point::Zero()),
             name,
             space ? 0 : entity.size * sheet.unit,
             space || namesRooms(layer),
             {i}});
    }
    return labels;
}

std::string freshName(const std::string& name, std::set<std::string>& taken) {
    std::string fresh = name;
    for (int number = 2; !taken.insert(fresh).second; ++number) fresh = std::format("{} ({})", name, number);
    return fresh;
}

std::vector<Space> roomsOf(const Region& spaces, const std::vector<Label>& labels, Sheet& sheet) {
    Region sorted = spaces;
    std::ranges::stable_sort(sorted, {}, [](const Polygon& space) {
        const Point corner = bounds({space}).min();
        return std::pair(std::lround(corner.x() * 100), std::lround(corner.y() * 100));
    });
    const PartFinder finder(sorted);
    std::vector<std::vector<Label>> within(sorted.size());
    for (const Label& label : labels) {
        if (const auto space = finder.at(label.at)) within[*space].push_back(label);
    }
    std::vector<Space> rooms;
    std::set<std::string> taken;
    std::size_t unnamed = 0;
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        const Label label = within[i].empty()
                                ? Label{.at = Point::Zero(), .text = std::format("room{}", ++unnamed)}
                                : bestOf(within[i], bounds({sorted[i]}).center());
        for (const std::size_t item : label.items) sheet.items[item].used = true;
        rooms.push_back({freshName(label.text, taken), {sorted[i]}});
    }
    return rooms;
}

}  // namespace throng::imports
