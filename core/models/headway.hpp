#pragma once

#include "core/models/movement_model.hpp"

namespace throng::detail {

/// In metres and seconds.
struct HeadwayParameters {
    double timeStep = 0.1;
    double timeGap = 0.45;          ///< kept to the people ahead
    double standstillGap = 0.08;    ///< left to the people ahead when at rest
    double repulsionLength = 0.25;  ///< scales how strongly people steer away from each other
    double smoothingTime = 0.2;     ///< of the wish velocity
};

/// Steers along the route and away from neighbours, and limits speed by the gap ahead.
/// docs/models.md has the equations, numbered as in the code.
class Headway final : public MovementModel {
public:
    explicit Headway(const HeadwayParameters& parameters) : parameters_(parameters) {}

    [[nodiscard]] double timeStep() const override { return parameters_.timeStep; }
    [[nodiscard]] double reach(double largestRadius, double greatestSpeed) const override;
    float move(const Situation& now, Slice people, Motion& next) const override;
    Steering explain(const Situation& now, int person, Motion& scratch) const override;

private:
    HeadwayParameters parameters_;
};

}  // namespace throng::detail
