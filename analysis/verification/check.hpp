#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/geometry/region.hpp"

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

struct Plot {
    std::string x;
    std::string y;
    std::vector<Series> series;
};

/// One row of verify.csv.
struct Check {
    std::string expected;  ///< says "ours" of each limit that is not the standard's
    std::string measured;
    std::optional<bool> passed;  ///< nothing if it was not run
    std::optional<Plot> plot;
};

struct Case {
    std::string name;
    std::string topic;
    std::function<Check()> run;
};

/// RiMEA 4.1.1's tests, IMO MSC.1/Circ.1533's and ISO 20414's.
std::vector<Case> walkerCases();
std::vector<Case> crowdCases();
std::vector<Case> stairCases();
std::vector<Case> storeyCases();

std::vector<Case> experimentCases();

}  // namespace throng::verification
