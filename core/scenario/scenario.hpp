#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/geometry/region.hpp"
#include "core/input_error.hpp"

namespace throng {

struct Uniform {
    double min = 0;
    double max = 0;

    bool operator==(const Uniform&) const = default;
};

/// Values beyond `min` and `max`, and impossible ones, are drawn again.
struct Normal {
    double mean = 0;
    double sd = 0;
    std::optional<double> min;
    std::optional<double> max;

    bool operator==(const Normal&) const = default;
};

/// `mu` and `sigma` are those of the logarithm; `min` and `max` bound the value itself.
struct LogNormal {
    double mu = 0;
    double sigma = 0;
    std::optional<double> min;
    std::optional<double> max;

    bool operator==(const LogNormal&) const = default;
};

using Distribution = std::variant<double, Uniform, Normal, LogNormal>;

enum class Compass : std::uint8_t { East, North, West, South };

/// A rectangle with its corner at (0, 0) and one exit, named "exit".
struct Room {
    double width = 30;
    double height = 20;
    double exitWidth = 2;
    double exitPosition = 0.5;  ///< 0 at the wall's west or south end, 1 at the other
    Compass exitWall = Compass::East;

    bool operator==(const Room&) const = default;
};

struct Exit {
    std::string name;
    /// A line on a wall or across the floor, left by crossing it, or an area, left by entering it.
    std::variant<Segment, Region> shape;
    std::optional<double> opensAt;  ///< seconds
    std::optional<double> closesAt;
    std::optional<double> flowLimit;  ///< persons per second
    std::string level;                ///< here and elsewhere, empty for the first
    std::vector<std::string> crowds;  ///< the only ones that may take it; empty for all

    bool operator==(const Exit&) const = default;
};

/// An opening between two parts of the floor. In or on a wall it opens that wall through its whole thickness;
/// on open floor it only counts and controls.
struct Door {
    std::string name;
    Segment line;                     ///< from jamb to jamb
    std::optional<double> flowLimit;  ///< persons per second, both ways together
    std::optional<Point> oneWay;      ///< the direction in which it may be passed
    std::optional<double> opensAt;    ///< seconds
    std::optional<double> closesAt;
    std::string level;

    bool operator==(const Door&) const = default;
};

/// One of a building's rooms. It draws no walls: it names a part of the floor, to hold crowds and results.
struct Space {
    std::string name;
    Region area;
    std::string level;

    bool operator==(const Space&) const = default;
};

/// An oval has round shoulders and a flat chest and back. Its radius is half its width across the shoulders.
enum class BodyShape : std::uint8_t { Disc, Oval };

/// A place that people pass within `radius` of.
struct Via {
    Point point = Point::Zero();
    double radius = 1;
    std::string level;

    bool operator==(const Via&) const = default;
};

enum class Mobility : std::uint8_t { Walking, Wheelchair };

/// By the names of exits. They add up to 1.
using ExitShares = std::map<std::string, double>;

/// People who share their distributions. Exactly one of `count`, `density`, `areaPerPerson` and `positions`
/// is given.
struct CrowdSpec {
    std::string name;
    std::optional<std::int64_t> count;
    std::optional<double> density;  ///< persons per m² of floor in `area`
    std::vector<Point> positions;
    Region area;  ///< empty: their room, or else all the floor
    Distribution speed = Normal{1.34, 0.26, 0.82, 1.86};
    Distribution radius = Uniform{0.15, 0.20};
    Distribution delay = 0.0;
    std::string exit = "nearest";  ///< or "quickest", or an exit's name
    BodyShape shape = BodyShape::Disc;
    double aspect = 0.6;         ///< an oval's depth over its width
    std::optional<double> rate;  ///< persons per second, to arrive one by one; `delay` then puts each off
    std::vector<Via> via;        ///< in turn, before any exit
    std::string room;            ///< the name of one of the scenario's `rooms`, in place of `area`
    std::optional<double> areaPerPerson;  ///< m² of floor for each; the head count is rounded up
    std::string level;                    ///< empty: that of their room, or else the first
    Mobility mobility =
        Mobility::Walking;          ///< it sets no size or speed; only a scenario file has those defaults
    std::optional<bool> usesLifts;  ///< by default only wheelchair users do
    std::optional<Distribution> speedUp;  ///< along the slope of stairs and ramps, in place of their law
    std::optional<Distribution> speedDown;
    std::optional<double> urgency;  ///< from 0, a calm queue, to 1, people urged to get through first
    std::string profile;    ///< where the values above came from; only reading a scenario file applies it
    ExitShares exitShares;  ///< in place of `exit`
    std::optional<std::vector<std::string>> knows;  ///< exits; the others count once seen. By default all
    std::optional<Distribution> groupSize;          ///< rounded to whole people, who keep together

