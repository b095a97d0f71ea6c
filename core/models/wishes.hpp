#pragma once

#include <array>
#include <span>

#include "core/models/neighbourhood.hpp"

// The terms of the steering family. docs/other-models.md has the equations, and marks those that are
// reconstructed.

namespace throng::detail {

/// How a gap g becomes the urge (distance / g) ^ exponent.
struct Urgency {
    float distance = 0;
    float exponent = 0;

    [[nodiscard]] float at(float gap) const;
};

/// Unit vectors at equal angles, anticlockwise from (1, 0).
std::vector<Vec> evenDirections(int count);

/// Away from each neighbour, by the urgency of their gap.
Vec separationFromNeighbours(const Neighbourhood& around, const Urgency& urgency);

/// How far a ray from the centre goes before it meets one of `others`; infinite if it meets none.
float firstHit(const Vec& direction, std::span<const Neighbourhood::Other> others);

/// Away from what each ray hits within `range`. The `fan` is turned so that its first ray follows the route.
Vec separationByRays(const Neighbourhood& around, std::span<const Vec> fan, float range,
                     const Urgency& urgency);

/// Whether a unit direction lies in a neighbour's reciprocal cone: half as wide as the cone of directions
/// that would end in touching them.
bool isInCone(const Vec& direction, const Neighbourhood::Other& neighbour);

/// The change of velocity that turns it to the nearest direction of the `fan` that is in no cone, or that
/// stops the person if there is none. The fan's first direction follows the present velocity.
Vec separationByCones(const Neighbourhood& around, std::span<const Vec> fan);

/// The neighbours' mean velocity.
Vec alignment(const Neighbourhood& around);

/// To the neighbours' mean position, each weighted by their squared distance or by its inverse.
Vec cohesion(const Neighbourhood& around, bool inverse);

/// Along the route, and as long as the way left, within these bounds.
Vec destination(const Neighbourhood& around, float shortest, float longest);

using FourWishes = std::array<Vec, 4>;

/// Each wish times its length over the mean length.
FourWishes weighted(const FourWishes& wishes);

/// Prioritised accumulation (Reynolds 1987): wishes are granted in turn until their lengths add up to `most`.
FourWishes granted(const FourWishes& wishes, float most);

}  // namespace throng::detail
