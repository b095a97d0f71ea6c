#pragma once

#include <span>
#include <string_view>

#include "analysis/measures/measures.hpp"
#include "core/scenario/scenario.hpp"

namespace throng::study {

/// Something with a name at which a run is measured.
struct Place {
    enum class Kind : std::uint8_t { Exit, Door, Stair, Lift, Room, Line, Area };

    Kind kind = Kind::Exit;
    std::string name;
    std::string level;  ///< as in doors.csv; empty without levels

    /// Whether people pass it and may queue for it.
    [[nodiscard]] bool isPassage() const { return kind <= Kind::Lift; }
};

/// In the order of their kinds, so the passages come first, as the rows of doors.csv.
std::vector<Place> placesOf(const Scenario& scenario);

/// "exit", "door", "stair", "lift", "room", "line" or "area".
std::string nameOf(Place::Kind kind);

/// Named as in doors.csv, rooms.csv and summary.json.
std::span<const std::string_view> measuresOf(Place::Kind kind);

/// Each measure of each place in turn; NaN where the run has no value.
std::vector<double> figuresOf(const Measures& measures);

/// How many of those a run of this scenario has.
std::size_t figureCountOf(const Scenario& scenario);

}  // namespace throng::study
