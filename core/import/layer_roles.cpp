#include "core/import/layer_roles.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <regex>

#include "core/scenario/names.hpp"

namespace throng::imports {
namespace {

/// A layer of an attached drawing has that drawing's name in front.
std::vector<std::string> ownWordsOf(const std::string& name) {
    return wordsOf(name.substr(name.find_last_of("$|") + 1));
}

bool anyMatches(const std::vector<std::string>& words, const std::regex& form) {
    return std::ranges::any_of(
        words, [&](const std::string& word) { return word.size() < 60 && std::regex_match(word, form); });
}

/// Such as A-DOOR-IDEN, which holds the doors' numbers.
bool namesAnnotation(const std::vector<std::string>& words) {
    static const std::regex form("iden|tags?|text|anno|dims?|labels?|numbers?|schedule");
    return anyMatches(words, form);
}

}  // namespace

std::string nameOf(Role role) {
    return std::array{"floor", "obstacles", "exits",   "crowds",   "parameters",
                      "walls", "doors",     "windows", "openings", "unused"}
        .at(static_cast<std::size_t>(role));
}

std::string folded(const std::string& name) {
    std::string text = detail::lowerCase(name);
    for (std::size_t i = 0; i + 1 < text.size(); ++i) {
        if ((text[i] & 0xE0) != 0xC0) continue;  // all of those letters take two bytes
        int code = (text[i] & 0x1F) << 6 | (text[i + 1] & 0x3F);
        if ((code >= 0xC0 && code <= 0xDE && code != 0xD7) || (code >= 0x391 && code <= 0x3A9) ||
            (code >= 0x410 && code <= 0x42F))
            code += 0x20;
        text[i] = static_cast<char>(0xC0 | code >> 6);
        text[++i] = static_cast<char>(0x80 | (code & 0x3F));
    }
    return text;
}

std::vector<std::string> wordsOf(const std::string& name) {
    const auto isSmall = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    std::vector<std::string> words(1);
    for (const char letter : name) {
        const bool capital = letter >= 'A' && letter <= 'Z';
        const bool inWord = capital || isSmall(letter) || (letter & 0x80) != 0;
        if (!words.back().empty() && (!inWord || (capital && isSmall(words.back().back()))))
            words.emplace_back();
        if (inWord) words.back() += letter;
    }
    std::erase(words, "");
    std::ranges::transform(words, words.begin(), folded);
    return words;
}

std::optional<Role> roleInName(const std::string& layer) {
    static const std::map<std::string, Role> roles{
        {"walkablearea", Role::Floor}, {"walkable", Role::Floor},      {"obstacle", Role::Obstacles},
        {"exit", Role::Exits},         {"distribution", Role::Crowds}, {"parameter", Role::Parameters}};
    static const std::regex trimmings("^jps|[^a-z]|s$");
    const auto found = roles.find(std::regex_replace(detail::lowerCase(layer), trimmings, ""));
    return found != roles.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<Role> openingNamed(const std::string& name) {
    static const std::regex doors(
        "(?!outdoor|indoor).*door(s|ways?)?|.*t(ü|ue)r(en)?|portes?|puertas?|portas?|deur(en)?|entrances?");
    static const std::regex windows(
        ".*windows?|wind|win|wdw|glaz|glazing|.*fenster|fen(ê|e)tres?|ventanas?|finestr[ae]|janelas?");
    static const std::regex openings("openings?|(ö|oe)ffnung(en)?");
    const std::vector<std::string> words = ownWordsOf(name);
    const bool door = anyMatches(words, doors);
    const bool window = anyMatches(words, windows);
    if (namesAnnotation(words)) return {};
    if (door != window) return door ? Role::Doors : Role::Windows;
    return door || anyMatches(words, openings) ? std::optional(Role::Openings) : std::nullopt;
}

bool namesWalls(const std::string& layer) {
    static const std::regex form(
        ".*walls?|.*w(a|ä|ae)nde?|murs?|muros?|muri|paredes|partitions?|columns?|cols|pillars?");
    static const std::regex belowOrAbove("stem|foundation|footer|footing|demo|roof");
    const std::vector<std::string> words = ownWordsOf(layer);
    return anyMatches(words, form) && !anyMatches(words, belowOrAbove) && !namesAnnotation(words);
}

bool namesStairs(const std::string& layer) {
    static const std::regex words(
        "stair.*|strs|steps|.*treppen?|escaliers?|escaleras?|trap(pen)?|trapp[ae]r?");
    return std::ranges::any_of(wordsOf(layer.substr(0, 200)),
                               [](const std::string& word) { return std::regex_match(word, words); });
}

bool namesRooms(const std::string& layer) {
    static const std::regex form("rooms?(names?)?|spaces?|area|names?|raum.*|r(ä|ae)ume");
    return anyMatches(ownWordsOf(layer), form);
}

}  // namespace throng::imports
