#include "core/scenario/names.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <format>
#include <numeric>
#include <sstream>
#include <utility>

namespace throng::detail {
namespace {

// Levenshtein distance.
std::size_t editsBetween(const std::string& a, const std::string& b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
        }
    }
    return row.back();
}

}  // namespace

std::string lowerCase(std::string text) {
    for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return text;
}

std::string capitalised(std::string text) {
    if (!text.empty()) text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    return text;
}

std::optional<double> numberIn(std::string_view text) {
    std::string pointed;
    if (text.find(',') != std::string_view::npos) {
        std::ranges::replace_copy(text, std::back_inserter(pointed), ',', '.');
        text = pointed;
    }
    if (text.starts_with('+')) text.remove_prefix(1);
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::string countOf(std::size_t count, std::string_view one, std::string_view several) {
    return std::format("{} {}", count, count == 1 ? one : several);
}

std::vector<std::string> splitList(const std::string& text) {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream >> std::ws, part, ',');)
        parts.push_back(part.substr(0, part.find_last_not_of(' ') + 1));
    return parts;
}

std::string joined(const std::vector<std::string>& parts, const std::string& between) {
    std::string text;
    for (const std::string& part : parts) text += (&part == parts.data() ? "" : between) + part;
    return text;
}

std::string suggestion(const std::string& unknown, const std::vector<std::string>& known) {
    constexpr std::size_t kComparedLetters = 64;
    constexpr std::size_t kMostListed = 12;
    if (known.empty()) return "there are none to choose from";

    const std::string typed = lowerCase(unknown.substr(0, kComparedLetters));
    const auto edits = [&](const std::string& name) {
        return editsBetween(typed, lowerCase(name.substr(0, kComparedLetters)));
    };
    const std::string& nearest = *std::ranges::min_element(known, {}, edits);
    if (edits(nearest) <= std::max(typed.size(), nearest.size()) / 2) {
        return std::format("did you mean \"{}\"?", nearest);
    }
    std::string choices = "choose from";
    for (std::size_t i = 0; i < std::min(known.size(), kMostListed); ++i) {
        choices += std::format("{} \"{}\"", i == 0 ? "" : ",", known[i]);
    }
    return known.size() > kMostListed ? choices + ", ..." : choices;
}

}  // namespace throng::detail
