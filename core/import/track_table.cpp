#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <regex>
#include <set>

#include "core/import/clock_times.hpp"
#include "core/import/column_order.hpp"
#include "core/import/line_reader.hpp"
#include "core/import/table_header.hpp"
#include "core/import/tracks.hpp"
#include "core/import/units.hpp"
#include "core/input_error.hpp"
#include "core/phrase.hpp"
#include "core/scenario/names.hpp"

namespace throng::imports {
namespace table {
namespace {

using detail::numberIn;
constexpr std::size_t kLongestHeader = 4000;

bool meansNoValue(std::string_view cell) {
    const std::string word = detail::lowerCase(std::string(cell));
    return word.empty() || word == "na" || word == "n/a" || word == "#n/a" || word == "null" ||
           word == "none" || word == "-" || word == "?";
}

/// The label of a row that a spreadsheet's user has put under the table.
bool namesASummary(std::string_view cell) {
    constexpr std::array kLabels{"total", "totals",  "grand total", "sum",
                                 "mean",  "average", "summe",       "gesamt"};
    if (cell.ends_with(':')) cell.remove_suffix(1);
    return std::ranges::count(kLabels, detail::lowerCase(std::string(cell))) > 0;
}

/// Such as "12", "2024-05-02" or "v2:", which name no column.
bool isNumbering(std::string_view cell) {
    const std::size_t digit = cell.find_first_of("0123456789");
    return numberIn(cell) || digit == 0 || (digit != std::string_view::npos && cell.ends_with(':'));
}

class TableReader {
public:
    explicit TableReader(const std::string& given) : given_(!given.empty()) {
        if (!given_) return;
        for (const char separator : kSeparators) {
            const Columns columns = columnsIn(given, separator);
            if (!columns.isWhole() || columns.repeated) continue;
            columns_ = columns;
            namedCount_ = columns.count;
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
        const bool comment = text.starts_with('#') || text.starts_with('%') || text.starts_with("//");
        if (!started_) {
            readPreamble(line, comment);
        } else if (comment) {
            commentedRows_ += looksLikeARow(text.substr(1)) ? 1 : 0;
        } else if (line != headerLine_) {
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
        clock_.startAtEarliest(tracks_);
        if (commentedRows_ > 0)
            tracks_.warnings.push_back(
                detail::countOf(commentedRows_, "row begins with # or %, and is left out as a comment",
                                "rows begin with # or %, and are left out as comments"));
        if (mayHaveStoreys_)
            tracks_.warnings.push_back(
                std::format("column {} is not read, but its values differ as those of storeys would, and all "
                            "tracks are laid on "
                            "one floor; if it tells the storey, name it z or level",
                            columns_.of[MaybeStorey].value_or(0) + 1));
        if (!header_ || (given_ && columns_.count > namedCount_))
            checkThatYVaries(tracks_, afterY_, !header_);
        if (!header_) checkThatIdComesFirst(tracks_);
        if (!columns_.zIsUp && header_) checkThatZIsUp(tracks_);
        return std::move(tracks_);
    }

private:
    [[noreturn]] void refuse(const std::string& why) const {
        throw InputError(std::format("line {}", line_), why);
    }

    [[noreturn]] void refuseHeader(const std::string& why) const {
        throw detail::errorAt(std::format("line {}", line_),
                              why + ", or name the columns with " + detail::mention(Setting::TrackColumns));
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

    /// Whether a line that is no row has a row's cells, with a frame or time.
    bool looksLikeARow(std::string_view line) {
        split(line, columns_.separator, cells_);
        return cells_.size() == columns_.count && numberIn(cell(tracks_.byFrame ? FrameNumber : Time)) &&
               (numberIn(cell(X)) || meansNoValue(cell(X))) && (numberIn(cell(Y)) || meansNoValue(cell(Y)));
    }

    void readPreamble(std::string_view line, bool comment) {
        constexpr std::size_t kLongestPreamble = 1000;
        if (preamble_ == 0 && line.starts_with("<?xml"))
            refuse("this is XML, and a table is needed; SUMO's xml2csv makes one of its files");
        if (preamble_ == 0 && (line.starts_with(R"({"scene")") || line.starts_with(R"({"track")")))
            refuse(
                "this is TrajNet++'s JSON, and a table is needed; write its f, p, x and y as frame, id, x "
                "and y");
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
            above_.push_back({std::string(line), line_, comment});
        }
    }

    bool readHeader(std::string_view line, bool comment) {
        for (const char separator : kSeparators) {
            const Columns columns = columnsIn(line, separator);
            if (!columns.isWhole() || (comment && columns.hasNumberAmongNames)) continue;
            if (columns.repeated)
                refuseHeader(
                    std::format("two columns could be {}; rename one", kRoleNames[*columns.repeated]));
            columns_ = columns;
            above_.clear();
            header_ = true;
            commented_ = comment;
            headerLine_ = line;
            return true;
        }
        return false;
    }

    /// Once such notes name all that is needed, they are the header.
    bool readColumnNote(std::string_view line) {
        const std::map<int, std::string> notes = columnNotesIn(std::string(line));
        if (notes.empty()) return false;
        for (const auto& [column, name] : notes) notes_[column] = name;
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
            for (const Role role : {X, Y, Z, Time}) {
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
            refuseHeader("the notes on the columns above must name id, frame or time, x and y");
        if (columns_.count > cells_.size() &&
            std::ranges::count(columns_.of, std::optional<std::size_t>(0)) == 0)
            refuse(
                std::format("has {} values, where the comment \"{}\" has {} words; leave in it only the "
                            "names of the columns",
                            cells_.size(), headerLine_, columns_.count));
        if (!header_) checkGlossary();
        if (!header_) assumeColumns(separator);
        columns_.separator = separator;
        splitRow(line);
        columns_.count = cells_.size();
        begin(line);
    }

    /// Such as "# Y: north" above "# X: east", or "# 3 Y position north", which may or may not be the order
    /// of the columns.
    void checkGlossary() const {
        static const std::regex entry(R"(^[#%/\s]+([^:=]{1,20})[:=])");
        static const std::regex numbered(R"(^[#%/\s]+\(?\d{1,2}\W+(\w+))");
        std::vector<Role> roles;
        for (const Line& above : above_) {
            std::smatch match;
            const bool isEntry =
                std::regex_search(above.text, match, numbered) || std::regex_search(above.text, match, entry);
            const auto heading = isEntry ? headingOf(match[1].str()) : std::nullopt;
            if (heading && heading->role <= Y) roles.push_back(heading->role);
        }
        if (std::ranges::count(roles, FrameNumber) > 0) std::erase(roles, Time);
        if (std::set(roles.begin(), roles.end()).size() == 4 &&
            (!std::ranges::is_sorted(roles) || roles[1] == Time))
            refuseHeader(
                "the comments above list the columns in another order than id, frame, x, y; add a header");
    }

    /// Those of the archive, unless the first row or a line above it speaks against that.
    void assumeColumns(char separator) {
        constexpr std::size_t kCellsOfADroneRow = 10;
        Cells names;
        for (const Line& above : above_) {
            const Columns named = columnsIn(above.text, separator);
            split(above.text, separator, names);
            const auto known =
                std::ranges::count_if(named.of, [](const auto& column) { return column.has_value(); });
            const bool differs = named.of[Id].value_or(0) != 0 || named.of[FrameNumber].value_or(1) != 1 ||
                                 named.of[Time] || named.of[X].value_or(2) != 2 ||
                                 named.of[Y].value_or(3) != 3;
            if (named.count == cells_.size() && std::ranges::none_of(names, isNumbering) &&
                (above.isComment ? known > 0 && differs : known > 0 || separator != ' '))
                throw detail::errorAt(
                    Setting::TrackColumns,
                    std::format("the header on line {}, \"{}\", must name the columns id, frame or "
                                "time, x and y",
                                above.number, above.text));
        }
        if (cells_.size() == kCellsOfADroneRow && !numberIn(cells_.back()))
            refuse(
                "the rows seem to be boxes in pixels, as in the Stanford Drone Dataset; make a table of "
                "their "
                "middles in metres");
        if (const auto first = numberIn(cells_.front());
            first ? *first != std::round(*first) : ClockTimes().secondsAt(cells_.front()).has_value())
            throw detail::errorAt(
                Setting::TrackColumns,
                std::format("the table has no header, and begins with {}, which is no id; name "
                            "its columns, as in time,id,x,y",
                            cells_.front()));
        columns_.of = {0, 1, std::nullopt, 2, 3, 4};
        tracks_.columnsAssumed = true;
        tracks_.warnings.push_back(
            std::format("the table has no header, so its columns are taken as id, frame, {}",
                        cells_.size() > 4 ? "x, y and z" : "x and y"));
    }

    void begin(std::string_view line) {
        started_ = true;
        splitRow(line);
        const bool hasTimes = numberIn(cell(Time)) || ClockTimes::isFinerThanSeconds(cell(Time));
        tracks_.byFrame = columns_.of[FrameNumber] && (tracks_.frameRate || !hasTimes);
        if (tracks_.byFrame && !tracks_.frameRate && !cell(Time).empty())
            tracks_.warnings.push_back(
                std::format("the frames tell the time, and not the column of times such as \"{}\"",
                            cell(Time).substr(0, 40)));
        tracks_.namesAreLevels = columns_.of[LevelName].has_value();
        settleUnits();
        // Rows without a position may have come before the first that could be told for one.
        const std::size_t number = line_;
        for (const Line& above : above_) {
            line_ = above.number;
            if (!looksLikeARow(std::string_view(above.text).substr(above.isComment ? 1 : 0))) continue;
            if (above.isComment) {
                ++commentedRows_;
            } else {
                readRow(above.text);
            }
        }
        line_ = number;
        readRow(line);
    }

    void settleUnits() {
        const std::string header = detail::lowerCase(headerLine_);
        tracks_.byFootstep =
            header.find("simtime") != std::string::npos && header.find("startx") != std::string::npos;
        const bool crowdIt =
            header.find("pedid") != std::string::npos && header.find("posx") != std::string::npos;
        const bool sumo = header.find("timestep_time") != std::string::npos;
        if (tracks_.byFootstep || crowdIt || sumo) tracks_.metresPerUnit = 1;
        const auto& units = columns_.units;
        if (!units[Y].empty() && metresIn(units[X]) != metresIn(units[Y]))
            refuse("x and y have different units");
        if (!units[X].empty()) tracks_.metresPerUnit = metresIn(units[X]);
        if (units[X] == "px") refuse("the positions are pixels; convert them to metres first");
        if (units[Time] == "ms" || units[Time] == "min") secondsPerUnit_ = units[Time] == "ms" ? 0.001 : 60;
        if (!tracks_.byFrame && secondsPerUnit_ == 1 && !units[Time].empty() && !units[Time].starts_with('s'))
            refuse(std::format("the time is in \"{}\", and must be in s, ms or min", units[Time]));
        tracks_.metresPerUnitOfZ =
            units[Z].empty() && columns_.zIsUp ? tracks_.metresPerUnit : metresIn(units[Z]);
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

    double seconds() {
        const std::string_view text = cell(Time);
        if (!clock_.isUsed() && (anySeconds_ || text.find(':') == std::string_view::npos)) {
            anySeconds_ = true;
            return value(Time) * secondsPerUnit_;
        }
        const std::size_t column = columns_.of[Time].value_or(0);
        const bool followsDate = column > 0 && isDate(cells_[column - 1]) && !isDate(text.substr(0, 10));
        const std::optional<double> seconds =
            followsDate ? clock_.secondsAt(std::format("{} {}", cells_[column - 1], text))
                        : clock_.secondsAt(text);
        if (!seconds)
            refuse(
                std::format("the time is \"{}\"; write all times as seconds, as 10:15:00.04, or as "
                            "2024-05-01 10:15:00.04",
                            text.substr(0, 40)));
        return *seconds;
    }

    /// "7", "007", "7.0" and "7.0e+00" are one person.
    std::string_view id() {
        std::string_view text = cell(Id);
        if (text.empty()) refuse("the id is missing");
        const auto number = numberIn(text);
        if (!number) {
            if (namesASummary(text))
                refuse(std::format("\"{}\" looks like a summary and not a person; delete that row", text));
            return text;
        }
        if (text.find_first_of(".,") != std::string_view::npos && *number == std::round(*number) &&
            std::abs(*number) < 1e15)
            text = wholeId_ = std::format("{:.0f}", *number);
        const std::size_t first = text.find_first_not_of("+0");
        return first == std::string_view::npos ? "0" : text.substr(first);
    }

    /// Pathfinder's location is a room, which may have its floor in front.
    [[nodiscard]] std::string_view levelName() const {
        const std::string_view own = cell(LevelName);
        if (columns_.of[LevelName]) return meansNoValue(own) ? std::string_view() : own;
        const std::size_t arrow = cell(Location).find("->");
        return cell(Location).substr(0, arrow == std::string_view::npos ? 0 : arrow);
    }

    /// A height may be the body's, and a layer anything, so neither makes levels.
    void watchForStoreys() {
        const std::string_view text = cell(MaybeStorey);
        if (text.empty() || given_ || columns_.of[Z] || columns_.of[LevelName]) return;
        if (firstStorey_.empty()) firstStorey_ = text;
        const double apart = std::abs(numberIn(text).value_or(0) - numberIn(firstStorey_).value_or(1));
        mayHaveStoreys_ = mayHaveStoreys_ || (text != firstStorey_ && apart >= 1);
    }

    /// Where blanks separate, a date and its time are one cell.
    void splitRow(std::string_view line) {
        split(line, columns_.separator, cells_);
        const std::size_t time = columns_.of[Time].value_or(cells_.size());
        if (columns_.separator != ' ' || time + 1 >= cells_.size() || !isDate(cells_[time]) ||
            cells_[time + 1].find(':') == std::string_view::npos)
            return;
        cells_[time] = {cells_[time].begin(), cells_[time + 1].end()};
        cells_.erase(cells_.begin() + static_cast<std::ptrdiff_t>(time) + 1);
    }

    void readRow(std::string_view line) {
        splitRow(line);
        const Role when = tracks_.byFrame ? FrameNumber : Time;
        const bool extra = std::any_of(
            cells_.begin() + std::min(std::ssize(cells_), static_cast<std::ptrdiff_t>(columns_.count)),
            cells_.end(), [](std::string_view rest) { return !rest.empty(); });
        const bool shifted = columns_.separator == ' ' && cells_.size() < columns_.count;
        if (extra || shifted ||
            cells_.size() <= std::max({columns_.of[Id], columns_.of[when], columns_.of[X], columns_.of[Y]}))
            refuse(
                std::format("has {} values, where the table has {} columns", cells_.size(), columns_.count));
        if (cell(Id).empty() && cell(X).empty() && cell(Y).empty()) {  // as SUMO's for a time without people
            ++tracks_.rowsWithoutPosition;
            return;
        }
        const double moment = tracks_.byFrame ? value(FrameNumber) : seconds();
        if (!std::isfinite(moment)) refuse(std::format("the {} is missing", kRoleNames[when]));
        if (tracks_.byFrame && moment != std::round(moment))
            refuse(std::format("the frame is {}, and not a whole number; name a column of seconds \"time\"",
                               cell(when)));
        tracks_.add(id(), moment, value(X), value(Y), numberIn(cell(Z)).value_or(NAN), levelName());
        watchForStoreys();
        if (const std::size_t next = columns_.of[Y].value_or(0) + 1; given_ || !header_)
            afterY_.extend(
                Eigen::Matrix<double, 1, 1>(next < cells_.size() ? numberIn(cells_[next]).value_or(0) : 0));
        // Each footstep ends where the next starts, but for the last.
        if (tracks_.byFootstep && value(EndTime) > moment) {
            Tracks::Row& last = lastSteps_[std::string(id())];
            if (value(EndTime) > last.when) last = {value(EndTime), value(EndX), value(EndY)};
        }
    }

    struct Line {
        std::string text;
        std::size_t number = 0;
        bool isComment = false;
    };

    Tracks tracks_;
    ClockTimes clock_;
    bool anySeconds_ = false;  ///< a time was a plain number
    Columns columns_;
    Cells cells_;
    std::map<int, std::string> notes_;  ///< by column
    std::map<std::string, Tracks::Row> lastSteps_;
    std::string headerLine_;
    std::vector<Line> above_;  ///< between any header and the rows
    std::string wholeId_;
    std::string firstStorey_;
    bool mayHaveStoreys_ = false;
    Eigen::AlignedBox1d afterY_;  ///< the values of the column that follows y
    std::size_t namedCount_ = 0;  ///< of the columns that the caller has given
    std::size_t commentedRows_ = 0;
    bool given_;  ///< the caller has named the columns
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
}  // namespace table

Tracks readTable(const std::filesystem::path& file, const std::string& columns) {
    table::TableReader reader(columns);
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
