#include "core/models/reynolds.hpp"

namespace throng::detail {

Reynolds::Reynolds(const ReynoldsParameters& parameters)
    : SteeringModel(parameters, parameters.reactionTime),
      parameters_(parameters),
      urgency_{static_cast<float>(parameters.separationDistance),
               static_cast<float>(parameters.separationExponent)},
      fan_(evenDirections(static_cast<int>(parameters.directions))) {}

Vec Reynolds::separation(const Neighbourhood& around) const {
    if (parameters_.separation == Separation::Rvo)
        return static_cast<float>(parameters_.rvoGain) * separationByCones(around, fan_);
    if (parameters_.separation == Separation::Neighbours) return separationFromNeighbours(around, urgency_);
    return separationByRays(around, fan_, static_cast<float>(parameters_.neighbourRadius), urgency_);
}

Vec Reynolds::wishOf(const Neighbourhood& around, std::vector<Wish>* parts) const {
    const ReynoldsParameters& p = parameters_;
    const FourWishes byName{separation(around),
                            destination(around, static_cast<float>(p.shortestDestination),
                                        static_cast<float>(p.longestDestination)),
                            static_cast<float>(p.alignmentGain) * alignment(around),
                            static_cast<float>(p.cohesionGain) * cohesion(around, p.inverseCohesion)};
    const FourWishes wanted = weighted(
        {byName[p.priority[0]], byName[p.priority[1]], byName[p.priority[2]], byName[p.priority[3]]});
    const FourWishes shares = granted(wanted, static_cast<float>(p.mostLength));
    for (std::size_t i = 0; parts != nullptr && i < shares.size(); ++i) {
        parts->push_back({kWishNames[p.priority[i]], wanted[i].cast<double>() / p.mostLength,
                          shares[i].cast<double>() / p.mostLength});
    }
    return (shares[0] + shares[1] + shares[2] + shares[3]) / static_cast<float>(p.mostLength);
}

}  // namespace throng::detail
