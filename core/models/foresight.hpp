#pragma once

#include "core/models/movement_model.hpp"

namespace throng::detail {

/// Walks as fast as the density ahead allows, keeps off walls, steps aside early for the oncoming, and makes
/// way when held up. docs/models.md has the equations, under the names of the functions.
class Foresight final : public MovementModel {
public:
    explicit Foresight(const ForesightParameters& parameters) : parameters_(parameters) {}

    [[nodiscard]] double timeStep() const override { return parameters_.timeStep; }
    [[nodiscard]] double reach(double largestRadius, double greatestSpeed) const override;
    [[nodiscard]] Habits habits() const override;
    float move(const Situation& now, Slice people, Motion& next) const override;
    [[nodiscard]] Steering explain(const Situation& now, int person) const override;

private:
    ForesightParameters parameters_;
};

}  // namespace throng::detail
