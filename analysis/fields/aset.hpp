#pragma once

#include "analysis/grid/fields.hpp"
#include "core/environment/smoke.hpp"

// The available safe egress time, which needs no run.

namespace throng::detail {

struct AsetMap {
    /// When each cell first passes a limit: of visibility, of temperature, or of the dose of someone who has
    /// stood there from the start. A cell has no data if it is not covered, or passes none until `end`.
    Field aset;
    Eigen::ArrayX<bool> covered;  ///< whether any source gives its air
    double end = 0;               ///< when the first slice ends; infinite with uniform areas alone
    std::vector<SmokeSourceSummary> sources;
};

/// A grid with levels may have any of the scenario's, which are matched by name. Throws InputError.
AsetMap asetOf(const Scenario& scenario, const Grid& grid);

/// ASET less the time at which each cell was last occupied, where both have data.
Field marginOf(const Field& aset, const Field& lastOccupied);

/// Fills `aset` and `margin` if the scenario has smoke. Returns a warning instead if its slices cannot be
/// read.
std::optional<std::string> addSmokeFields(const Scenario& scenario, Fields& fields);

/// Changes with the content of the slices, which it reads through. Empty without slices. Throws InputError.
std::string smokeDigestOf(const Scenario& scenario);

}  // namespace throng::detail
