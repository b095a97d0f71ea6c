#pragma once

#include <map>

#include "core/crowd/slices.hpp"
#include "core/history/record.hpp"
#include "core/models/movement_model.hpp"
#include "core/navigation/building.hpp"

namespace throng::detail {

/// Those who wait for their delay step aside for others whom they hold up.
/// Reads the bodies. Writes courses, sidesteps and wishes.
class GivingWay {
public:
    /// Seconds between two looks round.
    static constexpr double kInterval = 0.5;

    /// With `stayersToo`, so do the trapped and those in a refuge. The first two must outlive this.
    GivingWay(const RunRecord& record, const Building& building, bool stayersToo);

    void beginStep(const Crowd& crowd) { notes_.fit(crowd); }

    /// Before a look round. The trapped and those in a refuge step off these spots, where someone waits to
    /// arrive or to get out of a lift.
    void askToClear(const Situation& now, std::span<const Body> spots);

    /// For each slice, in parallel. It is cheap without `anyWaits`.
    void lookRound(const Situation& now, Slice slice, bool anyWaits);

    /// After the step in which they looked.
    void stepAside(Crowd& crowd) const;

private:
    struct Notes {
        std::vector<std::pair<int, Vec>> ways;  ///< zero to stand again
    };

    [[nodiscard]] int seamFor(const Crowd& crowd, int i) const;

    const RunRecord* record_;
    const Building* building_;
    const Sight* sight_;
    bool stayersToo_;
    std::vector<std::vector<int>> seamsOn_;  ///< by surface; none on a storey
    PerSlice<Notes> notes_;
    std::map<int, Vec> offSpots_;  ///< by index in the crowd, the way
};

}  // namespace throng::detail