    bool operator==(const CrowdSpec&) const = default;
};

/// A kind of person. What it gives replaces the defaults of the crowds that name it.
struct Profile {
    std::string name;
    std::string source;  ///< of its values, for reports
    std::optional<Mobility> mobility;
    std::optional<Distribution> speed;
    std::optional<Distribution> speedUp;
    std::optional<Distribution> speedDown;
    std::optional<Distribution> radius;
    std::optional<Distribution> delay;
    std::optional<double> urgency;
    std::optional<bool> usesLifts;
    std::optional<std::string> exit;
    ExitShares exitShares;
    std::optional<std::vector<std::string>> knows;
    std::optional<Distribution> groupSize;

    bool operator==(const Profile&) const = default;
};

/// The factors are for speeds in plan. By default they are Weidmann's 0.61 and 0.69 m/s over his 1.34.
struct Stair {
    Point up = Point::UnitY();  ///< the direction in which it rises
    double upFactor = 0.455;
    double downFactor = 0.518;

    bool operator==(const Stair&) const = default;
};

/// Floor on which people are slower, alone and in a crowd alike. Where zones overlap, the last one holds.
struct Zone {
    std::string name;
    Region area;
    double speedFactor = 0.5;
    std::optional<Stair> stair;  ///< its factors replace `speedFactor`
    std::string level;

    bool operator==(const Zone&) const = default;
};

struct ModelChoice {
    /// With the default name, a set or parameter that only `headway` has chooses that model.
    std::string name = "foresight";
    std::map<std::string, double> parameters;  ///< those left out keep their defaults
    std::map<std::string, std::string>
        options;  ///< the parameters that are words, or lists of them with commas

    bool operator==(const ModelChoice&) const = default;
};

/// A picture to trace over in the window. It has no effect on a run.
struct Background {
    std::filesystem::path file;
    Point origin = Point::Zero();  ///< of its lower left corner
    double width = 30;
    double opacity = 0.5;

    bool operator==(const Background&) const = default;
};

struct CountingLine {
    std::string name;
    Segment line;
    std::string level;

    bool operator==(const CountingLine&) const = default;
};

struct MeasurementArea {
    std::string name;
    Region area;
    std::string level;

    bool operator==(const MeasurementArea&) const = default;
};

/// Where to measure. They have no effect on a run.
struct Gauges {
    std::vector<CountingLine> lines;
    std::vector<MeasurementArea> areas;

    bool operator==(const Gauges&) const = default;
};

/// A flat walkable area: a storey, or a landing between two flights. Levels lie over one another.
struct Level {
    std::string name;
    double elevation = 0;
    Region walkable;
    std::vector<Region> obstacles;

    bool operator==(const Level&) const = default;
};

/// Where a stair or a lift meets a level: a line on that level's floor, or on its edge.
struct LevelLine {
    std::string level;
    Segment line;

    bool operator==(const LevelLine&) const = default;
};

/// A flight of stairs, a ramp or an escalator. It is the quadrilateral between its two lines, has walls along
/// its sides, and is taken out of the two levels that it joins.
struct Flight {
    enum class Kind : std::uint8_t { Stair, Ramp, Escalator };
    enum class Direction : std::uint8_t { Up, Down };

    std::string name;
    LevelLine bottom;
    LevelLine top;
    Kind kind = Kind::Stair;
    std::optional<double> riser;  ///< of a stair, with `tread`; by default they follow its slope
    std::optional<double> tread;
    Direction direction = Direction::Up;  ///< of an escalator
    double speed = 0.5;                   ///< of an escalator, along its slope
    std::optional<double> closesAt;       ///< from then on nobody steps onto it
    std::string stairwell;  ///< the flights that a study changes together; by default, by their place

