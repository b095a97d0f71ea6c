#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analysis/verification/subject.hpp"

namespace throng::verification {

struct Series {
    enum class Look : std::uint8_t { Dots, Line, Limit };

    std::string name;  ///< empty for one that the key leaves out
    std::vector<Point> points;
    Look look = Look::Dots;
};

/// The values in y, as "1.2, 3.4".
std::string listed(const Series& series, int decimals);

/// From each point to the next, y changes with this sign.
bool goes(const Series& series, double sign);

inline bool isWithin(double share, double value, double expected) {
    return std::abs(value / expected - 1) <= share;
}

struct Plot {
    std::string x;
    std::string y;
    std::vector<Series> series;
};

/// Where people were in a real run and in its simulation, as shares of the person-time.
struct MapPair {
    std::string run;
    Passage passage;
    Occupancy real;
    Occupancy simulated;
};

/// One row of verify.csv.
struct Check {
    std::string expected;  ///< says "ours" of each limit that is not the standard's
    std::string measured;
    std::optional<bool> passed;  ///< nothing if it was not run
    std::optional<Plot> plot;
    std::vector<MapPair> maps;
    bool missesAim = false;  ///< it is within a wider limit, which guards a known shortfall against growing
};

/// Judges a case with a known shortfall, and says so in it. `error` is a multiple of the aim's.
void judgeShortfall(Check& check, double error, double tolerated);

struct Case {
    std::string name;
    std::string topic;
    std::function<Check(const Subject&)> run;
    Fault fault;  ///< with which it fails
};

/// RiMEA 4.1.1's tests, IMO MSC.1/Circ.1533's and ISO 20414's.
std::vector<Case> walkerCases();
std::vector<Case> crowdCases();
std::vector<Case> socialCases();
std::vector<Case> stairCases();
std::vector<Case> storeyCases();
std::vector<Case> smokeCases();

/// Against real crowds. No standard sets limits here, so all are ours.
std::vector<Case> passageCases();
std::vector<Case> gateCases();
std::vector<Case> experimentCases();

}  // namespace throng::verification
