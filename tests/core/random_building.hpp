#pragma once

#include "core/scenario/random.hpp"
#include "core/scenario/scenario.hpp"

namespace throng::test {

/// One to three storeys of crowded rooms along a corridor, with a dog-leg stair at one end or both. Doors,
/// exits and stairs close, and there are one-way doors, flow limits, assigned exits, arrivals, people who go
/// in against the stream, lifts, wheelchairs, refuges, groups, unknown exits and smoke.
class RandomBuilding {
public:
    explicit RandomBuilding(std::uint64_t seed);

    [[nodiscard]] const Scenario& scenario() const { return scenario_; }

    /// Whether someone there could get out once all has closed that closes. It follows the links between the
    /// spaces, and shares no code with the routes. In a doorway, both sides must lead out.
    [[nodiscard]] bool hasWayOut(const CrowdSpec& crowd, const std::string& surface,
                                 const Point& place) const;

private:
    static constexpr int kOutside = -1;

    struct Place {
        std::string surface;
        Eigen::AlignedBox2d extent;
    };

    /// From one place to another, for good.
    struct Link {
        enum class By : std::uint8_t { Door, Stair, Lift };

        int from = 0;
        int to = 0;
        By by = By::Door;
    };

    double between(double low, double high) { return std::lerp(low, high, random_.uniform()); }
    bool chance(double share) { return random_.uniform() < share; }
    template <typename Item>
    const Item& oneOf(const std::vector<Item>& items) {
        return items[random_.below(items.size())];
    }

    int addPlace(const std::string& surface, const Point& corner, const Point& opposite);
    int addSpace(int storey, const Point& corner, const Point& opposite);
    void addDoor(int storey, const Segment& line, int from, int to);
    void addExit(const std::string& name, const Segment& line, int from);
    void addFlight(const LevelLine& bottom, int below, const LevelLine& top, int above);
    void addRooms(int storey);
    void addStair(bool east);
    void addLift();
    void addOccupants(const Space& room);
    void addIncomers();
    void addWheelchairs();
    void addSmoke();

    detail::Random random_;
    int storeys_;
    int roomsEachSide_;
    double roomWidth_;
    double roomDepth_;
    double corridorWidth_;
    double closingShare_;
    Scenario scenario_;
    std::vector<Place> places_;
    std::vector<Link> links_;
    std::vector<int> corridors_;           ///< by storey, a place
    std::vector<std::vector<int>> rooms_;  ///< by storey, places; the south side comes first
};

}  // namespace throng::test
