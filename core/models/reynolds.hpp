#pragma once

#include "core/models/steering_model.hpp"
#include "core/models/wishes.hpp"

namespace throng::detail {

/// Separation, alignment, cohesion and destination, merged by prioritised accumulation (Reynolds 1987).
class Reynolds final : public SteeringModel {
public:
    explicit Reynolds(const ReynoldsParameters& parameters);

    Vec wishOf(const Neighbourhood& around, std::vector<Wish>* parts) const override;

private:
    [[nodiscard]] double range(double /*largestRadius*/) const override {
        return parameters_.neighbourRadius;
    }

    [[nodiscard]] Vec separation(const Neighbourhood& around) const;

    ReynoldsParameters parameters_;
    Urgency urgency_;
    std::vector<Vec> fan_;
};

}  // namespace throng::detail
