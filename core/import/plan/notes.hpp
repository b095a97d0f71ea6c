#pragma once

#include <string>
#include <vector>

#include "core/geometry/region.hpp"
#include "core/phrase.hpp"

namespace throng::imports {

/// What an import has to tell.
struct Notes {
    std::vector<Problem> warnings;
    std::vector<std::string> assumptions;

    void warn(const detail::Phrase& text) { warnings.push_back(detail::warningAt("", text)); }

    /// As a warning, or else as the sentence of an assumption.
    void add(const std::string& text, bool warning);
};

/// Such as "1 door" and "2 doors".
std::string counted(std::size_t count, const std::string& thing);

/// The first few, and how many more there are.
std::string placesText(const std::vector<Point>& places);

/// Of a point in each.
std::string placesText(const Region& parts);

/// As in a scenario's file, to the centimetre.
std::string lineText(const Segment& line);

/// Says that these gaps were closed: in a warning if one is wide enough to have been meant.
void noteClosedGaps(const std::vector<Segment>& gaps, const std::string& where, Notes& notes);

}  // namespace throng::imports
