#pragma once

#include "analysis/study/design.hpp"

namespace throng::study {

/// With one exit, by its index, on another line. A room becomes a floor with exits.
Scenario withExitAt(Scenario scenario, std::size_t exit, const Segment& line);

/// A line of another width about the same middle. An opening slides as far as it must to stay in its wall.
Segment widened(const Segment& line, double width, const Region& floor);

struct Candidate {
    ExitPlace place;
    double along = 0;  ///< metres from the first place, or from the start of the stretch
};

/// Up to `count` places for an exit, evenly spaced along `stretch` or else round the outer walls. There they
/// begin with the exit's own, if it is in one. Places where it would be no working opening are left out.
std::vector<Candidate> placesFor(const Scenario& scenario, std::size_t exit, double width, int count,
                                 const std::optional<Segment>& stretch);

}  // namespace throng::study
