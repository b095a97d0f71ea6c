#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The cells of a table of tracks, and what its header calls them.

namespace throng::imports::table {

using Cells = std::vector<std::string_view>;

enum Role : std::uint8_t {
    Id,
    FrameNumber,
    Time,
    X,
    Y,
    Z,
    EndTime,
    EndX,
    EndY,
    LevelName,
    Location,
    MaybeStorey
};
inline constexpr std::array kRoleNames{"id",       "frame", "time",  "x",     "y",        "z",
                                       "end time", "end x", "end y", "level", "location", "height or layer"};
inline constexpr std::string_view kSeparators = "\t;,| ";  // a space stands for any run of blanks

/// Without the blanks and quotes round each cell.
void split(std::string_view line, char separator, Cells& cells);

struct Heading {
    Role role;
    std::string unit;
};

std::optional<Heading> headingOf(std::string_view cell);

struct Columns {
    std::array<std::optional<std::size_t>, kRoleNames.size()> of;
    std::array<std::string, kRoleNames.size()> units;
    std::size_t count = 0;  ///< 0 where a header does not tell
    char separator = ' ';
    std::optional<Role> repeated;
    bool hasNumberAmongNames = false;  ///< as a sentence has, and no header
    bool zIsUp = false;                ///< its name says so

    /// Whether it has all that a track needs.
    [[nodiscard]] bool isWhole() const { return of[Id] && of[X] && of[Y] && (of[FrameNumber] || of[Time]); }
};

/// Those that a header or a comment names.
Columns columnsIn(std::string_view line, char separator);

/// The names that a line gives to columns by their numbers, as "# column 2: id" or "# 0=frame 1=id 2=x 3=y".
std::map<int, std::string> columnNotesIn(const std::string& line);

}  // namespace throng::imports::table
