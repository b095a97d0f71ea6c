#pragma once

#include "analysis/study/design.hpp"
#include "analysis/study/opening.hpp"

namespace throng::study {

struct Candidate {
    ExitPlace place;
    double along = 0;  ///< metres from the first place, or from the start of the stretch
    std::string flaw;  ///< why it is left out; empty if it is not
};

/// `count` places, evenly spaced along `stretch` or else round the outer walls. There they begin with the
/// exit's own, if it is in one. Needs a scenario that makes a World.
std::vector<Candidate> placesFor(const Scenario& drawn, const Opening& opening, double width, int count,
                                 const std::optional<Segment>& stretch);

}  // namespace throng::study
