#include "core/import/table_header.hpp"

#include <algorithm>
#include <regex>

#include "core/scenario/names.hpp"

namespace throng::imports::table {
namespace {

std::string_view trimmed(std::string_view text) {
    const auto blank = [](char letter) {
        return letter == ' ' || letter == '\t' || letter == '"' || letter == '\'';
    };
    while (!text.empty() && blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && blank(text.back())) text.remove_suffix(1);
    return text;
}

}  // namespace

void split(std::string_view line, char separator, Cells& cells) {
    cells.clear();
    bool quoted = false;
    std::size_t start = 0;
    for (std::size_t i = 0; i <= line.size(); ++i) {
        if (i < line.size()) {
            quoted = quoted != (line[i] == '"');
            if (quoted || (line[i] != separator && (separator != ' ' || line[i] != '\t'))) continue;
        }
        if (separator != ' ' || i > start) cells.push_back(trimmed(line.substr(start, i - start)));
        start = i + 1;
    }
}

std::optional<Heading> headingOf(std::string_view cell) {
    static const std::array<std::regex, kRoleNames.size()> patterns = [] {
        const std::string who = "(?:ped|pedestrian|pers|person|agent|occupant)";
        const auto axis = [&](const char* letter) {
            return "(?:" + who + "_)?(?:pos|position|start|coord|location|world)?_?" + letter +
                   "(?:_?(?:pos|position|coord|coordinate|center|centre))?";
        };
        const std::array<std::string, kRoleNames.size()> names{
            "(?:" + who + "|track|object|p)?_?id|" + who + "(?:_?(?:nr|no|number))?",
            "fr|frames?|frame_?(?:id|nr|no|num|number|idx|index)|time_?step",
            "t|time|(?:sim|simulation|model|timestep)_?time|time_?stamp|seconds",
            axis("x"),
            axis("y"),
            axis("z") + "(?:_height)?|elevation|elev|altitude",
            "end_?time",
            "end_?x",
            "end_?y",
            "(?:floor|level|storey|story|deck|etage|geschoss|stockwerk)(?:_?(?:id|name|nr|no|number|idx|"
            "index))?",
            "location",
            "h|height|alt|(?:layer|plane)(?:_?(?:id|name|nr|no|number|idx|index))?"};
        std::array<std::regex, kRoleNames.size()> made;
        for (std::size_t i = 0; i < made.size(); ++i)
            made[i] =
                "_?(?:" + names[i] +
                ")(?:_pid\\d+)?(?:_(?:in_)?(m|cm|mm|ft|in|px|s|sec|seconds|ms|min|[a-z]*met[er]+s?))?_?";
        return made;
    }();
    static const std::regex punctuation("[^a-z0-9]+");
    const std::string name = std::regex_replace(detail::lowerCase(std::string(cell)), punctuation, "_");
    for (std::size_t i = 0; i < patterns.size(); ++i) {
        if (std::smatch match; std::regex_match(name, match, patterns[i]))
            return Heading{static_cast<Role>(i), match[1]};
    }
    return {};
}

Columns columnsIn(std::string_view line, char separator) {
    // A unit that stands apart from its name would pass for a column.
    static const std::regex looseUnit(R"( +([\[(/]))");
    // And so would a label, as in "# columns: frame id x y".
    static const std::regex label(
        R"(^\s*(?:[#%]|//)[#% ]*(?:[A-Za-z][A-Za-z ]{0,30}(?:[:=]\s*| are ))?|^ +)");
    const std::string text = std::regex_replace(
        std::regex_replace(std::string(line), label, "", std::regex_constants::format_first_only), looseUnit,
        "$1");
    Cells cells;
    split(text, separator, cells);
    Columns columns{.count = cells.size(), .separator = separator};
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (!columns.isWhole() && detail::numberIn(cells[i].substr(0, cells[i].find(','))))
            columns.hasNumberAmongNames = true;
        const auto heading = headingOf(cells[i]);
        if (!heading) continue;
        if (columns.of[heading->role] && heading->role <= Y) columns.repeated = heading->role;
        if (heading->role == Z && columns.zIsUp) continue;
        if (heading->role == Z) columns.zIsUp = detail::lowerCase(std::string(cells[i])).starts_with("elev");
        columns.of[heading->role] = i;
        columns.units[heading->role] = heading->unit;
    }
    static const std::regex clock("date[_ ]?time|time(?:stamp)?[_ ]?\\(?utc\\)?|utc", std::regex::icase);
    for (std::size_t i = 0; i < cells.size() && !columns.of[Time] && !columns.of[FrameNumber]; ++i) {
        if (std::regex_match(cells[i].begin(), cells[i].end(), clock)) columns.of[Time] = i;
    }
    return columns;
}

std::map<int, std::string> columnNotesIn(const std::string& line) {
    constexpr std::size_t kFewestColumns = 4;
    static const std::regex number(
        R"([#%/\s,;|]*(?:\b(col(?:umn)?)[._]?\s*|[(\[]|\b)(\d{1,2})(?:(?:st|nd|rd|th) col(?:umn)?)?\s*(?:[\]:=)-][:=]?|\. ))",
        std::regex::icase);
    const std::vector<std::smatch> marks(std::sregex_iterator(line.begin(), line.end(), number), {});
    // A label may come before a whole list, but a number within a sentence is no note.
    if (marks.empty() || (marks.size() < kFewestColumns && marks.front().position() > 0)) return {};
    const std::size_t count = marks.size() < kFewestColumns ? 1 : marks.size();
    std::map<int, std::string> notes;
    for (std::size_t i = 0; i < count; ++i)
        notes[std::stoi(marks[i][2])] =
            trimmed({marks[i][0].second, i + 1 < count ? marks[i + 1][0].first : line.end()});
    const bool namesAny = marks.front()[1].matched || std::ranges::any_of(notes, [](const auto& note) {
                              return headingOf(note.second).has_value();
                          });
    if (!namesAny) notes.clear();
    return notes;
}

}  // namespace throng::imports::table
