#pragma once

#include <map>
#include <set>

#include "analysis/hydraulic/pre_travel.hpp"
#include "analysis/hydraulic/tracer.hpp"
#include "core/history/record.hpp"

namespace throng::detail {

/// Who passes an element.
struct ElementLoad {
    struct Wave {
        std::size_t persons = 0;
        Way approach;  ///< the shortest
    };

    std::map<double, Wave> waves;   ///< by the pre-travel time of their crowds' first movers
    Way onward;                     ///< the longest
    double latest = 0;              ///< at which a last mover would be there, in seconds after the alarm
    std::uint64_t fingerprint = 0;  ///< the same for elements that the same people pass
};

struct HydraulicLoads {
    std::vector<ElementLoad> elements;
    Way longestWalk;
    Way lastWalk;  ///< that which ends last if all start with their crowd's last movers
    double lastStart = 0;
    std::vector<double> speeds;  ///< of each who is counted
    std::size_t liftUsers = 0;
    std::size_t sentToRefuges = 0;
    std::size_t withoutRoute = 0;
    std::size_t diverted = 0;  ///< from their own or known exits, or from a via point
    std::size_t cutOff = 0;    ///< counted on a way that closes too early, for want of another
};

/// Exits, doors and flights that bar the way, by their numbers in the network.
struct Closures {
    std::set<int> closed;    ///< before anyone moves
    std::set<int> closing;   ///< before all have passed
    std::set<int> unopened;  ///< when the first move
};

/// Sends each person along their shortest permitted route. They come in the order of their crowds.
HydraulicLoads loadNetwork(const Scenario& scenario, const Building& building,
                           const HydraulicNetwork& network, const std::vector<Person>& people,
                           const std::vector<PreTravel>& preTravel, const Closures& closures);

}  // namespace throng::detail
