#pragma once

#include <array>
#include <span>

#include "core/behaviour/flight_room.hpp"
#include "core/behaviour/merging.hpp"
#include "core/simulation/run_state.hpp"

namespace throng::detail {

/// Gives everyone the speed and spacing of what they walk on: a zone, a flight or plain floor. No model needs
/// to know of those. Reads the bodies and hindrance. Writes pace and free speed.
class Paces {
public:
    /// All must outlive this.
    Paces(RunState& run, const Merging& merging, const FlightRoom& room);

    /// From now on, speeds on foot are multiplied by these, which are by id and must outlive this.
    void slowBy(std::span<const float> smokeFactors);

    [[nodiscard]] float smokeFactorOf(int i) const {
        return smokeFactors_.empty() ? 1 : smokeFactors_[crowd_.id[i]];
    }

    /// Once the slice has its headings. Slices may go in parallel.
    void set(Slice slice);

    /// In plan, if they were not held up.
    [[nodiscard]] double freeSpeedOf(int i) const;

private:
    /// One way along a flight.
    struct Way {
        float speedFactor = 1;
        float spacingFactor = 1;
    };

    struct Slope {
        Vec up;
        float cosine = 1;
        float beltSpeed = 0;      ///< in plan
        std::array<Way, 2> ways;  ///< down and up
    };

    /// Along the slope, down and up; zero where the law holds.
    struct OwnSpeeds {
        float level = 0;
        std::array<float, 2> onSlope{};
    };

    [[nodiscard]] const Slope* slopeUnder(int i) const;
    [[nodiscard]] float speedOn(const Slope& slope, int i, bool upward) const;

    RunState& run_;
    Crowd& crowd_;
    const Merging& merging_;
    const FlightRoom& room_;
    double sluggishness_;
    int levels_;
    std::vector<Slope> slopes_;      ///< by flight
    std::vector<OwnSpeeds> speeds_;  ///< by id; empty without flights
    std::span<const float> smokeFactors_;
};

}  // namespace throng::detail
