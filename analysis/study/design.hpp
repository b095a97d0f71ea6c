#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/fields/fields.hpp"
#include "core/scenario/scenario.hpp"
#include "core/set_up.hpp"
#include "core/simulation/world.hpp"

namespace throng::study {

inline constexpr int kMostRuns = 10'000;
inline constexpr std::size_t kMostLayouts = 1000;

/// Where a sweep has put the exit or door that it changes.
struct ExitPlace {
    Segment line;
    std::optional<Segment> wall;  ///< the stretch that this place stands for on a map
};

struct Layout {
    std::string name;
    Scenario scenario;
    std::optional<ExitPlace> exit;
    std::optional<double> value;  ///< on the design's axis
    std::string series;           ///< what else sets it apart

    // Found by `prepare`.
    std::string key;        ///< names its pieces; it changes with anything that changes their results
    double sameStarts = 1;  ///< the share of its people who start as in the first layout, on the first seed
    std::vector<Problem> warnings;
    std::optional<std::size_t> sameAs;  ///< the first layout with the same openings, if that is another
    std::string smokeDigest;            ///< as by smokeDigestOf; it is not stored
};

struct Settings {
    int runs = 20;
    std::optional<double> until;
    FieldOptions fields;  ///< only the cell and origin count
    bool histories = false;
};

/// What to run. The first layout is the reference.
struct Design {
    std::string title;
    std::vector<Layout> layouts;
    Settings settings;
    std::uint64_t firstSeed = 1;
    std::string version;

    // Of a sweep.
    bool confirms = false;  ///< tries the winner again on fresh seeds
    std::string exitName;   ///< of the exit or door that is moved or widened
    std::string axis;       ///< what the layouts' values are; empty if they have none
    std::vector<std::string> notes;
    std::vector<std::size_t> finalists;  ///< known once the first seeds are run; the winner comes first
    std::string stairName;               ///< of the stairwell that is widened

    [[nodiscard]] bool hasLevels() const;

    /// Those that are run on the first seeds, or on the fresh ones.
    [[nodiscard]] std::vector<std::size_t> layoutsToRun(bool fresh) const;

    /// The seeds after these are the fresh ones.
    [[nodiscard]] std::uint64_t seedOf(int run, bool fresh = false) const {
        return firstSeed + run + (fresh ? settings.runs : 0);
    }
};

/// On the first scenario's seed and those after it.
Design comparisonOf(const std::vector<Scenario>& scenarios, const Settings& settings);

/// Throws InputError if a design of so many layouts is past a limit.
void checkSize(std::size_t layouts, const Settings& settings);

/// Throws InputError if the cells are out of range, or too many. Needs valid scenarios.
void checkCells(const Design& design);

/// Checks all that can be checked before a run, completes the layouts, and returns their worlds. Throws
/// InputError and SetUpStopped.
std::vector<World> prepare(Design& design, const SetUpOptions& options = {});

/// The names of a scenario's levels and stairs, by which layouts are matched. Without levels, one empty name.
std::vector<std::string> floorNamesOf(const Scenario& scenario);

/// Those of the layouts' levels that are no mere landings, from the bottom up.
std::vector<std::string> storeyNamesOf(const Design& design);

/// For a file: the number of one among `count`, from 1, and its name in plain letters.
std::string numberedName(std::size_t index, std::size_t count, const std::string& name);

/// Such as "02-wide-door".
std::string folderOf(const Design& design, std::size_t layout);

}  // namespace throng::study
