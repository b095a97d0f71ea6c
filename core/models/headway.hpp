#pragma once

#include "core/models/movement_model.hpp"

namespace throng::detail {

/// Steers along the route and away from neighbours, and limits speed by the gap ahead.
/// docs/other-models.md has the equations, numbered as in the code.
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
