#pragma once

#include "core/crowd/crowd.hpp"
#include "core/navigation/building.hpp"

namespace throng::detail {

/// Where a jammed flight is fed by another and by a storey, the two take turns, as they did in drills (Boyce,
/// Purser and Shields 2012). Left to their bodies, whichever stream holds the inner lane would nearly shut
/// the other out.
class Merging {
public:
    /// Seconds between calls of `observe`.
    static constexpr double kInterval = 0.5;

    /// `building` must outlive this.
    Merging(const Building& building, std::size_t people);

    /// For someone who has just come through the seam `cameBy`, and has been given their next leg.
    void notePassage(const Crowd& crowd, int i, int cameBy);

    /// Finds the flights that are jammed while people on the storey wait for them.
    void observe(const Crowd& crowd);

    /// Whether someone at the end of a flight lets those from the storey go first.
    [[nodiscard]] bool defers(const Crowd& crowd, int i) const;

    /// Whether someone of a storey stands before its flight, to let in those who come by another.
    [[nodiscard]] bool defersToFlight(const Crowd& crowd, int i) const;

private:
    /// The stream that leaves a flight.
    struct Stream {
        int joins = kNoExit;  ///< the portal that it is bound for
        int lead = 0;         ///< how many more of it have gone there than of the storey
    };

    /// Those whose flight is no longer contested.
    void releaseStreams();

    const Building* building_;
    std::vector<Stream> streams_;              ///< by surface
    std::vector<std::vector<int>> flightsAt_;  ///< by level, as surfaces
    std::vector<std::uint8_t> fromFlight_;     ///< by id: they came onto their level by one
    std::vector<std::uint8_t> contested_;      ///< by portal
    std::vector<float>
        storeyLeads_;  ///< by portal: how many more of the storey than of other flights have lately passed
    std::vector<std::uint8_t> keptOff_;  ///< by portal: those of other flights are jammed before it
};

}  // namespace throng::detail
