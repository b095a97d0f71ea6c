#pragma once

#include <array>
#include <cstdint>

#include "core/models/steering_model.hpp"
#include "core/models/wishes.hpp"

namespace throng::detail {

/// In the default order of priority.
inline constexpr std::array<const char*, 4> kWishNames{"separation", "destination", "alignment", "cohesion"};

enum class Separation : std::uint8_t { Neighbours, Rays, Rvo };

/// In metres and seconds. Wishes are pure numbers: a length of `mostLength` asks for the free speed.
struct ReynoldsParameters : SteeringParameters {
    double reactionTime = 0.5;
    double neighbourRadius = 1;
    double separationDistance = 0.2;
    double separationExponent = 1;
    double rvoGain = 20;
    double alignmentGain = 1;
    double cohesionGain = 0.5;
    double shortestDestination = 2;
    double longestDestination = 3;
    double mostLength = 4;
    double directions = 16;

    Separation separation = Separation::Neighbours;
    bool inverseCohesion = false;
    std::array<std::size_t, 4> priority{0, 1, 2, 3};  ///< indices into kWishNames
};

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
