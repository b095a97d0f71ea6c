#pragma once

#include "core/models/steering_model.hpp"

namespace throng::detail {

/// Walks along the route at full speed while the stretch ahead is free of people, and otherwise waits.
class Naive final : public SteeringModel {
public:
    explicit Naive(const NaiveParameters& parameters)
        : SteeringModel(parameters, 0), lookAhead_(static_cast<float>(parameters.lookAhead)) {}

    Vec wishOf(const Neighbourhood& around, std::vector<Wish>* parts) const override;

private:
    [[nodiscard]] double range(double largestRadius) const override { return lookAhead_ + 2 * largestRadius; }

    float lookAhead_;
};

}  // namespace throng::detail
