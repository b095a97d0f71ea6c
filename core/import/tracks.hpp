#pragma once

#include <cmath>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/geometry/region.hpp"

namespace throng::imports {

inline constexpr std::size_t kMostRows = 50'000'000;

/// Throws InputError past the limit.
void checkRowCount(std::size_t rows);

/// Trajectories as a file has them, in its own units and order.
struct Tracks {
    struct Row {
        double when = 0;  ///< a frame number or a time in seconds
        double x = 0;
        double y = 0;
        std::uint32_t person = 0;
        float z = NAN;
        std::uint32_t level =
            0;  ///< as in `levelNames`, or 0; an ImportedRun makes it the number of a surface
    };

    std::deque<Row> rows;                                      ///< which grows without needing its size twice
    std::map<std::string, std::uint32_t, std::less<>> people;  ///< by their id in the file
    bool byFrame = true;
    bool byFootstep = false;  ///< times are those of events, and have no rate
    std::optional<double> frameRate;
    std::optional<double> metresPerUnit;
    Region floor;
    Eigen::AlignedBox1d heights;  ///< of a column z, which may be of the body or of the storey
    std::size_t rowsWithoutPosition = 0;
    std::vector<std::string> warnings;
    std::optional<double> metresPerUnitOfZ;                        ///< where the file says so
    std::map<std::string, std::uint32_t, std::less<>> levelNames;  ///< numbered from 1
    bool namesAreLevels = true;   ///< or else they only label the storeys that z shows
    bool columnsAssumed = false;  ///< a table had no header

    /// Counts a row without a position, and leaves it out. Throws InputError past a limit.
    void add(std::string_view id, double when, double x, double y, double z = NAN,
             std::string_view level = {});

private:
    std::string lastId_;
    std::uint32_t lastPerson_ = 0;
};

/// Any of the formats in docs/trajectories.md, told by its content. Throws InputError.
Tracks readTracks(const std::filesystem::path& file, const std::string& columns = {});

/// Text with a row for each sample. `columns`, if given, take the place of its header. Throws InputError.
Tracks readTable(const std::filesystem::path& file, const std::string& columns = {});

/// Whether a file begins as Pathfinder's JSON does, with a person's number.
bool isTrackJson(const std::filesystem::path& file);

}  // namespace throng::imports
