#pragma once

#include <span>

#include "core/environment/smoke.hpp"
#include "core/simulation/run_state.hpp"
#include "core/transport/lift_car.hpp"

namespace throng::detail {

/// What smoke does to people: the factor on their speed, and their doses. Reads their positions.
class Exposure {
public:
    /// Both must outlive this.
    Exposure(RunState& run, const SmokeCursor& smoke);

    /// At the start of a step, for everyone inside. Riders have the air of the spot where they boarded.
    void sampleAir(std::span<const LiftCar> cars);

    /// Adds what they have breathed in this step.
    void endStep();

    /// By id, and good for the whole run. Those who have left keep their last.
    [[nodiscard]] std::span<const float> speedFactors() const { return speedFactors_; }

    /// Writes the doses and warnings into the run's outcome.
    void conclude() const;

private:
    /// One of the two doses of a person.
    struct Intake {
        double sum = 0;
        double rate = 0;  ///< in this step
        bool everKnown = false;
        bool everUnknown = false;

        void note(const std::optional<double>& perSecond, bool shouldBeKnown);
        [[nodiscard]] double result(bool needsData) const;
    };

    struct Breather {
        Intake gases;
        Intake heat;
        std::size_t surface = 0;
        Point position = Point::Zero();
        bool leftSlices = false;  ///< has been on a surface with slices, at a spot that no source covers
    };

    void breathe(std::size_t id);
    void warnOfDoses() const;
    void warnOfGaps() const;

    RunState& run_;
    const SmokeCursor& smoke_;
    std::vector<Breather> people_;  ///< by id
    std::vector<float> speedFactors_;
};

}  // namespace throng::detail
