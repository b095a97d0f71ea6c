#pragma once

#include <map>

#include "analysis/study/level_patch.hpp"
#include "core/scenario/levels.hpp"

namespace throng::study {

/// By its own name, or that of one of its flights. Throws InputError.
detail::Stairwell stairwellNamed(const Scenario& scenario, const std::string& name);

struct WidenedStair {
    Scenario scenario;
    std::string account;  ///< of all that has changed, in sentences
};

/// Gives all flights of a stairwell another width. docs/studies.md says how.
class StairWidener {
public:
    /// Throws InputError unless its flights are rectangles, and parallel or square to each other.
    StairWidener(Scenario scenario, detail::Stairwell stairwell);

    /// Throws InputError if it does not fit.
    [[nodiscard]] WidenedStair at(double width) const;

private:
    // Boxes are in the frame of the first flight.
    struct FlightBox {
        std::size_t index = 0;
        Box box;
        int across = 0;  ///< the axis

        [[nodiscard]] double width() const { return box.sizes()[across]; }
    };

    /// How the flights make room, and how the half landings then do.
    struct Growth {
        Stretch ofFlights;
        Stretch ofAll;
    };

    struct Census {
        std::vector<std::int64_t> people;  ///< by crowd
        std::int64_t trapped = 0;
    };

    static Census censusOf(const Scenario& scenario);
    void findLandings();

    /// The one that takes least room outside the building comes first.
    [[nodiscard]] std::vector<Growth> growthsFor(double width) const;
    [[nodiscard]] std::array<AxisStretch, 2> deepening(const Stretch& ofFlights, double width) const;
    [[nodiscard]] Box withFloorInFront(std::size_t level, Box shaft, double width) const;
    [[nodiscard]] LevelPatch patchOn(std::size_t level, const Growth& growth, double width) const;
    void setFlight(const FlightBox& flight, const Stretch& stretch, double width, Scenario& scenario) const;
    void checkFloors(const Scenario& scenario) const;
    void keepPeople(Scenario& scenario) const;
    [[nodiscard]] Scenario grown(const Growth& growth, double width) const;
    [[nodiscard]] std::string accountOf(const Scenario& scenario, const Growth& growth, double width) const;

    Scenario drawn_;
    detail::Stairwell stairwell_;
    detail::LineFrame frame_;
    std::vector<Region> floors_;
    Census census_;
    std::vector<FlightBox> flights_;       ///< from the narrowest on
    std::map<std::size_t, Box> landings_;  ///< by level
    std::map<std::size_t, Box> shafts_;    ///< by level: the flights that end on it, with their landings
    Box whole_;
};

}  // namespace throng::study
