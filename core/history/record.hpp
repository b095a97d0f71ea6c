#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/scenario/scenario.hpp"

namespace throng {

struct Departure {
    std::uint32_t exit = 0;  ///< index into exitNamesOf(record), which for a simulation is exitsOf(scenario)
    double time = 0;         ///< of crossing it, in seconds
};

/// A person's id is their index in the list of people.
struct Person {
    std::uint32_t crowd = 0;  ///< index into Scenario::crowds
    bool trapped = false;     ///< has no route to an exit that they may take
    Point start = Point::Zero();
    double speed = 0;  ///< when walking freely
    double radius = 0;
    double delay = 0;
    std::optional<Departure> departure;
    std::optional<double> distance;  ///< walked; known once they have left or the run has ended
};

enum class Status : std::uint8_t { Complete, Stalled, TimeLimit, Interrupted };

/// "complete", "stalled", "time_limit" or "interrupted".
std::string nameOf(Status status);

/// A group of people who were still inside at the end.
struct StuckPlace {
    Point position = Point::Zero();  ///< of the one nearest to the group's middle
    std::size_t people = 0;
    bool trapped = false;
    std::string level;  ///< the name of their level, stair or lift; empty without levels
};

/// Someone who has reached a refuge, and stays there.
struct Sheltered {
    std::uint32_t person = 0;
    std::uint32_t refuge = 0;  ///< index into Scenario::refuges
    double time = 0;
};

/// What smoke has done to a person. Each stops the median person at 1.
struct Dose {
    double gases = 0;  ///< the fractional effective dose
    double heat = 0;
};

struct Outcome {
    Status status = Status::Interrupted;
    double endTime = 0;
    double maxOverlap = 0;  ///< of a body with another or with a wall, in metres
    std::uint64_t agentSteps = 0;
    std::vector<StuckPlace> stuck;  ///< the trapped, and in a stalled run everyone else too; largest first
    std::vector<std::string> warnings;
    std::vector<Sheltered> sheltered;  ///< in order of time
    std::vector<Dose> doses;           ///< by id; empty without smoke
};

/// The person who was steered by hand, with every wish given, so that the run can be repeated.
struct Player {
    struct Input {
        double time = 0;  ///< from which it holds
        Point velocity = Point::Zero();
    };

    std::uint32_t id = 0;
    std::vector<Input> inputs;
};

/// Where trajectories came from that Throng did not simulate. Their scenario has a floor and one crowd, and
/// no exit. People's radius and speed are stand-ins for drawing, and their delay is their first time.
struct Source {
    std::string file;
    double frameRate = 0;          ///< of its frame numbers, of which it may hold only every so many
    double startTime = 0;          ///< of the first frame
    bool hasFloor = false;         ///< else the floor is just a box round the tracks
    std::vector<std::string> ids;  ///< each person's in the file
};

/// Everything about a run but its frames.
struct RunRecord {
    Scenario scenario;  ///< with the seed that was used
    std::string version;
    double frameInterval = 0;
    std::vector<Person> people;
    Outcome outcome;
    double resolution = 0.005;  ///< the metres to which a history rounds positions
    std::optional<Player> player;
    std::optional<Source> source;
    std::vector<std::uint32_t> groups;  ///< by id; empty unless a crowd has a group size

    /// Of the first frame.
    [[nodiscard]] double startTime() const { return source ? source->startTime : 0; }
};

/// What departures refer to: the exits, or for imported tracks the first counting line or else their end.
std::vector<std::string> exitNamesOf(const RunRecord& record);

}  // namespace throng
