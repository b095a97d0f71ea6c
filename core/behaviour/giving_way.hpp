#pragma once

#include "core/crowd/slices.hpp"
#include "core/models/movement_model.hpp"
#include "core/navigation/sight.hpp"

namespace throng::detail {

/// Those who wait for their delay step aside for others whom they hold up.
/// Reads the bodies. Writes courses, sidesteps and wishes.
class GivingWay {
public:
    /// Seconds between two looks round.
    static constexpr double kInterval = 0.5;

    /// `sight` must outlive this.
    explicit GivingWay(const Sight& sight) : sight_(&sight) {}

    void beginStep(const Crowd& crowd) { notes_.fit(crowd); }

    /// For each slice, in parallel. It is cheap without `anyWaits`.
    void lookRound(const Situation& now, Slice slice, bool anyWaits);

    /// After the step in which they looked.
    void stepAside(Crowd& crowd) const;

private:
    struct Notes {
        std::vector<std::pair<int, Vec>> ways;  ///< zero to stand again
    };

    const Sight* sight_;
    PerSlice<Notes> notes_;
};

}  // namespace throng::detail