    bool operator==(const Flight&) const = default;
};

/// A car that shuttles people from its stops to the discharge level, where it also starts.
struct Lift {
    /// Which of the levels where people wait is served first.
    enum class Order : std::uint8_t { TopDown, BottomUp };

    std::string name;
    std::vector<LevelLine> stops;  ///< its doors
    std::string discharge;         ///< empty: the level of its first stop
    std::int64_t capacity = 13;    ///< persons
    double speed = 1.6;
    double acceleration = 0.8;
    double openingTime = 1.8;  ///< of its doors
    double closingTime = 3;
    double tripDelay = 1.2;     ///< to start and to level, on each trip
    double transferTime = 1.2;  ///< for one person to get in, or out
    Order order = Order::TopDown;

    bool operator==(const Lift&) const = default;
};

/// A protected place where those wait who cannot leave by themselves.
struct Refuge {
    std::string name;
    Region area;
    std::string level;
    std::optional<std::int64_t> capacity;  ///< persons; by default as many wheelchairs as fit

    bool operator==(const Refuge&) const = default;
};

/// The slices of an FDS case, or else an area with the same air throughout.
struct SmokeSource {
    std::filesystem::path fds;     ///< its .smv file
    double height = 2;             ///< of the slices, above the level
    Point offset = Point::Zero();  ///< what to add to FDS's x and y to get the scenario's

    Region area;                       ///< empty: all of the level
    std::optional<double> extinction;  ///< per metre
    std::optional<double> coPpm;
    std::optional<double> co2Percent;  ///< by volume
    std::optional<double> o2Percent;
    std::optional<double> temperature;  ///< °C
    double from = 0;                    ///< the seconds at which the area fills

    std::string level;  ///< or a stair

    bool operator==(const SmokeSource&) const = default;
};

/// The limits past which a place is lost.
struct Tenability {
    double visibility = 10;       ///< metres
    double visibilityFactor = 3;  ///< visibility times extinction: 3 for signs that reflect, 8 for lit ones
    double temperature = 60;      ///< °C
    double dose = 0.3;            ///< the fractional effective dose
    bool avoided = true;          ///< whether people turn from a way that they can see is lost

    bool operator==(const Tenability&) const = default;
};

/// What to simulate, in metres and seconds. Either `room`, or `exits` with `walkable` or `levels`.
struct Scenario {
    std::string name;
    std::optional<Room> room;
    Region walkable;
    std::vector<Region> obstacles;
    std::vector<Exit> exits;
    std::vector<CrowdSpec> crowds;
    ModelChoice model;
    std::uint64_t seed = 1;
    std::optional<Background> background;
    Gauges gauges;
    std::vector<Zone> zones;
    /// How far people walk on past an exit and still take up room. 0 raises door flow by about a quarter.
    double walkOn = 3;
    std::vector<Door> doors;
    std::vector<Space> rooms;
    std::vector<Level> levels;
    std::vector<Flight> stairs;
    std::vector<Lift> lifts;
    std::vector<Refuge> refuges;
    std::vector<Profile> profiles;
    double detectionTime = 0;  ///< from ignition; this and the next come before everyone's delay
    double alarmTime = 0;
    std::vector<SmokeSource> smoke;
    Tenability tenability;

    bool operator==(const Scenario&) const = default;
};

/// Every problem that shows in the values themselves. World adds those of how the parts fit together.
std::vector<Problem> validate(const Scenario& scenario);

/// Where people can stand: the room or walkable area, united, less the obstacles, with the openings that
/// doors and exits make in its walls. Needs valid polygons. With `levels`, it is that of the first.
Region floorOf(const Scenario& scenario);

/// The surfaces that people can be on, in the order in which results number them: the levels, the stairs and
/// the lifts. Empty without `levels`.
std::vector<std::string> surfaceNamesOf(const Scenario& scenario);

/// The floor of each level and then of each stair, or without `levels` the one floor. Needs a scenario in
/// which `validate` finds no problem with these.
std::vector<Region> floorsOf(const Scenario& scenario);

/// A crowd's area or that of its room. Empty for all the floor, and for a room that is not there.
const Region& areaOf(const Scenario& scenario, const CrowdSpec& crowd);

/// The room's exit, or else the listed ones.
std::vector<Exit> exitsOf(const Scenario& scenario);

}  // namespace throng
