#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/simulation/world.hpp"

// The hydraulic calculation of the SFPE Handbook; docs/hydraulic.md has the method. Each number is rounded as
// the working shows it before it is used: widths and flows to 0.001, k to 0.01, and walks and times to 0.1.

namespace throng::detail {

/// A walk at the handbook's free speeds.
struct HydraulicWalk {
    double level = 0;       ///< metres, with those on ramps
    double slope = 0;       ///< metres along stairs and escalators
    double slopeSpeed = 0;  ///< the mean on those
    double time = 0;
};

/// Something that people must pass. Widths are in metres, flows in persons per second, and times in seconds.
struct HydraulicElement {
    enum class Kind : std::uint8_t { Exit, Door, Stair, Ramp, Escalator, Passage };

    std::string name;  ///< a passage is named by its place, as in "passage at (4.0, 2.5) on first"
    Kind kind = Kind::Door;
    std::string level;                 ///< of a flight its upper one; empty without levels
    std::optional<double> clearWidth;  ///< an exit that is an area has none, nor any of the next four
    double boundaryLayers = 0;         ///< all together; an escalator has none of these four
    double effectiveWidth = 0;
    double k = 0;
    double specificFlow = 0;          ///< per metre of effective width
    std::optional<double> flowLimit;  ///< only where it is what sets the capacity
    std::optional<double> capacity;   ///< nothing if nothing limits the flow
    std::size_t persons = 0;
    double passingTime = 0;
    HydraulicWalk approach;  ///< of the first person to it
    HydraulicWalk onward;    ///< the longest from it to safety
    double time = 0;         ///< the sum of these three
    std::string remark;      ///< where the handbook's values do not reach; mostly empty
};

/// One of the two ways to add pre-travel and movement.
struct HydraulicCase {
    std::string governing;  ///< an element's name, or `kLongestWalk`; empty if the case does not arise
    double preTravel = 0;
    double movement = 0;
    double time = 0;  ///< with detection and alarm
};

/// A step of the working, such as one element's. Users' names stand in it as they are, unescaped.
struct HydraulicStep {
    std::string title;
    std::vector<std::string> lines;
};

inline constexpr const char* kLongestWalk = "longest walk";

struct Hydraulic {
    /// The total, to stand beside the simulated RSET: the greater of the two cases. It is 0, and `governing`
    /// is empty, if `persons` is 0.
    double time = 0;
    std::string governing;

    double detectionTime = 0;
    double alarmTime = 0;
    HydraulicCase queueing;  ///< the first movers' pre-travel, and the slowest element
    HydraulicCase walking;   ///< the last movers' pre-travel, and their walk

    double movementTime = 0;  ///< if all started at once
    std::string movementGoverning;
    HydraulicWalk longestWalk;

    std::size_t persons = 0;  ///< in the calculation; the next three are left out of it
    std::size_t liftUsers = 0;
    std::size_t sentToRefuges = 0;
    std::size_t withoutRoute = 0;  ///< trapped, unless a refuge takes them
    std::size_t cutOff = 0;        ///< of `persons`, those whose only way closes before all have passed
    double meanSpeed = 0;          ///< of those in the calculation, which does not use their own speeds
    double leastSpeed = 0;

    /// Those that anyone passes, with the greatest `time` first. A tower has hundreds.
    std::vector<HydraulicElement> elements;

    /// The few elements that matter most, the longest walk, the movement time and the total.
    std::vector<HydraulicStep> working;

    /// Sentences on what was assumed or left out in this scenario.
    std::vector<std::string> notes;

    std::vector<std::size_t> headCounts;  ///< by crowd, with those who are left out
};

/// For the people whom the scenario's seed places. Throws InputError if they do not fit.
Hydraulic calculateHydraulic(const World& world);

/// The same, for a scenario of which a World has been made before.
Hydraulic calculateHydraulic(const Scenario& checked);

/// The lines of any one element.
HydraulicStep workingOf(const HydraulicElement& element);

/// "exit", "door", "stair", "ramp", "escalator" or "passage".
std::string nameOf(HydraulicElement::Kind kind);

/// A door, exit or stair in the simulation, as a mean over runs.
struct SimulatedElement {
    std::string name;
    double count = 0;
    std::optional<double> flow;  ///< persons per second
};

/// The share of the hand time by which a simulated one must differ to need explaining.
inline constexpr double kLargeDifference = 0.15;

/// Sentences. The first compares the two times; after a large difference, the rest give the facts that pull
/// that way, or say that none was found. `simulatedTime` is an RSET, with all delays.
std::vector<std::string> explainDifference(const Scenario& scenario, const Hydraulic& hand,
                                           double simulatedTime,
                                           const std::vector<SimulatedElement>& simulated);

}  // namespace throng::detail
