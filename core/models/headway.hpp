#pragma once

#include <limits>

#include "core/models/movement_model.hpp"

namespace throng::detail {

/// In metres and seconds. These values are the set measured-1; headway_sets.hpp has the others.
struct HeadwayParameters {
    double timeStep = 0.1;
    double timeGap = 0.45;          ///< kept to the people ahead
    double standstillGap = 0.08;    ///< left to the people ahead when at rest
    double repulsionLength = 0.25;  ///< scales how strongly people steer away from each other
    double smoothingTime = 0.2;     ///< of the wish velocity

    // Only a set changes these. docs/models.md has their symbols.
    float weightBehind = 0.3F;
    float overtaking = 2;
    float pullingOut = 0;
    float keepRight = 0.5F;
    float wallRepulsion = 0;
    float wallBias = 0;     ///< metres by which a wall at one's side shifts the choice of side to pass on
    float leastDrive = 1;   ///< the length of the steering vector that asks for the free speed
    float inLineShare = 1;  ///< these four say how much of a gap counts as room to walk into
    float sideShare = 0;
    float mergingShare = 0;
    float openShare = 0;     ///< per square metre
    float anticipation = 0;  ///< the share of the speed of the one ahead that people count on
    float yieldsAfter = std::numeric_limits<float>::infinity();  ///< seconds without gaining ground
    Habits habits{.givesWay = false};
};

/// Steers along the route and away from neighbours, and limits speed by the gap ahead.
/// docs/models.md has the equations, numbered as in the code.
class Headway final : public MovementModel {
public:
    explicit Headway(const HeadwayParameters& parameters) : parameters_(parameters) {}

    [[nodiscard]] double timeStep() const override { return parameters_.timeStep; }
    [[nodiscard]] double reach(double largestRadius, double greatestSpeed) const override;
    [[nodiscard]] Habits habits() const override { return parameters_.habits; }
    float move(const Situation& now, Slice people, Motion& next) const override;
    [[nodiscard]] Steering explain(const Situation& now, int person) const override;

private:
    HeadwayParameters parameters_;
};

}  // namespace throng::detail
