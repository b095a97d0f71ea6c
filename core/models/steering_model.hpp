#pragma once

#include "core/models/movement_model.hpp"
#include "core/models/neighbourhood.hpp"

namespace throng::detail {

/// A model whose people form a wish from their neighbourhood, and whose solid bodies then collide.
class SteeringModel : public MovementModel {
public:
    [[nodiscard]] double timeStep() const final { return common_.timeStep; }
    [[nodiscard]] double reach(double largestRadius, double greatestSpeed) const final;
    [[nodiscard]] std::optional<SolidRules> solidRules() const final;
    float move(const Situation& now, Slice people, Motion& next) const final;
    [[nodiscard]] Steering explain(const Situation& now, int person) const final;

protected:
    /// Velocities follow wishes with the lag `reactionTime`, which may be 0.
    SteeringModel(const SteeringParameters& common, double reactionTime);

    /// How far people look, centre to centre.
    [[nodiscard]] virtual double range(double largestRadius) const = 0;

    /// In free speeds, so at most 1 long. With `parts`, it also lists what that is made of.
    virtual Vec wishOf(const Neighbourhood& around, std::vector<Wish>* parts) const = 0;

private:
    Vec look(const Situation& now, int person, Neighbourhood& around, std::vector<Wish>* parts) const;

    SteeringParameters common_;
    float response_;
};

}  // namespace throng::detail
