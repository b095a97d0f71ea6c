#pragma once

#include <functional>

#include "analysis/fields/cell_sums.hpp"
#include "analysis/study/design.hpp"
#include "analysis/study/last_out.hpp"
#include "core/history/record.hpp"

namespace throng::study {

struct Site;

/// Whether its runs count the sheltered and the trapped.
inline bool countsThoseInside(const Scenario& scenario) {
    return !scenario.levels.empty() || !scenario.refuges.empty();
}

struct RunResult {
    std::uint64_t seed = 0;
    Status status = Status::Complete;
    std::size_t people = 0;
    std::size_t evacuated = 0;
    std::optional<double> time;  ///< if all got out, or into a refuge

    // With levels or refuges.
    std::size_t sheltered = 0;
    std::vector<StuckPlace> trapped;
    std::vector<std::optional<double>> cleared;  ///< by level: when the last of its own people left it

    // A piece of an earlier release has none of these.
    std::vector<double> figures;        ///< of its places, as by figuresOf
    std::vector<std::string> warnings;  ///< as Outcome::warnings
    std::optional<LastOut> lastOut;     ///< if it has a time
    double leastDelay = 0;              ///< of all people, from the start of the run
    std::optional<Dose> worstDose;      ///< the greatest known of each, or else NaN; none without smoke
    std::size_t overDose = 0;           ///< people with either past the scenario's tenable dose
};

/// All that a study keeps of one layout on one seed. Pieces do not depend on each other.
struct Piece {
    struct Cell {
        Grid::Cell cell;
        detail::CellSums sums;
        std::int64_t stayers = 0;  ///< people who never left, and were here in the last frame
        std::uint32_t surface = 0;
    };

    RunResult result;
    double frameInterval = 0;
    std::vector<std::uint32_t> inside;  ///< in each frame
    std::vector<Cell> cells;            ///< those with samples
};

/// Nothing once `stopped` says so. It writes a `history` unless that is empty. Throws InputError if the
/// people of this seed do not fit.
std::optional<Piece> simulatePiece(const World& world, const Site& site, std::uint64_t seed,
                                   const Settings& settings, const std::filesystem::path& history,
                                   const std::function<bool()>& stopped);

}  // namespace throng::study
