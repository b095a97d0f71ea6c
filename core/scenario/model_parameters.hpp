#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <variant>

namespace throng::detail {

/// What people do besides following the shortest route. These belong to a model's calibration.
struct Habits {
    /// The share of a bend's or door's half width by which those held up keep off its corner.
    double berth = 0;
    /// The share of their recent loss of speed that people keep once the way is free.
    double sluggishness = 0;
    bool avoidsJams = false;
    bool givesWay = true;  ///< while waiting for a delay
    double doorFlow = 2;   ///< persons/(m·s) that people expect of an exit
    double resolve = 2;    ///< each change of route adds this to the factor on the gain that the next needs
    double stairSpacing = 0.55;  ///< on the usual stair, how closely people follow as a share of the level's
    double cornerMargin = 0;     ///< metres that bodies keep from a corner; at 0 they take no bend wide
    double laneShare = 0;        ///< of their distance from the inner wall, which they keep through a bend
    double bendSlowing = 0;      ///< the share of their free speed that they give up at a right angle
    double bendCut = 0;          ///< metres by which the centre of their circle lies within the inner walls
    bool makesWay = false;       ///< those who are held up yield by rank, and stayers step aside too
};

/// In metres and seconds. model_table.cpp says what each means, and foresight_sets.hpp has their values.
struct ForesightParameters {
    double timeStep = 0.1;
    double relaxationTime = 0;

    double jamDensity = 0;
    double crowdFlow = 0;
    double creepSpeed = 0;
    double sideAwareness = 0;
    double wallCrowding = 0;
    double counterflowCrowding = 0;

    double followingTime = 0;
    double queueGap = 0;
    double staggering = 0;
    double leaderTrust = 0;
    double packingDensity = 0;
    double packingPace = 0;

    double personalSpace = 0;
    double rearAwareness = 0;
    double courtesy = 0;
    double elbowRoom = 0;
    double overtaking = 0;
    double passingDistance = 0;
    double dodging = 0;
    double rightDrift = 0;
    double passingBehind = 0;

    double wallDistance = 0;
    double wallShyness = 0;
    double laneDensity = 0;
    double cornerMargin = 0;
    double laneShare = 0;
    double berth = 0;
    double bendSlowing = 0;
    double bendCut = 0;

    double urgedDensity = 1;
    double urgedFollowing = 1;

    double stairSpacing = 0;

    double doorFlow = 0;  ///< only a set changes it
};

/// In metres and seconds. These values are the set measured-1; headway_sets.hpp has the others.
struct HeadwayParameters {
    double timeStep = 0.1;
    double timeGap = 0.45;          ///< kept to the people ahead
    double standstillGap = 0.08;    ///< left to the people ahead when at rest
    double repulsionLength = 0.25;  ///< scales how strongly people steer away from each other
    double smoothingTime = 0.2;     ///< of the wish velocity

    // Only a set changes these. docs/other-models.md has their symbols.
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

/// In metres and seconds.
struct SteeringParameters {
    double timeStep = 0.05;
    double overlapLimit = 0.01;
};

struct NaiveParameters : SteeringParameters {
    double lookAhead = 0.3;  ///< metres in front of the body
};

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

using ModelParameters =
    std::variant<ForesightParameters, HeadwayParameters, ReynoldsParameters, NaiveParameters>;

}  // namespace throng::detail
