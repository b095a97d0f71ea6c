#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <regex>

#include "core/import/column_order.hpp"
#include "core/import/line_reader.hpp"
#include "core/import/tracks.hpp"
#include "core/import/units.hpp"
#include "core/input_error.hpp"
#include "core/phrase.hpp"
#include "core/scenario/names.hpp"

namespace throng::imports {
namespace {

using detail::numberIn;
using Cells = std::vector<std::string_view>;

enum Role : std::uint8_t { Id, FrameNumber, Time, X, Y, Z, EndTime, EndX, EndY };
constexpr std::array kRoleNames{"id", "frame", "time", "x", "y", "z", "end time", "end x", "end y"};
constexpr std::string_view kSeparators = "\t;,| ";  // a space stands for any run of blanks
constexpr std::size_t kLongestHeader = 4000;

std::string_view trimmed(std::string_view text) {
    const auto blank = [](char letter) {
        return letter == ' ' || letter == '\t' || letter == '"' || letter == '\'';
    };
    while (!text.empty() && blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && blank(text.back())) text.remove_suffix(1);
    return text;
}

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

bool meansNoValue(std::string_view cell) {
    const std::string word = detail::lowerCase(std::string(cell));
    return word.empty() || word == "na" || word == "n/a" || word == "#n/a" || word == "null" ||
           word == "none" || word == "-";
}

/// The label of a row that a spreadsheet's user has put under the table.
bool namesASummary(std::string_view cell) {
    constexpr std::array kLabels{"total", "totals",  "grand total", "sum",
                                 "mean",  "average", "summe",       "gesamt"};
    if (cell.ends_with(':')) cell.remove_suffix(1);
    return std::ranges::count(kLabels, detail::lowerCase(std::string(cell))) > 0;
}

struct Heading {
    Role role;
    std::string unit;
};

std::optional<Heading> headingOf(std::string_view cell) {
    static const std::array<std::regex, kRoleNames.size()> patterns = [] {
        const std::array<std::string, kRoleNames.size()> names{
            "(?:ped|pedestrian|pers|person|agent|track|object|p)?_?id|ped|pedestrian|person|agent",
            "fr|frames?|frame_?(?:id|nr|no|number|index)|time_?step",
            "t|time|sim_?time|time_?stamp|seconds",
            "(?:pos|position|start)?_?x(?:_?(?:pos|position|coord|coordinate))?",
            "(?:pos|position|start)?_?y(?:_?(?:pos|position|coord|coordinate))?",
            "(?:pos|position)?_?z|elevation",
            "end_?time",
            "end_?x",
            "end_?y"};
        std::array<std::regex, kRoleNames.size()> made;
        for (std::size_t i = 0; i < made.size(); ++i)
            made[i] = "_?(?:" + names[i] +
                      ")(?:_pid\\d+)?(?:_(?:in_)?(m|cm|mm|ft|in|px|s|sec|ms|min|[a-z]*met[er]+s?))?_?";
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

struct Columns {
    std::array<std::optional<std::size_t>, kRoleNames.size()> of;
    std::array<std::string, kRoleNames.size()> units;
    std::size_t count = 0;  ///< 0 where a header does not tell
    char separator = ' ';
    std::optional<Role> repeated;
};

std::optional<Columns> columnsIn(std::string_view line, char separator) {
    // A unit that stands apart from its name would pass for a column.
    static const std::regex looseUnit(R"( +([\[(/]))");
    // And so would a label, as in "# columns: frame id x y".
    static const std::regex label(R"(^\s*[#%][#% ]*(?:[A-Za-z][A-Za-z ]{0,30}[:=]\s*)?|^ +)");
    const std::string text = std::regex_replace(
        std::regex_replace(std::string(line), label, "", std::regex_constants::format_first_only), looseUnit,
        "$1");
    Cells cells;
    split(text, separator, cells);
    Columns columns{.count = cells.size(), .separator = separator};
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const auto heading = headingOf(cells[i]);
        if (!heading) continue;
        if (columns.of[heading->role] && heading->role <= Y) columns.repeated = heading->role;
        columns.of[heading->role] = i;
        columns.units[heading->role] = heading->unit;
    }
    const bool whole =
        columns.of[Id] && columns.of[X] && columns.of[Y] && (columns.of[FrameNumber] || columns.of[Time]);
    return whole ? std::optional(columns) : std::nullopt;
}

class TableReader {
public:
    explicit TableReader(const std::string& given) : given_(!given.empty()) {
        if (!given_) return;
        for (const char separator : kSeparators) {
            const auto columns = columnsIn(given, separator);
            if (!columns || columns->repeated) continue;
            columns_ = *columns;
            header_ = commented_ = true;
            return;
        }
        throw detail::errorAt(Setting::TrackColumns,
                              "must name id, frame or time, x and y once each, such as frame,id,x,y; any "
                              "other word skips a column");
    }

    void take(std::string_view line, std::size_t number) {
        line_ = number;
        const std::string_view text = line.substr(std::min(line.size(), line.find_first_not_of(" \t\"'")));
        if (text.find_first_not_of(" \t;,|\"") == std::string_view::npos) return;
        const bool comment = text.starts_with('#') || text.starts_with('%');
        if (!started_) {
            readPreamble(line, comment);
        } else if (!comment && line != headerLine_) {
            readRow(line);
        }
    }

    Tracks finish() {
        if (!started_) {
            throw InputError(
                "",
                header_
                    ? "holds no rows below its header"
                    : "holds no trajectories: expected a table with the columns id, frame or time, x and y");
        }
        for (const auto& [person, end] : lastSteps_) tracks_.add(person, end.when, end.x, end.y);
        if (!header_ && seemsToBeginWithFrames(tracks_))
            throw detail::errorAt(Setting::TrackColumns,
                                  "the table has no header, and seems to begin with the frame and not the "
                                  "id; name its columns, as in frame,id,x,y, here or in a first line");
        return std::move(tracks_);
    }

private:
    [[noreturn]] void refuse(const std::string& why) const {
        throw InputError(std::format("line {}", line_), why);
    }

    /// The separator that makes a row of numbers of this line, if one does.
    std::optional<char> separatorOfData(std::string_view line) {
        for (const char separator : kSeparators) {
            split(line, separator, cells_);
            const auto numbers = std::ranges::count_if(
                cells_, [](std::string_view cell) { return numberIn(cell).has_value(); });
            if (cells_.size() >= 4 && numbers >= 3 && (separator != ' ' || 2 * numbers > std::ssize(cells_)))
                return separator;
        }
        return {};
    }

    void readPreamble(std::string_view line, bool comment) {
        constexpr std::size_t kLongestPreamble = 1000;
        if (++preamble_ > kLongestPreamble || line.size() > kLongestHeader)
            refuse(
                "no row of trajectories has come so far: expected a table with the columns id, frame or "
                "time, x and y");
        if (!comment && header_ && !commented_) {
            readBelowHeader(line);
        } else if (const auto separator = comment ? std::nullopt : separatorOfData(line)) {
            beginWithout(*separator, line);
        } else if (given_ || (!readHeader(line, comment) && !readColumnNote(line))) {
            readSettings(line);
            if (!comment) title_ = line;
        }
    }

    bool readHeader(std::string_view line, bool comment) {
        for (const char separator : kSeparators) {
            const auto columns = columnsIn(line, separator);
            if (!columns) continue;
            if (columns->repeated)
                refuse(std::format("two columns could be {}; rename one", kRoleNames[*columns->repeated]));
            columns_ = *columns;
            header_ = true;
            commented_ = comment;
            headerLine_ = line;
            return true;
        }
        return false;
    }

    /// Such as "# column 2: id". Once they name all that is needed, they are the header.
    bool readColumnNote(std::string_view line) {
        static const std::regex note(R"(^[#%\s]*col(?:umn)?\.?\s*(\d{1,2})\s*[:=)-]\s*(.*?)\s*$)",
                                     std::regex::icase);
        std::match_results<std::string_view::const_iterator> match;
        if (!std::regex_match(line.begin(), line.end(), match, note)) return false;
        notes_[std::stoi(match[1])] = match[2];
        std::string names;
        for (int column = std::min(1, notes_.begin()->first); column <= notes_.rbegin()->first; ++column)
            names += (notes_.contains(column) ? notes_[column] : "?") + '|';
        names.pop_back();
        if (!readHeader(names, true)) readSettings(line);
        return true;
    }

    void readSettings(std::string_view line) {
        static const std::regex rate(
            R"((?:frame[ _]?rate|fps)\W{0,6}(?:fps\W{0,6})?(\d+(?:[.,]\d+)?)|(\d+(?:[.,]\d+)?) ?fps)");
        static const std::regex unit(
            R"((?:\bx ?/ ?|\bunits?\W{1,4}|\bin )(m|cm|mm|[a-z]*met[er]+s?)\b(?!/))");
        const std::string text = detail::lowerCase(std::string(line));
        std::smatch match;
        if (!tracks_.metresPerUnit && std::regex_search(text, match, unit))
            tracks_.metresPerUnit = metresIn(match[1]);
        if (std::regex_search(text, match, rate) && (!tracks_.frameRate || match[1].matched))
            tracks_.frameRate = numberIn(match[match[1].matched ? 1 : 2].str());
    }

    /// Pathfinder has a row of units there.
    void readBelowHeader(std::string_view line) {
        split(line, columns_.separator, cells_);
        const auto bare = [&](Role role) {
            return detail::lowerCase(std::regex_replace(std::string(cell(role)), std::regex("\\W"), ""));
        };
        const auto isNumber = [](std::string_view text) { return numberIn(text).has_value(); };
        if (std::ranges::none_of(cells_, isNumber)) {
            for (const Role role : {X, Y, Time}) {
                if (!bare(role).empty()) columns_.units[role] = bare(role);
            }
        } else {
            begin(line);
        }
    }

    /// The first row, where the header is a comment or missing.
    void beginWithout(char separator, std::string_view line) {
        if (given_ && columns_.count > cells_.size())
            throw detail::errorAt(Setting::TrackColumns,
                                  std::format("names {} columns, but line {} has {} values", columns_.count,
                                              line_, cells_.size()));
        if (!header_ && !notes_.empty())
            refuse("the notes on the columns above must name id, frame or time, x and y");
        if (columns_.count > cells_.size() &&
            std::ranges::count(columns_.of, std::optional<std::size_t>(0)) == 0)
            refuse(
                std::format("has {} values, where the comment \"{}\" has {} words; leave in it only the "
                            "names of the columns",
                            cells_.size(), headerLine_, columns_.count));
        if (!header_) {
            const std::size_t count = cells_.size();
            split(title_, separator, cells_);
            if (cells_.size() == count && std::ranges::count_if(cells_, [](std::string_view name) {
                                              return headingOf(name).has_value();
                                          }) > 0)
                refuse(std::format(
                    "the header above, \"{}\", must name the columns id, frame or time, x and y", title_));
            columns_.of = {0, 1, std::nullopt, 2, 3};
            tracks_.warnings.emplace_back(
                "the table has no header, so its columns are taken as id, frame, x and y");
        }
        columns_.separator = separator;
        columns_.count = 0;
        begin(line);
    }

    void begin(std::string_view line) {
        started_ = true;
        tracks_.byFrame = columns_.of[FrameNumber] && (tracks_.frameRate || !columns_.of[Time]);
        const std::string header = detail::lowerCase(headerLine_);
        tracks_.byFootstep =
            header.find("simtime") != std::string::npos && header.find("startx") != std::string::npos;
        const bool crowdIt =
            header.find("pedid") != std::string::npos && header.find("posx") != std::string::npos;
        if (tracks_.byFootstep || crowdIt) tracks_.metresPerUnit = 1;
        const auto& units = columns_.units;
        if (!units[Y].empty() && metresIn(units[X]) != metresIn(units[Y]))
            refuse("x and y have different units");
        if (!units[X].empty()) tracks_.metresPerUnit = metresIn(units[X]);
        if (units[X] == "px") refuse("the positions are pixels; convert them to metres first");
        if (units[Time] == "ms" || units[Time] == "min") secondsPerUnit_ = units[Time] == "ms" ? 0.001 : 60;
        readRow(line);
    }

    [[nodiscard]] std::string_view cell(Role role) const {
        const std::size_t column = columns_.of[role].value_or(cells_.size());
        return column < cells_.size() ? cells_[column] : std::string_view();
    }

    /// Not a number where there is no value.
    double value(Role role) {
        const std::string_view text = cell(role);
        const auto number = numberIn(text);
        if (number ? std::isinf(*number) : !meansNoValue(text))
            refuse(std::format("{} is \"{}\", which is no number", kRoleNames[role], text.substr(0, 40)));
        if (const std::size_t mark = text.find_first_of(".,"); mark != std::string_view::npos) {
            marks_[text[mark] == ',' ? 1 : 0] = true;
            mayGroupThousands_ = mayGroupThousands_ || text.size() - mark == 4;
            if (marks_[0] && marks_[1] && mayGroupThousands_)
                refuse(
                    std::format("{} is \"{}\", but numbers have both points and commas; leave out marks "
                                "between thousands",
                                kRoleNames[role], text));
        }
        return number.value_or(std::nan(""));
    }

    /// "7", "007" and "7.0" are one person.
    [[nodiscard]] std::string_view id() const {
        std::string_view text = cell(Id);
        if (text.empty()) refuse("the id is missing");
        if (!numberIn(text)) {
            if (namesASummary(text))
                refuse(std::format("\"{}\" looks like a summary and not a person; delete that row", text));
            return text;
        }
        if (text.ends_with(".0") || text.ends_with(",0") || text.ends_with(".00"))
            text = text.substr(0, text.find_last_of(".,"));
        const std::size_t first = text.find_first_not_of("+0");
        return first == std::string_view::npos ? "0" : text.substr(first);
    }

    void readRow(std::string_view line) {
        split(line, columns_.separator, cells_);
        const Role when = tracks_.byFrame ? FrameNumber : Time;
        if (columns_.count == 0) columns_.count = cells_.size();
        const bool extra = std::any_of(
            cells_.begin() + std::min(std::ssize(cells_), static_cast<std::ptrdiff_t>(columns_.count)),
            cells_.end(), [](std::string_view rest) { return !rest.empty(); });
        const bool shifted = columns_.separator == ' ' && cells_.size() < columns_.count;
        if (extra || shifted ||
            cells_.size() <= std::max({columns_.of[Id], columns_.of[when], columns_.of[X], columns_.of[Y]}))
            refuse(
                std::format("has {} values, where the table has {} columns", cells_.size(), columns_.count));
        const double moment = value(when) * (tracks_.byFrame ? 1 : secondsPerUnit_);
        if (!std::isfinite(moment)) refuse(std::format("the {} is missing", kRoleNames[when]));
        if (tracks_.byFrame && moment != std::round(moment))
            refuse(std::format("the frame is {}, and not a whole number; name a column of seconds \"time\"",
                               cell(when)));
        tracks_.add(id(), moment, value(X), value(Y));
        if (const auto z = numberIn(cell(Z)); z && std::isfinite(*z))
            tracks_.heights.extend(Eigen::Matrix<double, 1, 1>(*z));
        // Each footstep ends where the next starts, but for the last.
        if (tracks_.byFootstep && value(EndTime) > moment) {
            Tracks::Row& last = lastSteps_[std::string(id())];
            if (value(EndTime) > last.when) last = {value(EndTime), value(EndX), value(EndY)};
        }
    }

    Tracks tracks_;
    Columns columns_;
    Cells cells_;
    std::map<int, std::string> notes_;  ///< by column
    std::map<std::string, Tracks::Row> lastSteps_;
    std::string headerLine_;
    std::string title_;  ///< the last line before the rows that was neither comment nor header
    bool given_;         ///< the caller has named the columns
    bool header_ = false;
    bool commented_ = false;  ///< the header is a comment, whose separator says nothing of the rows'
    bool started_ = false;
    std::size_t preamble_ = 0;
    std::size_t line_ = 0;
    double secondsPerUnit_ = 1;
    std::array<bool, 2> marks_{};  ///< whether a number had a point, and a comma
    bool mayGroupThousands_ = false;
};

}  // namespace

Tracks readTable(const std::filesystem::path& file, const std::string& columns) {
    TableReader reader(columns);
    // Counting is quick, and spares the memory of rows that would be refused. A row takes 6 bytes or more,
    // and even packed a two-hundredth of one.
    if (file_size(file) > (isGzipped(file) ? kMostRows / 200 : 6 * kMostRows)) {
        std::size_t rows = 0;
        forEachLine(file, [&](std::string_view line, std::size_t /*number*/) {
            checkRowCount(rows += line.empty() ? 0 : 1);
        });
    }
    forEachLine(file, [&](std::string_view line, std::size_t number) { reader.take(line, number); });
    return reader.finish();
}

}  // namespace throng::imports
